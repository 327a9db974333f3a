#pragma once

#include <pinwheel/components/render_components.hpp>
#include <unordered_map>
#include "graphics/atlas.hpp"

namespace pinwheel {

/// A white antialiased shape, centred in an atlas region.
struct ShapeSprite {
    AtlasRegion region{};
    Vec2 scale{};  ///< The size of the region divided by the size of the shape.
};

/// Caches rasterized small filled shapes, so that each is drawn as one quad without tessellation.
class ShapeCache {
public:
    /// Whether a shape of `size` screen pixels can be cached.
    static bool supports_size(Vec2 size) { return size.x >= 2 && size.y >= 2 && size.x <= 32 && size.y <= 32; }

    /// Returns a sprite whose edge is about one screen pixel wide when it is drawn at `size`.
    const ShapeSprite& get_sprite(Atlas& atlas, Shape::Form form, Vec2 size);

private:
    std::unordered_map<int, ShapeSprite> sprites_;
};

}  // namespace pinwheel
