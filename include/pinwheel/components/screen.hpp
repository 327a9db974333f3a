#pragma once

#include <pinwheel/components/transform.hpp>
#include <vector>

namespace pinwheel {

/// The resource that says which of `game.screens` is showing. Change it with `go_to`.
struct Screen {
    Name name{};
    TickNumber ticks = 0;  ///< 0 as it is entered, and 1 in its first tick.
    Name next{};           ///< Where `go_to` will lead when this tick ends.
};
PINWHEEL_DESCRIBE_BUILTIN(Screen, name, ticks, next)

/// An entity that leaves with its screens: `OnScreen{"play", "paused"}`. It is destroyed on a change to any screen
/// that is not listed, and when a screen starts again. So `OnScreen{}` lasts until the next change.
struct OnScreen {
    OnScreen() = default;
    OnScreen(std::initializer_list<Name> screens) : names{screens} {}

    std::vector<Name> names;
};
PINWHEEL_DESCRIBE_BUILTIN(OnScreen, names)

}  // namespace pinwheel
