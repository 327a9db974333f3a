#pragma once

#include <pinwheel/components/collider.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/core/trigonometry.hpp>

namespace pinwheel {

/// A point or cone light at an entity's Position, which the Lighting view draws. Drawing throws `Error` if a number is
/// not finite, or if `radius`, `intensity` or `spread` is negative.
struct Light {
    float radius = 100;           ///< The distance at which the brightness reaches 0, in world units.
    Color color = colors::white;  ///< Its alpha multiplies `intensity`.
    float intensity = 1;    ///< The brightness at the centre: 1 shows the scene's own colours, and the maximum is 2.
    float spread = 2 * pi;  ///< The full width of the cone, in radians. 2 pi or more is a point light.
    float angle = 0;        ///< The direction of the cone, in radians. The entity's Heading is added.
    Vec2 offset{};          ///< From the entity's Position, rotated by its Heading.
    bool casts_shadows = true;          ///< Whether solids, rigid bodies and opaque tiles block it.
    Layers shadow_layers = all_layers;  ///< Only colliders on these layers block it. Tiles have no layers.
};
PINWHEEL_DESCRIBE_BUILTIN(Light, radius, color, intensity, spread, angle, offset, casts_shadows, shadow_layers)

}  // namespace pinwheel
