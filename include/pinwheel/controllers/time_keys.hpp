#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/state/time.hpp>
#include <vector>

namespace pinwheel {

/// F2 pauses, F3 steps back a tick and F4 forward, F5 saves, F6 rewinds while it is held, F7 is slow motion,
/// F8 is fast forward and F9 loads.
class TimeKeys {
public:
    /// If `networked`, the keys that change time only post a Notice.
    explicit TimeKeys(Bus& bus, bool networked = false);
    TimeKeys(const TimeKeys&) = delete;
    TimeKeys& operator=(const TimeKeys&) = delete;

private:
    void handle_key(Key key);
    void apply_time_key(Key key);
    void stop_rewinding();
    void advance_rewind(float seconds);
    void post_time_mode();

    Bus& bus_;
    bool is_networked_;
    bool is_paused_ = false;
    bool is_rewinding_ = false;
    float speed_ = 1;
    float rewind_accumulator_ = 0;  // Ticks to rewind.
    TickNumber tick_ = 0;
    std::vector<Subscription> subscriptions_;
};

}  // namespace pinwheel
