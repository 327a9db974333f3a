#pragma once

#include "graphics/text/font.hpp"

namespace pinwheel {

/// The shape of the structuring element of `dilate_glyph`.
enum class DilationKernel : std::uint8_t { disc, square };

/// Returns the white silhouette of `image`, grown by `radius` pixels on every side.
GlyphImage dilate_glyph(const GlyphImage& image, float radius, DilationKernel kernel);

/// Returns `image` resampled by the factor `scale`, with a box filter that weights colours by their alpha.
GlyphImage scale_glyph(const GlyphImage& image, float scale);

}  // namespace pinwheel
