#include <cmath>
#include <pinwheel/views/hud.hpp>
#include "core/format.hpp"
#include "views/screen_filter.hpp"

namespace pinwheel {

Hud::Hud(Bus& bus, TextStyle style)
    : style_{style}, paint_subscription_{bus.on<Paint>([this](const Paint& paint) {
          count_frame(paint.seconds);
          for (int alignment = 0; alignment <= static_cast<int>(Align::bottom_right); ++alignment) {
              draw(paint, static_cast<Align>(alignment));
          }
      })} {}

Hud::~Hud() = default;

Hud& Hud::label(Align alignment, Source source) {
    labels_.push_back({std::move(source), style_, screens_});
    labels_.back().style.align = alignment;
    return *this;
}

Hud& Hud::label(Align alignment, std::string text) {
    return label(alignment, [text = std::move(text)](const Snapshot&) { return text; });
}

Hud& Hud::fps(Align alignment) {
    return label(alignment,
                 [this](const Snapshot&) { return frame_rate_ > 0 ? format_text("FPS {}", frame_rate_) : "FPS --"; });
}

Hud& Hud::style(const TextStyle& text_style) {
    style_ = text_style;
    return *this;
}

Hud& Hud::screens(std::vector<Name> names) {
    screens_ = std::move(names);
    return *this;
}

void Hud::count_frame(float seconds) {
    ++frame_count_;
    sample_seconds_ += seconds;
    if (sample_seconds_ >= 0.5F) {
        frame_rate_ = static_cast<int>(std::lround(static_cast<float>(frame_count_) / sample_seconds_));
        frame_count_ = 0;
        sample_seconds_ = 0;
    }
}

void Hud::draw(const Paint& paint, Align alignment) const {
    struct MeasuredLabel {
        std::string text;
        const TextStyle& style;
        float height;  // With a margin of a quarter of its size above and below.
    };
    std::vector<MeasuredLabel> labels;
    float total_height = 0;
    for (const Label& label : labels_) {
        const bool is_visible = label.style.align == alignment && matches_screen_filter(paint.world, label.screens);
        if (std::string text = is_visible ? label.source(paint.world) : ""; !text.empty()) {
            const float height = paint.canvas.measure(text, label.style).y + label.style.size / 2;
            labels.push_back({std::move(text), label.style, height});
            total_height += height;
        }
    }
    if (labels.empty()) {
        return;
    }
    const float margin = labels.front().style.size / 2;
    const float covered = alignment >= Align::bottom_left ? paint.covered : 0;
    float top = point_of({0, margin / 2, 0, paint.size.y - covered - margin - total_height}, alignment).y;
    if (alignment >= Align::bottom_left) {
        paint.insets.reserve_bottom(paint.size.y - top);
    }
    for (const MeasuredLabel& label : labels) {
        const float gap = label.style.size / 4;
        const Rect row{margin, top + gap, paint.size.x - 2 * margin, label.height - 2 * gap};
        paint.canvas.text(point_of(row, alignment), label.text, label.style);
        top += label.height;
    }
}

}  // namespace pinwheel
