#pragma once

// Only the edges that face away from a light cast shadows, so whatever casts a shadow is itself lit.

#include <pinwheel/state/snapshot.hpp>
#include "physics/convex_shape.hpp"
#include "views/lighting/visibility_polygon.hpp"

namespace pinwheel {

/// Appends the edges of `shape`, which is relative to the light, unless it contains the light.
void append_shape_edges(const detail::ConvexShape& shape, std::vector<ShadowEdge>& edges);
/// Appends the edges of the opaque tiles in `area`, relative to the light at `origin`. Light enters the tiles on a
/// wall's surface, but not its interior or the space behind it. The tile under `origin` is transparent.
void append_tile_edges(const Snapshot& world, const detail::Aabb& area, Vec2 origin, std::vector<ShadowEdge>& edges);

}  // namespace pinwheel
