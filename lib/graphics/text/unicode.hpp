#pragma once

// Unicode character properties, from HarfBuzz's tables.

#include <optional>
#include <utility>
#include "graphics/text/font.hpp"

namespace pinwheel::unicode {

inline constexpr CodePoint soft_hyphen = 0xAD;
inline constexpr CodePoint zero_width_joiner = 0x200D;
inline constexpr CodePoint emoji_presentation_selector = 0xFE0F;

/// Whether `character` is a format control or a variation selector, which has no glyph.
bool is_default_ignorable(CodePoint character);
/// Whether `character` belongs to the same grapheme cluster as the character before it, `previous`.
bool continues_grapheme(CodePoint previous, CodePoint character);
/// The ISO 15924 tag of the script of `character`, or 0 if all scripts share it.
std::uint32_t get_script(CodePoint character);
/// The counterpart of a bracket or an operator in right-to-left text, or else `character`.
CodePoint get_mirrored(CodePoint character);
std::optional<CodePoint> compose(CodePoint base, CodePoint mark);
/// The base and the mark of a precomposed `character`.
std::optional<std::pair<CodePoint, CodePoint>> decompose(CodePoint character);

}  // namespace pinwheel::unicode
