#include "views/lighting/shadow_edges.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/tiles/tile_shapes.hpp>

namespace pinwheel {
namespace {

/// Returns the outline of `shape`, clockwise on screen, with each rounded corner as a polyline.
std::vector<Vec2> tessellate_outline(const detail::ConvexShape& shape) {
    const auto count = static_cast<std::size_t>(shape.vertex_count);
    if (shape.radius == 0) {
        return {shape.vertices.begin(), shape.vertices.begin() + shape.vertex_count};
    }
    // This step keeps each chord within about a quarter of a unit of the arc.
    const float max_step = std::clamp(std::sqrt(2 / shape.radius), 0.05F, 0.5F);
    std::vector<Vec2> outline;
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 incoming = count == 1 ? Vec2{1, 0} : shape.normals[(index + count - 1) % count];
        const Vec2 outgoing = shape.normals[index];
        const float arc = count == 1 ? 2 * pi : std::acos(std::clamp(dot(incoming, outgoing), -1.F, 1.F));
        const int step_count = std::max(static_cast<int>(std::ceil(arc / max_step)), 1);
        for (int step = 0; step < step_count + (count == 1 ? 0 : 1); ++step) {
            const float angle = arc * static_cast<float>(step) / static_cast<float>(step_count);
            outline.push_back(shape.vertices[index] + rotated(incoming, angle) * shape.radius);
        }
    }
    return outline;
}

/// Which cells of a rectangle of the map are full opaque squares.
class OpacityGrid {
public:
    OpacityGrid(Cell first, Cell last) : first_{first}, width_{last.x - first.x + 1}, cells_(get_index(last) + 1) {}

    void set_opaque(Cell cell) { cells_[get_index(cell)] = 1; }
    /// Whether `cell` is opaque and one of its eight neighbours is not.
    [[nodiscard]] bool is_surface(Cell cell) const {
        const std::uint8_t* centre = &cells_[get_index(cell)];
        const auto is_row_opaque = [](const std::uint8_t* middle) { return (middle[-1] & middle[0] & middle[1]) != 0; };
        return *centre != 0 &&
               !(is_row_opaque(centre - width_) && is_row_opaque(centre) && is_row_opaque(centre + width_));
    }

private:
    [[nodiscard]] std::size_t get_index(Cell cell) const {
        return static_cast<std::size_t>(std::ptrdiff_t{cell.y - first_.y} * width_ + cell.x - first_.x);
    }

    Cell first_;
    int width_;
    std::vector<std::uint8_t> cells_;
};

/// Appends the edges of the TileShapes of `cell`, and returns whether it has any.
bool append_custom_tile_edges(const TileMap& map, const TileShapes& tile_shapes, Cell cell, Vec2 origin,
                              std::vector<ShadowEdge>& edges) {
    bool has_shape = false;
    for (const TileShape& shape : tile_shapes.shapes) {
        if (shape.tile == map.tiles.get(cell) && detail::find_shape_defect(shape.vertices, 0) == nullptr) {
            std::vector<Vec2> vertices = shape.vertices;
            for (Vec2& vertex : vertices) {
                vertex =
                    (Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)} + vertex) * map.tile_size - origin;
            }
            append_shape_edges(detail::make_convex_shape(vertices, 0), edges);
            has_shape = true;
        }
    }
    return has_shape;
}

}  // namespace

void append_shape_edges(const detail::ConvexShape& shape, std::vector<ShadowEdge>& edges) {
    const std::vector<Vec2> outline = tessellate_outline(shape);
    const std::size_t initial_size = edges.size();
    bool contains_light = true;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const ShadowEdge edge{outline[index], outline[(index + 1) % outline.size()]};
        const float area = detail::cross(edge.start, edge.end);
        if (area > 0) {
            edges.push_back(edge);
        }
        contains_light = contains_light && area >= 0;
    }
    if (contains_light) {
        edges.resize(initial_size);
    }
}

void append_tile_edges(const Snapshot& world, const detail::Aabb& area, Vec2 origin, std::vector<ShadowEdge>& edges) {
    const auto& map = world.resource<TileMap>();
    const detail::Aabb map_bounds{{}, map.bounds().size()};
    if (map.width() == 0 || map.height() == 0 || !area.intersects(map_bounds)) {
        return;
    }
    const auto get_clamped_cell = [&](Vec2 point) {
        const Cell cell =
            map.cell_at({std::clamp(point.x, 0.F, map_bounds.max.x), std::clamp(point.y, 0.F, map_bounds.max.y)});
        return Cell{std::min(cell.x, map.width() - 1), std::min(cell.y, map.height() - 1)};
    };
    const Cell first = get_clamped_cell(area.min);
    const Cell last = get_clamped_cell(area.max);
    const Cell light_cell = map.cell_at(origin);
    const auto& tile_shapes = world.resource<TileShapes>();

    constexpr int border = 2;  // The loop below tests the neighbours of each cell's neighbours.
    OpacityGrid grid{first - Cell{border, border}, last + Cell{border, border}};
    for (int y = std::max(first.y - border, 0); y <= std::min(last.y + border, map.height() - 1); ++y) {
        for (int x = std::max(first.x - border, 0); x <= std::min(last.x + border, map.width() - 1); ++x) {
            if (const Cell cell{x, y}; map.opaque(cell) &&
                                       !append_custom_tile_edges(map, tile_shapes, cell, origin, edges) &&
                                       cell != light_cell) {
                grid.set_opaque(cell);
            }
        }
    }

    const auto get_corner = [&](Cell cell) {
        return Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)} * map.tile_size - origin;
    };
    constexpr std::array<Cell, 5> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    constexpr std::array<Cell, 4> neighbours{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            const std::size_t side_count = grid.is_surface(cell) ? neighbours.size() : 0;
            for (std::size_t side = 0; side < side_count; ++side) {
                const ShadowEdge edge{get_corner(cell + corners[side]), get_corner(cell + corners[side + 1])};
                if (detail::cross(edge.start, edge.end) > 0 && !grid.is_surface(cell + neighbours[side])) {
                    edges.push_back(edge);
                }
            }
        }
    }
}

}  // namespace pinwheel
