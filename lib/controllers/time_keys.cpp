#include <algorithm>
#include <pinwheel/controllers/time_keys.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/events/tools.hpp>

namespace pinwheel {
namespace {

constexpr float slow_speed = 0.25F;
constexpr float fast_speed = 4;
constexpr float rewind_speed = 2;  // A multiple of the selected speed.

}  // namespace

TimeKeys::TimeKeys(Bus& bus, bool networked) : bus_{bus}, is_networked_{networked} {
    subscriptions_.push_back(bus.on<KeyDown>([this](const KeyDown& down) { handle_key(down.key); }));
    subscriptions_.push_back(bus.on<KeyUp>([this](const KeyUp& up) {
        if (up.key == Key::f6) {
            stop_rewinding();
        }
    }));
    subscriptions_.push_back(bus.on<FocusLost>([this](const FocusLost&) { stop_rewinding(); }));
    subscriptions_.push_back(bus.on<Frame>([this](const Frame& frame) { advance_rewind(frame.seconds); }));
    subscriptions_.push_back(bus.on<Stepped>([this](const Stepped& event) { tick_ = event.snapshot.tick(); }));
    subscriptions_.push_back(bus.on<Restored>([this](const Restored& event) { tick_ = event.snapshot.tick(); }));
}

void TimeKeys::handle_key(Key key) {
    if (key == Key::f5) {
        bus_.post(SaveGame{.is_from_key = true});
    } else if (key == Key::f9) {
        bus_.post(LoadGame{});
    } else if (key >= Key::f2 && key <= Key::f8 && is_networked_) {
        bus_.post(Notice{"pause, rewind and speed are off in a network game"});
    } else if (key >= Key::f2 && key <= Key::f8) {
        apply_time_key(key);
        post_time_mode();
    }
}

void TimeKeys::apply_time_key(Key key) {
    if (key == Key::f2) {
        is_paused_ = !is_paused_;
    } else if (key == Key::f3) {
        is_paused_ = true;
        bus_.post(Seek{--tick_});
    } else if (key == Key::f4) {
        is_paused_ = true;
        bus_.post(Tick{});
    } else if (key == Key::f6) {
        is_rewinding_ = true;
    } else {
        const float speed = key == Key::f7 ? slow_speed : fast_speed;
        speed_ = speed_ == speed && !is_paused_ ? 1 : speed;
        is_paused_ = false;
    }
}

void TimeKeys::stop_rewinding() {
    if (std::exchange(is_rewinding_, false)) {
        post_time_mode();
    }
}

void TimeKeys::advance_rewind(float seconds) {
    if (!is_rewinding_) {
        return;
    }
    constexpr float max_frame_seconds = 0.25F;  // Limits the rewind distance after a stall.
    rewind_accumulator_ += std::min(seconds, max_frame_seconds) * ticks_per_second * rewind_speed * speed_;
    if (const auto ticks = static_cast<TickNumber>(rewind_accumulator_); ticks > 0) {
        rewind_accumulator_ -= static_cast<float>(ticks);
        bus_.post(Seek{tick_ - ticks});
    }
}

void TimeKeys::post_time_mode() {
    const float forward = is_paused_ || is_rewinding_ ? 0 : speed_;
    bus_.post(Pace{forward});
    bus_.post(TimeMode{is_rewinding_ ? -rewind_speed * speed_ : forward});
}

}  // namespace pinwheel
