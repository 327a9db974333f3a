#pragma once

// Keyboard, mouse and gamepad events, which the window posts. They never reach the model or a log: the input controller
// converts them to commands, and views listen to them for keys of their own.

#include <pinwheel/core/controls.hpp>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <string>

namespace pinwheel {

/// A key was pressed. It does not repeat while held. `shift`, `control` and `alt` are the modifiers held.
struct KeyDown {
    Key key = Key::none;
    bool shift = false;
    bool control = false;
    bool alt = false;
};

/// A key was released.
struct KeyUp {
    Key key = Key::none;
};

/// A character was typed, in UTF-8 and in the user's own layout. Backspace is "\b", the only control character.
struct TextEntered {
    std::string text{};
};

/// The pointer moved, or the camera moved under it. One precedes each ButtonDown and ButtonUp.
struct PointerMoved {
    Vec2 screen{};  ///< In logical pixels, as on `paint.canvas`.
    Vec2 world{};   ///< In world space, through the top viewport under the pointer.
};

/// A mouse button was pressed, at the position of the last PointerMoved.
struct ButtonDown {
    Mouse button = Mouse::left;
};

/// A mouse button was released.
struct ButtonUp {
    Mouse button = Mouse::left;
};

/// The mouse wheel turned.
struct WheelTurned {
    float notches = 0;  ///< Positive is up, away from the user. A touchpad gives fractions.
};

/// Posted by a view to capture or release the mouse. While it is captured, clicks and the wheel do not reach the game.
struct MouseCaptured {
    bool captured = true;
};

/// The window lost the keyboard focus. No KeyUp follows for the keys that are held.
struct FocusLost {};

/// The window regained the keyboard focus.
struct FocusGained {};

/// A gamepad's button, trigger or stick moved.
struct PadMoved {
    int pad = 0;  ///< From 0. A gamepad keeps its number while it is plugged in.
    Pad control = Pad::a;
    float amount = 0;  ///< From 0, at rest, to 1, before the dead zone is applied.
};

/// A gamepad was connected or disconnected.
struct PadPlugged {
    int pad = 0;
    bool connected = true;
};

}  // namespace pinwheel
