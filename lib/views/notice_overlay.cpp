#include "views/notice_overlay.hpp"
#include <algorithm>
#include <functional>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/views/string_table.hpp>
#include <ranges>
#include "views/tool_style.hpp"

namespace pinwheel {

NoticeOverlay::NoticeOverlay(Bus& bus)
    : subscriptions_{bus.on<Notice>([this, &bus](const Notice& notice) {
                         if (!notice.player || !local_player_ || notice.player == local_player_) {
                             add(notice.text, bus.get_event_origin() == EventOrigin::rule);
                         }
                     }),
                     bus.on<Restored>([this](const Restored&) {
                         std::erase_if(notices_, std::mem_fn(&VisibleNotice::is_from_rule));
                     }),
                     bus.on<Seated>([this](const Seated& seated) { local_player_ = seated.player; })} {}

void NoticeOverlay::add(const std::string& text, bool is_from_rule) {
    constexpr std::size_t max_notice_count = 4;
    std::erase_if(notices_, [&](const VisibleNotice& old) { return old.text == text; });
    notices_.push_back({text, 2.5F + static_cast<float>(text.size()) / 30, is_from_rule});
    if (notices_.size() > max_notice_count) {
        notices_.pop_front();
    }
}

void NoticeOverlay::draw(const Paint& paint, const StringTable* strings) {
    const Canvas canvas = paint.canvas.layer(tool_style::layer - 1);
    const float size = paint.size.x >= 640 ? 16 : 8;
    const float width = paint.size.x - paint.insets.get_right();
    float bottom = paint.size.y - std::max(paint.covered + size, paint.insets.get_bottom());
    for (VisibleNotice& notice : std::views::reverse(notices_)) {
        const std::string_view text = strings != nullptr ? strings->find_text(notice.text) : notice.text;
        const float opacity = std::min(notice.remaining_seconds * 4, 1.F);
        const TextStyle style{
            .size = size, .color = colors::white.faded(opacity), .align = Align::centre, .wrap = width - 2 * size};
        const Vec2 box = canvas.measure(text, style) + Vec2{size, size};
        const Vec2 centre{width / 2, bottom - box.y / 2};
        canvas.rect(Rect::around(centre, box), Color::hex(0x1C2030).faded(0.9F * opacity));
        canvas.text(centre, text, style);
        bottom -= box.y + size / 4;
        notice.remaining_seconds -= paint.seconds;
    }
    std::erase_if(notices_, [](const VisibleNotice& notice) { return notice.remaining_seconds <= 0; });
}

}  // namespace pinwheel
