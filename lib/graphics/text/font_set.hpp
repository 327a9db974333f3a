#pragma once

#include <unordered_map>
#include "graphics/text/font.hpp"

namespace pinwheel {

/// Loads fonts on first use, and selects the font for each grapheme cluster.
class FontSet {
public:
    void set_fonts(Name default_font, std::vector<Name> fallback_fonts);
    [[nodiscard]] bool has_fallback_fonts() const { return !fallback_fonts_.empty(); }
    /// Whether a text that names no font is drawn entirely in the built-in font.
    [[nodiscard]] bool uses_only_builtin_font() const { return default_font_.empty() && fallback_fonts_.empty(); }

    /// The font for a style whose `font` is `name`. Throws `Error` if it cannot be loaded.
    Font& get_primary_font(Name name) { return load_font(name.empty() ? default_font_ : name); }
    /// The first of `primary` and the fallback fonts that has every character of `grapheme`, with colour fonts first
    /// for an emoji. If there is none, the first that has its base character, or else `primary`.
    Font& select_font(Font& primary, std::span<const CodePoint> grapheme);

private:
    Font& load_font(Name name);

    Name default_font_;
    std::vector<Name> fallback_fonts_;
    std::unordered_map<Name, std::unique_ptr<Font>> fonts_;
};

}  // namespace pinwheel
