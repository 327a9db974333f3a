#include "sfml/device_events.hpp"
#include <SFML/System/Utf.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/Window.hpp>
#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <span>

namespace pinwheel {
namespace {

using Code = sfml::KeyCode;

// clang-format off
constexpr sfml::KeyRange common_key_ranges[] = {
    {Code::A, Key::a, 26}, {Code::Num0, Key::num0}, {Code::Num1, Key::num1, 9}, {Code::F1, Key::f1, 12},
    {Code::Numpad0, Key::numpad0}, {Code::Numpad1, Key::numpad1, 9},
    {Code::Left, Key::left}, {Code::Right, Key::right}, {Code::Up, Key::up}, {Code::Down, Key::down},
    {Code::Space, Key::space}, {Code::Enter, Key::enter}, {Code::Escape, Key::escape}, {Code::Tab, Key::tab},
    {Code::Backspace, Key::backspace}, {Code::Insert, Key::insert}, {Code::Delete, Key::del},
    {Code::Home, Key::home}, {Code::End, Key::end}, {Code::PageUp, Key::page_up}, {Code::PageDown, Key::page_down},
    {Code::Pause, Key::pause}, {Code::LShift, Key::left_shift}, {Code::RShift, Key::right_shift},
    {Code::LControl, Key::left_control}, {Code::RControl, Key::right_control},
    {Code::LAlt, Key::left_alt}, {Code::RAlt, Key::right_alt}, {Code::Hyphen, Key::minus}, {Code::Equal, Key::equal},
    {Code::LBracket, Key::left_bracket}, {Code::RBracket, Key::right_bracket}, {Code::Backslash, Key::backslash},
    {Code::Semicolon, Key::semicolon}, {Code::Comma, Key::comma}, {Code::Period, Key::period},
    {Code::Slash, Key::slash},
};
// clang-format on

/// The handler for `sfml::poll_events`.
struct EventCollector {
    void add_key(const auto& event, bool down) {
        using Ranges = std::span<const sfml::KeyRange>;
        for (const Ranges ranges : {Ranges{common_key_ranges}, Ranges{sfml::version_key_ranges}}) {
            for (const sfml::KeyRange& range : ranges) {
                const int offset = static_cast<int>(sfml::get_key_code(event)) - static_cast<int>(range.first_code);
                if (offset >= 0 && offset < range.count) {
                    const auto key = static_cast<Key>(static_cast<int>(range.first_key) + offset);
                    add(down ? WindowEvent{KeyDown{key, event.shift, event.control, event.alt}} : KeyUp{key});
                }
            }
        }
    }

    void add_text(char32_t character) {
        const bool control = character < U' ' || (character >= 0x7F && character < 0xA0);
        TextEntered entered;
        sf::Utf8::encode(character, std::back_inserter(entered.text));
        if ((!control || character == U'\b') && !entered.text.empty()) {
            add(std::move(entered));
        }
    }

    void add_pointer(sf::Vector2i position) {
        add(RawPointerMoved{{static_cast<float>(position.x), static_cast<float>(position.y)}});
    }

    void add_button(sf::Vector2i position, sf::Mouse::Button button, bool down) {
        const auto converted = static_cast<Mouse>(button);  // `sf::Mouse::Button` and Mouse have the same order.
        add_pointer(position);
        add(down ? WindowEvent{ButtonDown{converted}} : ButtonUp{converted});
    }

    void add_wheel(sf::Mouse::Wheel which, float notches) {
        if (const bool vertical = static_cast<int>(which) == 0; vertical) {  // Its name differs between versions.
            add(WheelTurned{notches});
        }
    }

    // SFML reports the driver's button numbers. These are the numbers of an Xbox pad on Linux.
    void add_pad_button(unsigned pad, unsigned button, float amount) {
        constexpr std::array<std::optional<Pad>, 11> buttons{
            Pad::a,    Pad::b,     Pad::x,       Pad::y,           Pad::left_shoulder, Pad::right_shoulder,
            Pad::back, Pad::start, std::nullopt, Pad::stick_click, Pad::aim_click};
        if (button < buttons.size() && buttons[button]) {
            add(PadMoved{static_cast<int>(pad), *buttons[button], amount});
        }
    }

    void add_pad_axis(unsigned pad, sf::Joystick::Axis axis, float percent) {
        const RightStickAxes aim =
            sf::Joystick::hasAxis(pad, sf::Joystick::Axis::U) ? RightStickAxes::u_and_v : RightStickAxes::z_and_r;
        std::ranges::copy(convert_pad_axis(static_cast<int>(pad), aim, axis, percent), std::back_inserter(events));
    }

    void add_pad_connection(unsigned pad, bool connected) { add(PadPlugged{static_cast<int>(pad), connected}); }
    void add(WindowEvent event) { events.push_back(std::move(event)); }

    std::vector<WindowEvent> events;
};

}  // namespace

std::vector<WindowEvent> poll_window_events(sf::Window& window) {
    EventCollector collector;
    sfml::poll_events(window, collector);
    return std::move(collector.events);
}

std::vector<PadMoved> convert_pad_axis(int pad, RightStickAxes aim, sf::Joystick::Axis axis, float percent) {
    const float position = std::clamp(percent / 100, -1.F, 1.F);
    // The released direction comes first, so that opposite directions are never held together.
    const auto convert_stick = [&](Pad negative, Pad positive) {
        return std::vector<PadMoved>{{pad, position < 0 ? positive : negative, 0},
                                     {pad, position < 0 ? negative : positive, std::max(position, -position)}};
    };
    // A trigger rests at -1.
    const auto convert_trigger = [&](Pad which) { return std::vector<PadMoved>{{pad, which, (position + 1) / 2}}; };
    using Axis = sf::Joystick::Axis;
    switch (axis) {
        case Axis::X:
            return convert_stick(Pad::stick_left, Pad::stick_right);
        case Axis::Y:
            return convert_stick(Pad::stick_up, Pad::stick_down);
        case Axis::U:
            return convert_stick(Pad::aim_left, Pad::aim_right);
        case Axis::V:
            return convert_stick(Pad::aim_up, Pad::aim_down);
        case Axis::Z:
            return aim == RightStickAxes::z_and_r ? convert_stick(Pad::aim_left, Pad::aim_right)
                                                  : convert_trigger(Pad::left_trigger);
        case Axis::R:
            return aim == RightStickAxes::z_and_r ? convert_stick(Pad::aim_up, Pad::aim_down)
                                                  : convert_trigger(Pad::right_trigger);
        case Axis::PovX:
            return convert_stick(Pad::left, Pad::right);
        case Axis::PovY:
            return convert_stick(Pad::up, Pad::down);
    }
    return {};
}

}  // namespace pinwheel
