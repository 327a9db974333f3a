#pragma once

// Each turn of the clock posts Poll, then any Ticks that are due, then Frame, and drains the bus after each.

#include <pinwheel/reflection/describe.hpp>

namespace pinwheel {

/// The time to read devices and sockets.
struct Poll {};

/// Asks the model for one step. As a rule's event, it is that step.
struct Tick {};
PINWHEEL_DESCRIBE_BUILTIN(Tick)

/// The time to draw. A headless run has none.
struct Frame {
    float blend = 1;    ///< How far to draw from the last snapshot but one (0) towards the last (1).
    float seconds = 0;  ///< Real time since the last frame.
};

/// Sets how fast ticks come: 1 is normal and 0 is paused. Frames go on as before.
struct Pace {
    float speed = 1;
};

}  // namespace pinwheel
