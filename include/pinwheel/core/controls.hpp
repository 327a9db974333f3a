#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace pinwheel {

// clang-format off
/// A key, named for its position on a US keyboard. SFML 2.5 has no scancodes, so there it is named for its label.
enum class Key : std::uint8_t {
    none,
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    num0, num1, num2, num3, num4, num5, num6, num7, num8, num9,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    left, right, up, down, space, enter, escape, tab, backspace,
    insert, del, home, end, page_up, page_down, pause,
    left_shift, right_shift, left_control, right_control, left_alt, right_alt,
    minus, equal, left_bracket, right_bracket, backslash, semicolon, apostrophe, grave, comma, period, slash,
    numpad0, numpad1, numpad2, numpad3, numpad4, numpad5, numpad6, numpad7, numpad8, numpad9,
    numpad_plus, numpad_minus, numpad_multiply, numpad_divide,
};

/// A mouse button. Bound to an action, each notch of the wheel is one press and release.
enum class Mouse : std::uint8_t { left, right, middle, back, forward, wheel_up, wheel_down };

/// A gamepad control, in the Xbox layout. `left` to `down` are the d-pad, `stick_` is the left stick and `aim_`
/// the right one.
enum class Pad : std::uint8_t {
    a, b, x, y, left_shoulder, right_shoulder, left_trigger, right_trigger, back, start,
    left, right, up, down,
    stick_left, stick_right, stick_up, stick_down, stick_click,
    aim_left, aim_right, aim_up, aim_down, aim_click,
};
// clang-format on

/// A control that can be bound to an action: `Key::space`, `Mouse::left`, `Pad::a`.
using Control = std::variant<Key, Mouse, Pad>;

/// The name of `control` in a bindings file: "space", "mouse_left", "pad_a".
std::string name_of(Control control);
/// The control called `name`, ignoring case. Throws `Error`, with the valid names, if there is none.
Control control_named(std::string_view name);

}  // namespace pinwheel
