#pragma once

#include <pinwheel/bus/bus.hpp>

namespace pinwheel {

/// The options of a Clock.
struct ClockOptions {
    bool real_time = true;       ///< If false, it ticks as fast as it can and never sleeps.
    bool frames = true;          ///< Whether it posts Frame.
    int frames_per_second = 60;  ///< The rate of Poll and Frame. Tick is always posted 60 times a second.
};

/// The main loop. It posts Poll, Tick and Frame, and obeys Pace and Quit.
class Clock {
public:
    /// After a stall, it runs at most this many late ticks and drops the rest.
    static constexpr int max_catch_up = 5;

    /// Posts nothing until `run` or `turn`. Throws `Error` if `options.frames_per_second` is below 1.
    explicit Clock(Bus& bus, ClockOptions options = {});

    /// Calls `turn` once a frame until Quit is posted. An exception from a listener propagates.
    void run();
    /// One iteration of the loop, `seconds` after the last: posts and drains Poll, each Tick that is due, then Frame.
    void turn(double seconds);

private:
    Bus& bus_;
    ClockOptions options_;
    double speed_ = 1;
    double tick_accumulator_ = 0;
    bool is_quit_requested_ = false;
    Subscription pace_;
    Subscription quit_;
};

}  // namespace pinwheel
