#pragma once

#include <memory>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/core/name.hpp>
#include <pinwheel/core/vec2.hpp>
#include <span>
#include <vector>

namespace pinwheel {

/// A Unicode code point, in the integer type that HarfBuzz, FriBidi and libunibreak share.
using CodePoint = std::uint32_t;

/// The bitmap of one glyph. It is white, with the coverage in alpha, unless `has_color` is set.
struct GlyphImage {
    Pixels pixels{};
    Vec2 offset{};  ///< From the origin, on the baseline, to the top left corner, in pixels.
    bool has_color = false;
};

/// The range of a paragraph from `begin` up to `end`, which has one font, script and direction.
struct TextRun {
    std::span<const CodePoint> paragraph;
    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t script = 0;  ///< An ISO 15924 tag, or 0 if the run has only characters that all scripts share.
    bool is_right_to_left = false;
    Name language{};
};

/// One result of shaping. Lengths are in pixels at the raster size.
struct ShapedGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< The index in the paragraph of the first character that it represents.
    Vec2 offset{};
    float advance = 0;
};

/// Shapes and rasterizes text. Each `raster_size` is a result of `get_raster_size`.
class Font {
public:
    Font() = default;
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;
    virtual ~Font() = default;

    [[nodiscard]] virtual bool is_builtin() const = 0;
    [[nodiscard]] virtual bool has_color_glyphs() const = 0;
    [[nodiscard]] virtual bool has_character(CodePoint character) const = 0;
    /// The size in pixels at which to rasterize a text that is `screen_size` pixels high.
    [[nodiscard]] virtual int get_raster_size(int screen_size) const = 0;
    /// Appends the glyphs of `run` to `glyphs`, from left to right.
    virtual void shape_run(const TextRun& run, int raster_size, std::vector<ShapedGlyph>& glyphs) = 0;
    virtual GlyphImage rasterize_glyph(std::uint32_t id, int raster_size) = 0;
};

std::unique_ptr<Font> make_builtin_font();

/// Loads the TTF or OTF asset `name`. Throws `Error` if it is missing or invalid.
std::unique_ptr<Font> load_opentype_font(Name name);

}  // namespace pinwheel
