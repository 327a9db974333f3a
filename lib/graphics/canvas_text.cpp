#include <algorithm>
#include <cmath>
#include <pinwheel/graphics/canvas.hpp>
#include <ranges>
#include <utility>
#include "graphics/draw_list.hpp"
#include "graphics/text/entity_text.hpp"
#include "graphics/text/text_layout.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {
namespace {

/// An upper bound on the distance from a text's position to its pixels.
float get_max_text_extent(std::size_t byte_count, float size, float line_spacing) {
    return size * std::max(2.F, std::abs(line_spacing)) * static_cast<float>(byte_count + 1);
}

Vec2 get_text_size(const TextLayout& layout, const TextStyle& style) {
    return {layout.width, style.size + static_cast<float>(layout.lines.size() - 1) * style.size * style.line_spacing};
}

Color get_fill_color(const TextLayout::PositionedGlyph& glyph, Color base_color, std::span<const TextSpan> spans) {
    Color color = base_color;
    for (const TextSpan& span : std::views::reverse(spans)) {
        if (glyph.byte_offset >= span.offset && glyph.byte_offset - span.offset < span.length) {
            color = span.color;
            color.a = static_cast<std::uint8_t>(color.a * base_color.a / 255);
            break;
        }
    }
    return glyph.fill->has_color ? Color{255, 255, 255, color.a} : color;
}

/// Appends the quads of one laid out text.
class TextPainter {
public:
    TextPainter(DrawList& list, DrawKey key, const TextLayout& layout, const TextStyle& style)
        : list_{list}, key_{key}, layout_{layout}, style_{style} {}

    /// Draws the outline of each glyph, or the glyph itself if it has none, in one `color`.
    void draw_silhouettes(Vec2 position, Color color) const {
        draw_glyphs(position, [&](const TextLayout::PositionedGlyph& glyph) {
            return std::pair{glyph.outline != nullptr ? glyph.outline : glyph.fill, color};
        });
    }

    void draw_fills(Vec2 position, std::span<const TextSpan> spans) const {
        draw_glyphs(position, [&](const TextLayout::PositionedGlyph& glyph) {
            return std::pair{glyph.fill, get_fill_color(glyph, style_.color, spans)};
        });
    }

private:
    [[nodiscard]] float snap_to_pixel(float length) const {
        return std::round(length / list_.get_pixel_size()) * list_.get_pixel_size();
    }

    /// `get_appearance` returns the image and the colour of a glyph.
    void draw_glyphs(Vec2 position, const auto& get_appearance) const {
        // Reused, so that drawing does not allocate.
        static thread_local std::vector<Quad> scratch_quads;
        std::vector<Quad>& quads = scratch_quads;
        quads.resize(std::max(quads.size(), layout_.glyphs.size()));
        std::size_t quad_count = 0;
        TextureId page = 0;
        const auto flush_quads = [&] {
            list_.add_quads(key_, page, std::span{quads}.first(std::exchange(quad_count, 0)));
        };

        const Transform transform{position, style_.rotation};
        const Vec2 anchor = point_of({0, 0, 1, 1}, style_.align);
        float baseline = snap_to_pixel(layout_.ascent - get_text_size(layout_, style_).y * anchor.y);
        std::size_t first = 0;
        for (const TextLayout::Line& line : layout_.lines) {
            const float left = snap_to_pixel(-line.width * anchor.x);
            // Whole lines are culled. The margin covers marks, swashes and outlines.
            const float margin = 2 * style_.size;
            const bool is_visible = list_.is_visible(
                transform(Rect{left - margin, baseline - margin, line.width + 2 * margin, 2 * margin}));
            for (const auto& glyph : std::span{layout_.glyphs}.subspan(first, is_visible ? line.end - first : 0)) {
                const auto [image, color] = get_appearance(glyph);
                const Rect& area = image->region.area;
                if (image->region.page != page) {
                    flush_quads();
                    page = image->region.page;
                }
                const auto corners = transform(Rect{left + glyph.origin.x + image->offset.x * glyph.scale,
                                                    baseline + glyph.origin.y + image->offset.y * glyph.scale,
                                                    area.width * glyph.scale, area.height * glyph.scale});
                Quad& quad = quads[quad_count];
                quad[0] = {corners[0], color, {area.x, area.y}};
                quad[1] = {corners[1], color, {area.right(), area.y}};
                quad[2] = {corners[2], color, {area.right(), area.bottom()}};
                quad[3] = {corners[3], color, {area.x, area.bottom()}};
                quad_count += color.a != 0 ? 1 : 0;
            }
            first = line.end;
            baseline += style_.size * style_.line_spacing;
        }
        flush_quads();
    }

    DrawList& list_;
    DrawKey key_;
    const TextLayout& layout_;
    const TextStyle& style_;
};

}  // namespace

void Canvas::text(Vec2 position, std::string_view content, const TextStyle& style,
                  std::span<const TextSpan> spans) const {
    // A distant text is culled before layout.
    const float max_side = 2 * get_max_text_extent(content.size(), style.size, style.line_spacing);
    if (!(style.size > 0) || !sees(Rect::around(position, {max_side, max_side}))) {
        return;
    }
    const float pixel_size = list_->get_pixel_size();
    const TextLayout& layout = list_->get_texture_cache().get_text_cache().get_layout(content, style, pixel_size);
    const TextPainter painter{*list_, {layer_, state_}, layout, style};
    if (style.shadow.a != 0) {
        painter.draw_silhouettes(position + Vec2{style.size, style.size} / 8, style.shadow);
    }
    if (get_outline_width(style) > 0) {
        painter.draw_silhouettes(position, style.outline);
    }
    painter.draw_fills(position, spans);
}

void Canvas::text(Vec2 position, std::string_view content, const TextStyle& style,
                  std::initializer_list<TextSpan> spans) const {
    text(position, content, style, std::span<const TextSpan>{spans});
}

void Canvas::text(Vec2 position, std::string_view content, const TextStyle& style) const {
    text(position, content, style, std::span<const TextSpan>{});
}

Vec2 Canvas::measure(std::string_view content, const TextStyle& style) const {
    if (!(style.size > 0)) {
        return {};
    }
    TextCache& cache = list_->get_texture_cache().get_text_cache();
    return get_text_size(cache.get_layout(content, style, list_->get_pixel_size()), style);
}

void draw_entity_text(const Canvas& canvas, Vec2 position, float angle, const Text& text, const TextFormat* format) {
    TextStyle style{.size = text.size, .color = text.color, .align = text.align, .font = text.font, .rotation = angle};
    std::span<const TextSpan> spans;
    if (format != nullptr) {
        style.wrap = format->wrap;
        style.shadow = format->shadow;
        style.outline = format->outline;
        style.outline_width = format->outline_width;
        style.line_spacing = format->line_spacing;
        style.direction = format->direction;
        style.language = format->language;
        spans = format->spans;
    }
    canvas.text(position, text.text, style, spans);
}

float get_entity_text_radius(const Text& text, const TextFormat* format) {
    return get_max_text_extent(text.text.size(), text.size, format != nullptr ? format->line_spacing : 0);
}

}  // namespace pinwheel
