#pragma once

#include <pinwheel/components/light.hpp>
#include <pinwheel/graphics/canvas.hpp>
#include "views/lighting/visibility_polygon.hpp"

namespace pinwheel {

/// The light map holds half of each brightness, so that a light can be up to twice as bright as white.
inline constexpr float max_light_intensity = 2;

/// Returns the light map's colour for `color` at `intensity`.
Color convert_to_light_map_color(Color color, float intensity);
/// Returns the name of the radial falloff image that light meshes use, and defines it on `canvas` if necessary.
Name define_light_falloff_image(const Canvas& canvas);
/// Returns the triangles of `light` behind `edges`, relative to its position. `light.angle` is in world space.
std::vector<MeshVertex> build_light_mesh(const Light& light, std::span<const ShadowEdge> edges);

}  // namespace pinwheel
