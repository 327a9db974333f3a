#include <algorithm>
#include <cmath>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/views/tools/time_bar.hpp>
#include "core/format.hpp"
#include "views/tool_style.hpp"

namespace pinwheel {
namespace {

std::string format_time_mode(float speed) {
    if (speed <= 0) {
        return speed < 0 ? "<< REWIND" : "|| PAUSED";
    }
    return speed < 1 ? "> SLOW" : speed > 1 ? ">> FAST" : "> REPLAY";
}

std::string format_play_time(TickNumber ticks) {
    const TickNumber seconds = ticks / ticks_per_second;
    return format_text("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace

TimeBar::TimeBar(Bus& bus) : bus_{bus} {
    subscriptions_.push_back(bus.on<TimeMode>([this](const TimeMode& mode) { speed_ = mode.speed; }));
    subscriptions_.push_back(bus.on<ReplayProgress>([this](const ReplayProgress& progress) {
        is_replaying_ = true;
        progress_ = progress;
    }));
    subscriptions_.push_back(bus.on<Aim>([this](const Aim& aim) {
        if (is_visible()) {
            aim.insets.reserve_bottom(tool_style::get_time_bar_height(aim.size));
        }
    }));
    subscriptions_.push_back(bus.on<PointerMoved>([this](const PointerMoved& moved) { pointer_ = moved.screen; }));
    subscriptions_.push_back(bus.on<ButtonDown>([this](const ButtonDown& down) {
        is_dragging_ = down.button == Mouse::left && is_replaying_ && bounds_.contains(pointer_);
    }));
    subscriptions_.push_back(bus.on<ButtonUp>([this](const ButtonUp&) {
        post_scrub();
        is_dragging_ = false;
    }));
    subscriptions_.push_back(bus.on<FocusLost>([this](const FocusLost&) { is_dragging_ = false; }));
    subscriptions_.push_back(bus.on<Paint>([this](const Paint& paint) {
        draw(paint);
        post_scrub();  // Once a frame, however often the pointer moves.
    }));
}

void TimeBar::post_scrub() {
    if (is_dragging_) {
        const double fraction = std::clamp((pointer_.x - bounds_.x) / bounds_.width, 0.0F, 1.0F);
        bus_.post(Scrub{std::llround(fraction * static_cast<double>(progress_.length))});
    }
}

void TimeBar::draw(const Paint& paint) {
    if (!is_visible()) {
        return;
    }
    const Canvas canvas = paint.canvas.layer(tool_style::layer + 1);
    const float size = tool_style::get_text_size(paint.size);
    const float height = tool_style::get_time_bar_height(paint.size);
    const Rect strip{0, paint.size.y - height, paint.size.x, height};
    canvas.rect(strip, tool_style::panel);
    std::string hint = "F2 pause  F3 F4 step  F6 rewind  F7 slow  F8 fast";
    if (is_replaying_) {
        bounds_ = strip;
        const auto length = static_cast<float>(std::max<TickNumber>(progress_.length, 1));
        const float progress_width = strip.width * static_cast<float>(progress_.position) / length;
        canvas.rect({0, strip.y, progress_width, strip.height}, tool_style::highlight);
        canvas.rect({0, strip.y, progress_width, size / 4}, tool_style::accent);
        hint = format_text("{} / {}", format_play_time(progress_.position), format_play_time(progress_.length));
    }
    const float top = strip.y + size * 5 / 8;
    const std::string mode = format_text("{}  tick {}", format_time_mode(speed_), paint.world.tick());
    canvas.text({size, top}, mode, {.size = size, .color = tool_style::accent});
    if (canvas.measure(mode, {.size = size}).x + canvas.measure(hint, {.size = size}).x + 3 * size < strip.width) {
        canvas.text({strip.right() - size, top}, hint,
                    {.size = size, .color = tool_style::dim_text, .align = Align::top_right});
    }
}

}  // namespace pinwheel
