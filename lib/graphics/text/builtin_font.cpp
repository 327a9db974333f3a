#include <algorithm>
#include "graphics/text/builtin_glyphs.hpp"
#include "graphics/text/font.hpp"
#include "graphics/text/unicode.hpp"

namespace pinwheel {
namespace {

/// A monospaced bitmap font with one raster size. A glyph's id is its code point.
class BuiltinFont final : public Font {
public:
    [[nodiscard]] bool is_builtin() const override { return true; }
    [[nodiscard]] bool has_color_glyphs() const override { return false; }
    [[nodiscard]] bool has_character(CodePoint character) const override { return has_builtin_glyph(character); }
    [[nodiscard]] int get_raster_size(int /*screen_size*/) const override { return 8; }

    void shape_run(const TextRun& run, int /*raster_size*/, std::vector<ShapedGlyph>& glyphs) override {
        constexpr float advance = 6;
        const std::size_t first_glyph = glyphs.size();
        for (std::size_t index = run.begin; index < run.end;) {
            const auto cluster = static_cast<std::uint32_t>(index);
            CodePoint character = run.paragraph[index];
            // A grapheme cluster is one glyph. A mark that does not compose with its base is omitted.
            while (++index < run.end && unicode::continues_grapheme(run.paragraph[index - 1], run.paragraph[index])) {
                const std::optional<CodePoint> composed = unicode::compose(character, run.paragraph[index]);
                character = composed && has_builtin_glyph(*composed) ? *composed : character;
            }
            if (unicode::is_default_ignorable(character)) {
                glyphs.push_back({' ', cluster, {}, 0});
            } else {
                glyphs.push_back(
                    {run.is_right_to_left ? unicode::get_mirrored(character) : character, cluster, {}, advance});
            }
        }
        if (run.is_right_to_left) {
            std::ranges::reverse(std::span{glyphs}.subspan(first_glyph));
        }
    }

    GlyphImage rasterize_glyph(std::uint32_t id, int /*raster_size*/) override { return rasterize_builtin_glyph(id); }
};

}  // namespace

std::unique_ptr<Font> make_builtin_font() {
    return std::make_unique<BuiltinFont>();
}

}  // namespace pinwheel
