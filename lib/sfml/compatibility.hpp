#pragma once

// Every difference between SFML 2.5, 2.6 and 3. No other source file of the library tests the version.

#include <SFML/Audio.hpp>
#include <SFML/Graphics.hpp>
#include <SFML/System/Err.hpp>
#include <optional>
#include <ostream>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <string_view>

#if SFML_VERSION_MAJOR < 3
#include <alc.h>
#endif

namespace pinwheel::sfml {

#if SFML_VERSION_MAJOR >= 3 || SFML_VERSION_MINOR >= 6
using KeyCode = sf::Keyboard::Scancode;
inline KeyCode get_key_code(const auto& event) {
    return event.scancode;
}
#else
using KeyCode = sf::Keyboard::Key;
inline KeyCode get_key_code(const auto& event) {
    return event.code;
}
#endif

/// Maps `count` consecutive key codes to consecutive values of Key.
struct KeyRange {
    KeyCode first_code;
    Key first_key;
    int count = 1;
};

// clang-format off
/// The keys whose names differ between versions.
inline constexpr KeyRange version_key_ranges[] = {
#if SFML_VERSION_MAJOR >= 3 || SFML_VERSION_MINOR >= 6
    {KeyCode::Apostrophe, Key::apostrophe}, {KeyCode::Grave, Key::grave}, {KeyCode::NumpadEnter, Key::enter},
    {KeyCode::NumpadPlus, Key::numpad_plus}, {KeyCode::NumpadMinus, Key::numpad_minus},
    {KeyCode::NumpadMultiply, Key::numpad_multiply}, {KeyCode::NumpadDivide, Key::numpad_divide},
#else
    {KeyCode::Quote, Key::apostrophe}, {KeyCode::Tilde, Key::grave}, {KeyCode::Add, Key::numpad_plus, 4},
#endif
};
// clang-format on

/// The window was resized.
struct Resized {};

#if SFML_VERSION_MAJOR >= 3

inline sf::Vector2u get_desktop_size() {
    return sf::VideoMode::getDesktopMode().size;
}
inline void open_window(sf::RenderWindow& window, sf::Vector2u size, const sf::String& title, bool full_screen) {
    window.create(sf::VideoMode{size}, title, full_screen ? sf::State::Fullscreen : sf::State::Windowed);
}
inline bool resize_texture(sf::Texture& texture, sf::Vector2u size) {
    return texture.resize(size);
}
inline void update_texture(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u position) {
    texture.update(pixels, size, position);
}
/// SFML 3 falls back to a null device.
inline bool has_audio_device() {
    return true;
}
inline void enable_looping(sf::Music& music) {
    music.setLooping(true);
}

template <class... Functions>
struct Overloads : Functions... {
    using Functions::operator()...;
};

/// Passes each pending event of `window` to a member function of `handler`.
void poll_events(sf::Window& window, auto& handler) {
    using Event = sf::Event;
    const Overloads visitor{
        [&](const Event::Closed&) { handler.add(Quit{}); },
        [&](const Event::Resized&) { handler.add(Resized{}); },
        [&](const Event::KeyPressed& key) { handler.add_key(key, true); },
        [&](const Event::KeyReleased& key) { handler.add_key(key, false); },
        [&](const Event::TextEntered& text) { handler.add_text(text.unicode); },
        [&](const Event::MouseMoved& mouse) { handler.add_pointer(mouse.position); },
        [&](const Event::MouseButtonPressed& mouse) { handler.add_button(mouse.position, mouse.button, true); },
        [&](const Event::MouseButtonReleased& mouse) { handler.add_button(mouse.position, mouse.button, false); },
        [&](const Event::MouseWheelScrolled& mouse) { handler.add_wheel(mouse.wheel, mouse.delta); },
        [&](const Event::FocusLost&) { handler.add(FocusLost{}); },
        [&](const Event::FocusGained&) { handler.add(FocusGained{}); },
        [&](const Event::JoystickButtonPressed& pad) { handler.add_pad_button(pad.joystickId, pad.button, 1); },
        [&](const Event::JoystickButtonReleased& pad) { handler.add_pad_button(pad.joystickId, pad.button, 0); },
        [&](const Event::JoystickMoved& pad) { handler.add_pad_axis(pad.joystickId, pad.axis, pad.position); },
        [&](const Event::JoystickConnected& pad) { handler.add_pad_connection(pad.joystickId, true); },
        [&](const Event::JoystickDisconnected& pad) { handler.add_pad_connection(pad.joystickId, false); },
        [](const auto& /*other*/) {},
    };
    while (const std::optional<Event> event = window.pollEvent()) {
        event->visit(visitor);
    }
}

#else

inline sf::Vector2u get_desktop_size() {
    const sf::VideoMode mode = sf::VideoMode::getDesktopMode();
    return {mode.width, mode.height};
}
inline void open_window(sf::RenderWindow& window, sf::Vector2u size, const sf::String& title, bool full_screen) {
    window.create({size.x, size.y}, title, full_screen ? sf::Style::Fullscreen : sf::Style::Default);
}
inline bool resize_texture(sf::Texture& texture, sf::Vector2u size) {
    return texture.create(size.x, size.y);
}
inline void update_texture(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u position) {
    texture.update(pixels, size.x, size.y, position.x, position.y);
}
inline bool has_audio_device() {
    ALCdevice* device = alcOpenDevice(nullptr);
    return device != nullptr && alcCloseDevice(device) == ALC_TRUE;
}
inline void enable_looping(sf::Music& music) {
    music.setLoop(true);
}

void dispatch_event(const sf::Event& event, auto& handler) {
    using Event = sf::Event;
    switch (event.type) {
        case Event::Closed:
            return handler.add(Quit{});
        case Event::Resized:
            return handler.add(Resized{});
        case Event::KeyPressed:
        case Event::KeyReleased:
            return handler.add_key(event.key, event.type == Event::KeyPressed);
        case Event::TextEntered:
            return handler.add_text(event.text.unicode);
        case Event::MouseMoved:
            return handler.add_pointer({event.mouseMove.x, event.mouseMove.y});
        case Event::MouseButtonPressed:
        case Event::MouseButtonReleased:
            return handler.add_button({event.mouseButton.x, event.mouseButton.y}, event.mouseButton.button,
                                      event.type == Event::MouseButtonPressed);
        case Event::MouseWheelScrolled:
            return handler.add_wheel(event.mouseWheelScroll.wheel, event.mouseWheelScroll.delta);
        case Event::LostFocus:
            return handler.add(FocusLost{});
        case Event::GainedFocus:
            return handler.add(FocusGained{});
        case Event::JoystickButtonPressed:
            return handler.add_pad_button(event.joystickButton.joystickId, event.joystickButton.button, 1);
        case Event::JoystickButtonReleased:
            return handler.add_pad_button(event.joystickButton.joystickId, event.joystickButton.button, 0);
        case Event::JoystickMoved:
            return handler.add_pad_axis(event.joystickMove.joystickId, event.joystickMove.axis,
                                        event.joystickMove.position);
        case Event::JoystickConnected:
        case Event::JoystickDisconnected:
            return handler.add_pad_connection(event.joystickConnect.joystickId, event.type == Event::JoystickConnected);
        default:
            return;
    }
}

/// Passes each pending event of `window` to a member function of `handler`.
void poll_events(sf::Window& window, auto& handler) {
    for (sf::Event event{}; window.pollEvent(event);) {
        dispatch_event(event, handler);
    }
}

#endif

/// The minimum height at which a new window is on a screen of size `screen`. SFML 2.5 centres a window vertically by
/// the screen's width, and then blocks until it is visible.
inline unsigned get_min_window_height(sf::Vector2u screen) {
    const bool affected = SFML_VERSION_MAJOR == 2 && SFML_VERSION_MINOR == 5;
    return affected && screen.x >= 2 * screen.y ? screen.x - 2 * screen.y + 2 : 0;
}

/// Discards SFML's own error output. Each failure is reported as an `Error` instead.
inline void disable_error_output() {
    [[maybe_unused]] static const auto* const previous_buffer = sf::err().rdbuf(nullptr);
}

}  // namespace pinwheel::sfml
