#pragma once

#include "graphics/text/glyph_cache.hpp"
#include "graphics/text/paragraph.hpp"

namespace pinwheel {

/// The lines of a text and their visible glyphs. Lengths are in the units of the canvas.
struct TextLayout {
    struct PositionedGlyph {
        const Glyph* fill = nullptr;
        const Glyph* outline = nullptr;  ///< Null if the style has no outline.
        Vec2 origin{};                   ///< From the left end of its line's baseline.
        float scale = 1;                 ///< The size of one pixel of the glyph.
        std::uint32_t byte_offset = 0;   ///< Of its cluster in the text.
    };
    struct Line {
        std::size_t end = 0;  ///< The index in `glyphs` after its last glyph.
        float width = 0;
    };

    std::vector<PositionedGlyph> glyphs;
    std::vector<Line> lines;
    float width = 0;
    float ascent = 0;  ///< From the top to the first baseline.
};

/// Shapes texts and breaks them into lines.
class TextLayoutBuilder {
public:
    TextLayoutBuilder(FontSet& fonts, GlyphCache& glyph_cache) : fonts_{fonts}, glyph_cache_{glyph_cache} {}

    /// Lays out `text`, with glyphs rasterized for a height of `screen_size` pixels. The result is valid until the next
    /// call. Throws `Error` if a font cannot be loaded.
    const TextLayout& build_layout(std::string_view text, const TextStyle& style, int screen_size);

private:
    struct LineBreak {
        std::size_t end = 0;              // The index after the line's last character.
        std::optional<std::size_t> next;  // The index at which the next line starts, if there is one.
        bool has_hyphen = false;
    };

    [[nodiscard]] float get_scale(const Font& font) const;
    LineBreak find_line_break(std::size_t begin);
    ShapedGlyph shape_hyphen(Font& font) const;
    void append_line(std::size_t begin, const LineBreak& line_break);
    /// Appends `glyphs` from the position `x`, and returns the position after them.
    float append_glyphs(Font& font, std::span<const ShapedGlyph> glyphs, std::size_t character_index, float x);

    FontSet& fonts_;
    GlyphCache& glyph_cache_;
    TextStyle style_;
    int screen_size_ = 1;
    Paragraph paragraph_;
    TextLayout layout_;
};

/// The outline width that `style` draws, which is 0 if it has no outline.
float get_outline_width(const TextStyle& style);

}  // namespace pinwheel
