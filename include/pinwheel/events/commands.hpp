#pragma once

// Commands are the only way into the model. Each has an `int player`, from 0.

#include <pinwheel/core/vec2.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <string>

namespace pinwheel {

/// A player's action went down.
struct Pressed {
    Name action{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Pressed, action, player)

/// A player's action came up.
struct Released {
    Name action{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Released, action, player)

/// A player's pointer moved, to a position in world coordinates. It comes before the click that goes with it.
struct Pointed {
    Vec2 at{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Pointed, at, player)

/// A player typed text, in UTF-8. Backspace is "\b".
struct Typed {
    std::string text{};
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Typed, text, player)

/// A player came into the game. Offline, player 0 joins on tick 1.
struct Joined {
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Joined, player)

/// A player left the game. Their held actions are released first.
struct Left {
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Left, player)

}  // namespace pinwheel
