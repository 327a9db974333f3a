#include "graphics/text/glyph_cache.hpp"
#include <algorithm>
#include <cmath>
#include "graphics/text/glyph_filters.hpp"

namespace pinwheel {

const Glyph& GlyphCache::get_glyph(Font& font, int raster_size, std::uint32_t id, float outline_radius) {
    Key key{&font, id, static_cast<std::uint16_t>(raster_size)};
    if (outline_radius > 0) {
        const float step = font.is_builtin() ? 4 : 1;
        key.outline_quarter_pixels =
            static_cast<std::uint16_t>(std::max(1.F, std::round(outline_radius * 4 / step)) * step);
    }
    if (const auto found = glyphs_.find(key); found != glyphs_.end()) {
        return found->second;
    }
    GlyphImage image = font.rasterize_glyph(id, raster_size);
    if (image.pixels.all().empty()) {
        return glyphs_[key];
    }
    if (key.outline_quarter_pixels > 0) {
        image = dilate_glyph(image, static_cast<float>(key.outline_quarter_pixels) / 4,
                             font.is_builtin() ? DilationKernel::square : DilationKernel::disc);
    }
    return glyphs_[key] = {atlas_.add(image.pixels, get_bounds(image.pixels)), image.offset, image.has_color};
}

}  // namespace pinwheel
