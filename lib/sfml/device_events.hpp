#pragma once

// Converts SFML's events to pinwheel's.

#include <SFML/Window/Joystick.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <vector>
#include "sfml/compatibility.hpp"

namespace pinwheel {

/// The pointer position in window pixels. The window converts it to a PointerMoved.
struct RawPointerMoved {
    Vec2 pixel{};
};

using WindowEvent = std::variant<Quit, sfml::Resized, RawPointerMoved, KeyDown, KeyUp, TextEntered, ButtonDown,
                                 ButtonUp, WheelTurned, FocusLost, FocusGained, PadMoved, PadPlugged>;

/// Removes and returns the pending events of `window`, oldest first.
std::vector<WindowEvent> poll_window_events(sf::Window& window);

/// The axes of a gamepad's right stick. A pad that has U and V uses Z and R for its triggers.
enum class RightStickAxes { u_and_v, z_and_r };

/// Converts the position `percent` of `axis`, from -100 to 100, to the controls that it moves.
std::vector<PadMoved> convert_pad_axis(int pad, RightStickAxes aim, sf::Joystick::Axis axis, float percent);

}  // namespace pinwheel
