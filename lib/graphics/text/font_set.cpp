#include "graphics/text/font_set.hpp"
#include <algorithm>
#include "graphics/text/unicode.hpp"

namespace pinwheel {
namespace {

/// Whether `font` has each visible character of `grapheme`, or their precomposed form.
bool covers_grapheme(const Font& font, std::span<const CodePoint> grapheme) {
    const auto is_covered = [&](CodePoint character) {
        return font.has_character(character) || unicode::is_default_ignorable(character);
    };
    if (std::ranges::all_of(grapheme, is_covered)) {
        return true;
    }
    const std::optional<CodePoint> composed =
        grapheme.size() == 2 ? unicode::compose(grapheme[0], grapheme[1]) : std::nullopt;
    return composed && font.has_character(*composed);
}

bool has_emoji_presentation(std::span<const CodePoint> grapheme) {
    constexpr CodePoint text_presentation_selector = 0xFE0E;
    const bool is_pictograph = grapheme.front() >= 0x1F1E6 && grapheme.front() <= 0x1FAFF;
    return std::ranges::contains(grapheme, unicode::emoji_presentation_selector) ||
           (is_pictograph && !std::ranges::contains(grapheme, text_presentation_selector));
}

}  // namespace

void FontSet::set_fonts(Name default_font, std::vector<Name> fallback_fonts) {
    default_font_ = default_font;
    fallback_fonts_ = std::move(fallback_fonts);
}

Font& FontSet::select_font(Font& primary, std::span<const CodePoint> grapheme) {
    const auto find_font = [&](std::span<const CodePoint> characters, bool requires_color) -> Font* {
        for (std::size_t index = 0; index <= fallback_fonts_.size(); ++index) {
            Font& font = index == 0 ? primary : load_font(fallback_fonts_[index - 1]);
            if ((!requires_color || font.has_color_glyphs()) && covers_grapheme(font, characters)) {
                return &font;
            }
        }
        return nullptr;
    };
    Font* font = has_emoji_presentation(grapheme) ? find_font(grapheme, true) : nullptr;
    font = font != nullptr ? font : find_font(grapheme, false);
    font = font != nullptr ? font : find_font(grapheme.first(1), false);
    return font != nullptr ? *font : primary;
}

Font& FontSet::load_font(Name name) {
    std::unique_ptr<Font>& font = fonts_[name];
    if (!font) {
        font = name.empty() ? make_builtin_font() : load_opentype_font(name);
    }
    return *font;
}

}  // namespace pinwheel
