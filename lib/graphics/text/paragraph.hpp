#pragma once

#include <pinwheel/graphics/text_style.hpp>
#include <string_view>
#include "graphics/text/font_set.hpp"

namespace pinwheel {

/// The shaped form of a text up to a mandatory line break. Indices count code points. Its buffers are reused.
class Paragraph {
public:
    /// The characters from one index up to `end`, and their glyphs. No line breaks inside it.
    struct Cluster {
        Font* font = nullptr;  ///< Null at an index that is not the start of a cluster.
        std::uint32_t end = 0;
        std::uint32_t first_glyph = 0;
        std::uint32_t glyph_count = 0;
    };

    /// Decodes `text` from the byte `offset` to the next mandatory break. Returns the offset after that break, if any.
    /// An invalid UTF-8 byte becomes U+FFFD.
    std::optional<std::size_t> decode(std::string_view text, std::size_t offset);
    /// Resolves the directions (UAX #9), the fonts and the line break opportunities (UAX #14), and shapes each run.
    void shape(FontSet& fonts, Font& primary_font, const TextStyle& style, int screen_size);

    [[nodiscard]] std::span<const CodePoint> get_characters() const { return characters_; }
    [[nodiscard]] std::uint32_t get_byte_offset(std::size_t index) const { return byte_offsets_[index]; }
    [[nodiscard]] const Cluster& get_cluster(std::size_t index) const { return clusters_[index]; }
    [[nodiscard]] std::span<const ShapedGlyph> get_glyphs(const Cluster& cluster) const {
        return std::span{glyphs_}.subspan(cluster.first_glyph, cluster.glyph_count);
    }
    /// Whether a line may break after `index`. It requires that `style.wrap` was above 0.
    [[nodiscard]] bool can_break_after(std::size_t index) const;
    /// The indices from `begin` up to `end`, from left to right as one line.
    std::span<const int> get_visual_order(std::size_t begin, std::size_t end);

private:
    void resolve_levels(TextDirection direction);
    void find_line_breaks(const Font& primary_font, Name language);
    void shape_run(Font& font, const TextRun& run, int screen_size);

    std::vector<CodePoint> characters_;
    std::vector<std::uint32_t> byte_offsets_;
    CodePoint max_character_ = 0;
    std::vector<std::uint32_t> bidi_types_;  // Empty if all of the paragraph is left to right.
    std::vector<std::uint32_t> bracket_types_;
    std::vector<signed char> levels_;
    std::uint32_t base_direction_ = 0;
    std::vector<char> line_breaks_;
    std::vector<ShapedGlyph> glyphs_;
    std::vector<Cluster> clusters_;
    std::vector<int> visual_order_;
};

}  // namespace pinwheel
