#include <algorithm>
#include <chrono>
#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/time.hpp>
#include <thread>
#include "core/format.hpp"

namespace pinwheel {

Clock::Clock(Bus& bus, ClockOptions options)
    : bus_{bus},
      options_{options},
      pace_{bus.on<Pace>([this](const Pace& pace) { speed_ = std::max(0.0F, pace.speed); })},
      quit_{bus.on<Quit>([this](const Quit&) { is_quit_requested_ = true; })} {
    if (options.frames_per_second < 1) {
        throw Error{format_text("frames_per_second is {}; it must be at least 1", options.frames_per_second)};
    }
}

void Clock::run() {
    using Time = std::chrono::steady_clock;
    const auto period =
        std::chrono::duration_cast<Time::duration>(std::chrono::seconds{1}) / options_.frames_per_second;
    Time::time_point deadline = Time::now();
    for (bus_.drain(); !is_quit_requested_;) {
        // Frames are timed from deadline to deadline, so oversleeping causes neither drift nor an uneven step.
        Time::duration elapsed = period;
        if (options_.real_time) {
            std::this_thread::sleep_until(deadline + period);
            if (const Time::duration time_since_deadline = Time::now() - deadline; time_since_deadline > 2 * period) {
                elapsed = time_since_deadline;
            }
            deadline += elapsed;
        }
        turn(options_.real_time ? std::chrono::duration<double>(elapsed).count() : 1.0 / ticks_per_second);
    }
}

void Clock::turn(double seconds) {
    constexpr double rounding_tolerance = 1e-4;
    const auto post_and_drain = [this](auto event) {
        bus_.post(event);
        bus_.drain();
    };
    post_and_drain(Poll{});
    // A configured low frame rate is not a stall.
    const double max_tick_count =
        std::max<double>(max_catch_up, 1.0 + 1.0 * ticks_per_second / options_.frames_per_second);
    tick_accumulator_ += std::min(seconds * ticks_per_second, max_tick_count) * speed_;
    for (; tick_accumulator_ >= 1 - rounding_tolerance && !is_quit_requested_; tick_accumulator_ -= 1) {
        post_and_drain(Tick{});
    }
    if (options_.frames) {
        // Where every frame has its own tick, the newest snapshot is both smooth and a tick sooner on screen.
        const bool is_one_tick_per_frame = options_.frames_per_second == ticks_per_second && speed_ == 1;
        const double blend =
            is_one_tick_per_frame || speed_ == 0 || is_quit_requested_ ? 1 : std::clamp(tick_accumulator_, 0.0, 1.0);
        post_and_drain(Frame{static_cast<float>(blend), static_cast<float>(seconds)});
    }
}

}  // namespace pinwheel
