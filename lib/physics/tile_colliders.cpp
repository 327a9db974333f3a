#include "physics/tile_colliders.hpp"
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel::detail {
namespace {

void validate_tile_shape(const TileShape& shape) {
    const auto is_inside_tile = [](Vec2 vertex) { return Aabb{{0, 0}, {1, 1}}.intersects({vertex, vertex}); };
    const char* defect =
        shape.vertices.size() < 3 ? "the vertex count must be from 3 to 8" : find_shape_defect(shape.vertices, 0);
    if (defect == nullptr && !std::ranges::all_of(shape.vertices, is_inside_tile)) {
        defect = "each coordinate must be from 0 to 1";
    }
    if (defect != nullptr) {
        throw Error{format_text("the TileShape of tile id {} with vertices {} is invalid: {}", int{shape.tile},
                                format_vertices(shape.vertices), defect)};
    }
}

}  // namespace

void TileColliders::synchronize(const World& world) {
    map_ = &world.resource<TileMap>();
    const auto& source = world.resource<TileShapes>();
    const auto is_equal = [](const TileShape& a, const TileShape& b) {
        return a.tile == b.tile && a.vertices == b.vertices;
    };
    if (map_->tile_size == tile_size_ && std::ranges::equal(source.shapes, source_.shapes, is_equal)) {
        return;
    }
    std::ranges::for_each(source.shapes, validate_tile_shape);
    source_ = source;
    tile_size_ = map_->tile_size;
    unit_shapes_.assign(source.shapes.empty() ? 0 : max_tile_kinds, {});
    centred_shapes_ = unit_shapes_;
    for (const TileShape& tile_shape : source.shapes) {
        ConvexShape shape = make_convex_shape(tile_shape.vertices, 0);
        unit_shapes_[tile_shape.tile].push_back(shape);
        for (Vec2& vertex : shape.vertices) {
            vertex = (vertex - Vec2{0.5F, 0.5F}) * tile_size_;
        }
        centred_shapes_[tile_shape.tile].push_back(shape);
    }
}

bool TileColliders::is_side_exposed(Cell cell, Cell offset) const {
    if (!map_->blocks(cell + offset)) {
        return true;
    }
    const std::span<const ConvexShape> shapes = get_unit_shapes(cell + offset);
    // These are the neighbour's two corners on the shared side.
    const Vec2 start{offset.x < 0 ? 1.0F : 0.0F, offset.y < 0 ? 1.0F : 0.0F};
    const Vec2 end = start + (offset.x != 0 ? Vec2{0, 1} : Vec2{1, 0});
    return !shapes.empty() && std::ranges::none_of(shapes, [&](const ConvexShape& shape) {
        const auto vertices = std::span{shape.vertices}.first(static_cast<std::size_t>(shape.vertex_count));
        return std::ranges::contains(vertices, start) && std::ranges::contains(vertices, end);
    });
}

const TileColliders& synchronize_tile_colliders(const World& world) {
    // Scratch storage is mutable, and no part of the world's state.
    auto& tiles = const_cast<World&>(world).scratch<TileColliders>();
    tiles.synchronize(world);
    return tiles;
}

}  // namespace pinwheel::detail
