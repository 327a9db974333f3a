#pragma once

#include <pinwheel/state/world.hpp>
#include <pinwheel/tiles/tile_shapes.hpp>
#include "physics/placed_shape.hpp"

namespace pinwheel::detail {

/// The direction in which a one-way tile blocks, for `TileMap::blocks`.
inline constexpr Cell downward_cell{0, 1};

/// A normal with more than this along an axis counts as pointing along that axis.
inline constexpr float axis_normal_threshold = 0.7F;

/// The collision shapes of a world's TileMap. It lives in scratch storage, and converts TileShapes when they change.
class TileColliders {
public:
    /// Makes this refer to the resources of `world`. Throws `Error` if a TileShape is invalid.
    void synchronize(const World& world);

    [[nodiscard]] const TileMap& get_map() const { return *map_; }
    [[nodiscard]] bool has_map() const { return map_->width() > 0; }
    [[nodiscard]] bool has_custom_shapes() const { return !source_.shapes.empty(); }
    /// Returns the polygons of a cell with coordinates from 0 to 1, or none if it is a full square.
    [[nodiscard]] std::span<const ConvexShape> get_unit_shapes(Cell cell) const {
        return get_shapes(unit_shapes_, cell);
    }

    /// Calls `visit(shape)` for each shape of a cell, in world coordinates, whether or not the cell blocks.
    template <class F>
    void for_each_shape(Cell cell, F visit) const {
        const Vec2 centre = map_->centre(cell);
        const std::span<const ConvexShape> shapes = get_shapes(centred_shapes_, cell);
        if (shapes.empty()) {
            visit(PlacedShape{{centre, Vec2{map_->tile_size, map_->tile_size} / 2}});
        }
        for (const ConvexShape& shape : shapes) {
            visit(PlacedShape{{centre}, &shape});
        }
    }

    /// Returns whether the side of `cell` that faces `offset` is not entirely covered by the adjacent wall.
    [[nodiscard]] bool is_side_exposed(Cell cell, Cell offset) const;

private:
    using ShapeTable = std::vector<std::vector<ConvexShape>>;  // By tile id.

    [[nodiscard]] std::span<const ConvexShape> get_shapes(const ShapeTable& table, Cell cell) const {
        if (table.empty() || !map_->tiles.contains(cell)) {
            return {};
        }
        return table[map_->tiles.get(cell)];
    }

    const TileMap* map_ = nullptr;
    TileShapes source_;
    float tile_size_ = 0;
    ShapeTable unit_shapes_;
    ShapeTable centred_shapes_;  // In pixels from the tile's centre.
};

/// Returns the tile shapes of `world`, brought up to date. They are valid until its TileMap or TileShapes change.
const TileColliders& synchronize_tile_colliders(const World& world);

}  // namespace pinwheel::detail
