#include "graphics/text/text_layout.hpp"
#include <algorithm>
#include <array>
#include "graphics/text/unicode.hpp"

namespace pinwheel {

float get_outline_width(const TextStyle& style) {
    return style.outline.a != 0 && style.outline_width > 0 ? std::min(style.outline_width, style.size / 4) : 0;
}

const TextLayout& TextLayoutBuilder::build_layout(std::string_view text, const TextStyle& style, int screen_size) {
    Font& primary_font = fonts_.get_primary_font(style.font);
    style_ = style;
    screen_size_ = screen_size;
    layout_.glyphs.clear();
    layout_.lines.clear();
    layout_.width = 0;
    layout_.ascent = style.size * (primary_font.is_builtin() ? 0.875F : 0.8F);
    for (std::optional<std::size_t> offset = 0; offset;) {
        offset = paragraph_.decode(text, *offset);
        paragraph_.shape(fonts_, primary_font, style, screen_size);
        for (std::optional<std::size_t> begin = 0; begin;) {
            const LineBreak line_break = find_line_break(*begin);
            append_line(*begin, line_break);
            begin = line_break.next;
        }
    }
    return layout_;
}

float TextLayoutBuilder::get_scale(const Font& font) const {
    return style_.size / static_cast<float>(font.get_raster_size(screen_size_));
}

// Greedy line breaking. The space at a break belongs to neither line, and a word that is too long breaks between
// clusters.
TextLayoutBuilder::LineBreak TextLayoutBuilder::find_line_break(std::size_t begin) {
    constexpr CodePoint ideographic_space = 0x3000;
    const std::span<const CodePoint> characters = paragraph_.get_characters();
    std::optional<LineBreak> last_opportunity;
    float x = 0;
    for (std::size_t index = begin; style_.wrap > 0 && index < characters.size();) {
        const Paragraph::Cluster& cluster = paragraph_.get_cluster(index);
        const CodePoint last_character = characters[cluster.end - 1];
        const bool can_break = paragraph_.can_break_after(cluster.end - 1);
        const bool is_space =
            cluster.end == index + 1 && (last_character == ' ' || last_character == ideographic_space);
        if (is_space && can_break && index > begin) {
            last_opportunity = {index, cluster.end};
        }
        const float scale = get_scale(*cluster.font);
        for (const ShapedGlyph& glyph : paragraph_.get_glyphs(cluster)) {
            x += glyph.advance * scale;
        }
        if (x > style_.wrap && index > begin) {
            return last_opportunity.value_or(LineBreak{index, index});
        }
        if (!is_space && can_break) {
            const bool has_hyphen = last_character == unicode::soft_hyphen;
            if (!has_hyphen || x + shape_hyphen(*cluster.font).advance * scale <= style_.wrap) {
                last_opportunity = {cluster.end, cluster.end, has_hyphen};
            }
        }
        index = cluster.end;
    }
    return {characters.size(), {}};
}

ShapedGlyph TextLayoutBuilder::shape_hyphen(Font& font) const {
    static constexpr std::array<CodePoint, 1> hyphen{'-'};
    std::vector<ShapedGlyph> glyphs;
    font.shape_run({.paragraph = hyphen, .end = 1}, font.get_raster_size(screen_size_), glyphs);
    return glyphs.empty() ? ShapedGlyph{} : glyphs.front();
}

void TextLayoutBuilder::append_line(std::size_t begin, const LineBreak& line_break) {
    float x = 0;
    for (const int visual_index : paragraph_.get_visual_order(begin, line_break.end)) {
        const auto index = static_cast<std::size_t>(visual_index);
        if (const Paragraph::Cluster& cluster = paragraph_.get_cluster(index); cluster.font != nullptr) {
            x = append_glyphs(*cluster.font, paragraph_.get_glyphs(cluster), index, x);
            if (line_break.has_hyphen && cluster.end == line_break.end) {
                x = append_glyphs(*cluster.font, std::array{shape_hyphen(*cluster.font)}, index, x);
            }
        }
    }
    layout_.lines.push_back({layout_.glyphs.size(), x});
    layout_.width = std::max(layout_.width, x);
}

float TextLayoutBuilder::append_glyphs(Font& font, std::span<const ShapedGlyph> glyphs, std::size_t character_index,
                                       float x) {
    const int raster_size = font.get_raster_size(screen_size_);
    const float scale = style_.size / static_cast<float>(raster_size);
    const float outline_radius = std::min(get_outline_width(style_) / scale, static_cast<float>(raster_size) / 4);
    for (const ShapedGlyph& glyph : glyphs) {
        if (const Glyph& fill = glyph_cache_.get_glyph(font, raster_size, glyph.id); fill.region.area.width > 0) {
            layout_.glyphs.push_back(
                {&fill,
                 outline_radius > 0 ? &glyph_cache_.get_glyph(font, raster_size, glyph.id, outline_radius) : nullptr,
                 {x + glyph.offset.x * scale, glyph.offset.y * scale},
                 scale,
                 paragraph_.get_byte_offset(character_index)});
        }
        x += glyph.advance * scale;
    }
    return x;
}

}  // namespace pinwheel
