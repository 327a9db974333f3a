#pragma once

#include <pinwheel/tiles/tile_map.hpp>

namespace pinwheel {

/// A convex polygon that replaces the full square as the collision shape of one kind of tile.
struct TileShape {
    TileId tile = 0;  ///< An index into `TileMap::kinds`. A passable kind has no collision, whatever its shape.
    /// 3 to 8 vertices in either winding order, from (0, 0) at the tile's top left to (1, 1) at its bottom right.
    std::vector<Vec2> vertices{};

    /// Returns a floor whose surface has these heights at the tile's left and right edges, from 0 to 1.
    static TileShape slope(TileId tile_id, float left_height, float right_height);
};
PINWHEEL_DESCRIBE_BUILTIN(TileShape, tile, vertices)

/// The resource that gives tiles of the TileMap their own collision shapes. Several entries for one kind form a
/// compound shape. An invalid polygon throws `Error` when tiles are next tested for collision.
struct TileShapes {
    std::vector<TileShape> shapes{};
};
PINWHEEL_DESCRIBE_BUILTIN(TileShapes, shapes)

}  // namespace pinwheel
