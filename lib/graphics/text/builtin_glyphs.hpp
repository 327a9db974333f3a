#pragma once

#include "graphics/text/font.hpp"

namespace pinwheel {

bool has_builtin_glyph(CodePoint character);

/// The built-in font's bitmap for `character`, or a box if it has none.
GlyphImage rasterize_builtin_glyph(CodePoint character);

}  // namespace pinwheel
