#include <pinwheel/events/run.hpp>
#include <pinwheel/views/network_status.hpp>
#include "core/format.hpp"

namespace pinwheel {

ConnectionStatusOverlay::ConnectionStatusOverlay(Bus& bus)
    : status_subscription_{bus.on<NetworkStatus>([this](const NetworkStatus& status) { last_status_ = status; })},
      seated_subscription_{bus.on<Seated>([this](const Seated&) { is_seated_ = true; })},
      paint_subscription_{bus.on<Paint>([this](const Paint& paint) { draw(paint); })} {}

void ConnectionStatusOverlay::draw(const Paint& paint) const {
    const Canvas canvas = paint.canvas.layer(Canvas::front + 1000);
    if (!is_seated_) {
        canvas.rect(paint.screen(), colors::black);
    }
    std::string message = last_status_.waiting;
    if (last_status_.players < last_status_.wanted && !last_status_.invitation.empty()) {
        message += (message.empty() ? "" : "\n") + last_status_.invitation;
    }
    if (message.empty()) {
        return;
    }
    constexpr float margin = 8;
    const TextStyle style{.align = Align::centre, .wrap = paint.size.x - 2 * margin};
    const float height = canvas.measure(message, style).y + 2 * margin;
    const float top =
        last_status_.waiting.empty() ? 0 : (paint.size.y - height) / 2;  // At the top while the game is running.
    canvas.rect({0, top, paint.size.x, height}, Color{0, 0, 0, 200});
    canvas.text({paint.size.x / 2, top + height / 2}, message, style);
}

NetworkMeter::NetworkMeter(Bus& bus)
    : status_subscription_{bus.on<NetworkStatus>([this](const NetworkStatus& status) {
          text_ = format_text("PING {}  ROLLBACK {}", status.ping, status.rollback);
      })} {}

}  // namespace pinwheel
