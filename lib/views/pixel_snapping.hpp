#pragma once

#include <cmath>
#include <pinwheel/core/entity.hpp>
#include <pinwheel/core/vec2.hpp>
#include <vector>

namespace pinwheel {

/// Rounds `position` to a grid of `steps_per_unit` steps per world unit, as the rasterizer rounds an edge to a pixel.
inline Vec2 snap_to_grid(Vec2 position, float steps_per_unit) {
    constexpr float threshold = 0.5F + 1.F / 32;  // Includes the sample bias of a render pass.
    return Vec2{std::ceil(position.x * steps_per_unit - threshold),
                std::ceil(position.y * steps_per_unit - threshold)} /
           steps_per_unit;
}

/// The entities whose drawn positions are rounded in one frame.
struct PixelSnapping {
    /// An entity that is rounded to the same grid as the camera that follows it, so that it does not jitter on screen.
    struct Target {
        Entity entity{};
        float steps_per_unit = 1;
    };

    std::vector<Target> targets;
    bool snaps_all = false;  ///< Whether every entity is aligned to whole world units.
};

}  // namespace pinwheel
