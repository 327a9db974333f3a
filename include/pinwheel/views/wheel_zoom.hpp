#pragma once

#include <pinwheel/bus/bus.hpp>

namespace pinwheel {

/// Zooms the first viewport with the mouse wheel, on this machine only: `app.attach<pw::WheelZoom>()`.
class WheelZoom {
public:
    /// Multiplies the camera's zoom by a factor from `min_factor` to `max_factor`. Four notches double it.
    explicit WheelZoom(Bus& bus, float min_factor = 0.5F, float max_factor = 4);
    WheelZoom(const WheelZoom&) = delete;
    WheelZoom& operator=(const WheelZoom&) = delete;
    ~WheelZoom() = default;

private:
    float target_factor_ = 1;
    float current_factor_ = 1;
    bool is_mouse_captured_ = false;
    Subscription capture_subscription_;
    Subscription wheel_subscription_;
    Subscription aim_subscription_;
};

}  // namespace pinwheel
