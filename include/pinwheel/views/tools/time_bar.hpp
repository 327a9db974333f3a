#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/events/tools.hpp>

namespace pinwheel {

struct Paint;

/// A bar at the bottom of the screen while time is paused, slow, fast or rewinding. In a replay it is always visible,
/// and dragging on it seeks. Its height is `paint.covered`.
class TimeBar {
public:
    explicit TimeBar(Bus& bus);
    TimeBar(const TimeBar&) = delete;
    TimeBar& operator=(const TimeBar&) = delete;

private:
    [[nodiscard]] bool is_visible() const { return speed_ != 1 || is_replaying_; }
    void draw(const Paint& paint);
    void post_scrub();

    Bus& bus_;
    float speed_ = 1;
    bool is_replaying_ = false;
    ReplayProgress progress_;
    Rect bounds_;
    Vec2 pointer_;
    bool is_dragging_ = false;
    std::vector<Subscription> subscriptions_;
};

}  // namespace pinwheel
