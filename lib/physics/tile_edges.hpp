#pragma once

#include <pinwheel/reflection/grid.hpp>
#include <pinwheel/state/world.hpp>
#include "physics/convex_shape.hpp"

namespace pinwheel::detail {

/// A part of the outline of the tile map's walls.
struct TileEdge {
    ConvexShape shape;  ///< A chain segment in world coordinates, with ghost vertices from the adjacent edges.
    Cell cell{};        ///< It may be just off the map.
    std::uint32_t edge_index = 0;  ///< Identifies the edge within its cell.
    bool is_one_way = false;
};

/// Replaces `edges` with the exposed tile edges whose bounds intersect `area`, ordered by row, column and `edge_index`.
/// Edges between two walls are omitted, so nothing catches on them. A one-way tile has only its upward edges.
void find_tile_edges(const World& world, const Aabb& area, std::vector<TileEdge>& edges);

}  // namespace pinwheel::detail
