#pragma once

#include <pinwheel/core/vec2.hpp>
#include <span>
#include <vector>

namespace pinwheel {

/// A segment that blocks light from both sides, relative to the light's position.
struct ShadowEdge {
    Vec2 start;
    Vec2 end;
};

/// The triangle between the light's position and two points relative to it.
struct LightWedge {
    Vec2 start;
    Vec2 end;
    float start_angle = 0;  ///< In radians from the start of the sector.
    float end_angle = 0;
};

/// The directions from `start_angle` to `start_angle + spread`, up to the distance `radius`.
struct LightSector {
    float radius = 0;
    float start_angle = 0;
    float spread = 0;  ///< Above 0, and at most 2 pi.
};

/// Returns the part of `sector` that `edges` do not hide from the origin, as a fan in order of angle.
std::vector<LightWedge> compute_visibility_polygon(const LightSector& sector, std::span<const ShadowEdge> edges);

}  // namespace pinwheel
