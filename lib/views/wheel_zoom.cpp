#include <algorithm>
#include <cmath>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/wheel_zoom.hpp>

namespace pinwheel {

WheelZoom::WheelZoom(Bus& bus, float min_factor, float max_factor)
    : capture_subscription_{
          bus.on<MouseCaptured>([this](const MouseCaptured& event) { is_mouse_captured_ = event.captured; })},
      wheel_subscription_{bus.on<WheelTurned>([this, min_factor, max_factor](const WheelTurned& wheel) {
          if (!is_mouse_captured_) {
              target_factor_ =
                  std::max(min_factor, std::min(target_factor_ * std::exp2(wheel.notches / 4), max_factor));
          }
      })},
      aim_subscription_{bus.on<Aim>([this](const Aim& aim) {
          current_factor_ = std::lerp(target_factor_, current_factor_, std::exp(-20 * aim.seconds));
          if (std::abs(current_factor_ / target_factor_ - 1) < 0.002F) {
              current_factor_ = target_factor_;
          }
          aim.camera().zoom *= current_factor_;
      })} {}

}  // namespace pinwheel
