#include <algorithm>
#include <array>
#include <pinwheel/core/controls.hpp>
#include <pinwheel/core/error.hpp>
#include <vector>
#include "core/format.hpp"

namespace pinwheel {
namespace {

// clang-format off
constexpr std::array key_names{
    "none",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "num0", "num1", "num2", "num3", "num4", "num5", "num6", "num7", "num8", "num9",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace",
    "insert", "del", "home", "end", "page_up", "page_down", "pause",
    "left_shift", "right_shift", "left_control", "right_control", "left_alt", "right_alt",
    "minus", "equal", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe", "grave", "comma",
    "period", "slash",
    "numpad0", "numpad1", "numpad2", "numpad3", "numpad4", "numpad5", "numpad6", "numpad7", "numpad8", "numpad9",
    "numpad_plus", "numpad_minus", "numpad_multiply", "numpad_divide"};

constexpr std::array mouse_names{
    "mouse_left", "mouse_right", "mouse_middle", "mouse_back", "mouse_forward", "mouse_wheel_up", "mouse_wheel_down"};

constexpr std::array pad_names{
    "pad_a", "pad_b", "pad_x", "pad_y", "pad_left_shoulder", "pad_right_shoulder",
    "pad_left_trigger", "pad_right_trigger", "pad_back", "pad_start",
    "pad_left", "pad_right", "pad_up", "pad_down",
    "pad_stick_left", "pad_stick_right", "pad_stick_up", "pad_stick_down", "pad_stick_click",
    "pad_aim_left", "pad_aim_right", "pad_aim_up", "pad_aim_down", "pad_aim_click"};

/// Alternative names that a bindings file may use.
constexpr std::array<std::pair<std::string_view, Key>, 15> key_aliases{{
    {"0", Key::num0}, {"1", Key::num1}, {"2", Key::num2}, {"3", Key::num3}, {"4", Key::num4},
    {"5", Key::num5}, {"6", Key::num6}, {"7", Key::num7}, {"8", Key::num8}, {"9", Key::num9},
    {"return", Key::enter}, {"esc", Key::escape}, {"delete", Key::del},
    {"left_ctrl", Key::left_control}, {"right_ctrl", Key::right_control}}};
// clang-format on

static_assert(key_names.size() == static_cast<std::size_t>(Key::numpad_divide) + 1);
static_assert(mouse_names.size() == static_cast<std::size_t>(Mouse::wheel_down) + 1);
static_assert(pad_names.size() == static_cast<std::size_t>(Pad::aim_click) + 1);

const auto& get_control_names(Key /*kind*/) {
    return key_names;
}
const auto& get_control_names(Mouse /*kind*/) {
    return mouse_names;
}
const auto& get_control_names(Pad /*kind*/) {
    return pad_names;
}

template <class Kind>
void append_controls(std::vector<Control>& controls) {
    for (std::size_t index = 0; index < get_control_names(Kind{}).size(); ++index) {
        controls.emplace_back(static_cast<Kind>(index));
    }
}

}  // namespace

std::string name_of(Control control) {
    return std::visit([](auto kind) { return get_control_names(kind).at(static_cast<std::size_t>(kind)); }, control);
}

Control control_named(std::string_view name) {
    std::string lower_case{name};
    std::ranges::transform(name, lower_case.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    for (const auto& [alias, key] : key_aliases) {
        if (alias == lower_case) {
            return key;
        }
    }
    std::vector<Control> controls;
    append_controls<Key>(controls);
    append_controls<Mouse>(controls);
    append_controls<Pad>(controls);
    std::string choices = "a to z, 0 to 9, f1 to f12, numpad0 to numpad9";
    for (const Control control : controls) {
        const std::string control_name = name_of(control);
        if (control_name == lower_case) {
            return control;
        }
        const bool is_listed_as_range =
            control_name.size() == 1 || control_name.find_first_of("0123456789") != std::string::npos;
        if (!is_listed_as_range) {
            choices = format_text("{}, {}", choices, control_name);
        }
    }
    throw Error{format_text("unknown control \"{}\"; the controls are: {}", name, choices)};
}

}  // namespace pinwheel
