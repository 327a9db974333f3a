#include "physics/tile_edges.hpp"
#include <cmath>
#include "physics/tile_colliders.hpp"

namespace pinwheel::detail {
namespace {

/// An area with more cells than this is clipped to the map, although the walls beyond its closed edges are unbounded.
constexpr std::int64_t max_unclipped_cell_count = 1 << 16;

/// A part of a cell's outline, with coordinates from 0 to 1.
struct UnitEdge {
    Cell cell;
    Vec2 start;
    Vec2 end;
    std::uint32_t edge_index = 0;
};

Vec2 to_vector(Cell cell) {
    return {static_cast<float>(cell.x), static_cast<float>(cell.y)};
}

Vec2 get_edge_end(const ConvexShape& shape, int index) {
    return shape.vertices[(index + 1) % shape.vertex_count];
}

/// Traces the outline of the walls in a rectangle of cells.
class OutlineTracer {
public:
    void trace(const TileColliders& tiles, Cell first, Cell last) {
        first_ = first;
        column_count_ = last.x - first.x + 1;
        edges_.clear();
        cell_starts_.assign(1, 0);
        for (Cell cell = first; cell.y <= last.y; ++cell.y) {
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                if (tiles.get_map().blocks(cell, downward_cell)) {
                    trace_cell(tiles, cell);
                }
                cell_starts_.push_back(edges_.size());
            }
        }
    }

    [[nodiscard]] std::span<const UnitEdge> get_edges(Cell cell) const {
        const auto index =
            static_cast<std::size_t>(std::int64_t{cell.y - first_.y} * column_count_ + cell.x - first_.x);
        return std::span{edges_}.subspan(cell_starts_[index], cell_starts_[index + 1] - cell_starts_[index]);
    }

    /// Returns the far vertex of the edge that continues `edge` at its end, or at its start, relative to its cell.
    /// Where two walls share only a corner, it takes the concave turn, so that nothing passes between them.
    [[nodiscard]] Vec2 find_ghost_vertex(const UnitEdge& edge, bool is_at_end) const {
        const Vec2 vertex = is_at_end ? edge.end : edge.start;
        const Vec2 opposite = is_at_end ? edge.start : edge.end;
        std::optional<Vec2> ghost;
        float min_turn = 0;
        for (int y = vertex.y == 0 ? -1 : 0; y <= (vertex.y == 1 ? 1 : 0); ++y) {
            for (int x = vertex.x == 0 ? -1 : 0; x <= (vertex.x == 1 ? 1 : 0); ++x) {
                for (const UnitEdge& other : get_edges(edge.cell + Cell{x, y})) {
                    if ((is_at_end ? other.start : other.end) + to_vector({x, y}) != vertex) {
                        continue;
                    }
                    const float turn =
                        cross(edge.end - edge.start, normalized(other.end - other.start)) * (is_at_end ? 1.0F : -1.0F);
                    if (!ghost || turn < min_turn) {
                        ghost = (is_at_end ? other.end : other.start) + to_vector({x, y});
                        min_turn = turn;
                    }
                }
            }
        }
        return ghost.value_or(opposite);
    }

private:
    static std::span<const ConvexShape> get_polygons(const TileColliders& tiles, Cell cell) {
        static const ConvexShape square = make_convex_shape(Collider::box({1, 1}).moved({0.5F, 0.5F}));
        const std::span<const ConvexShape> shapes = tiles.get_unit_shapes(cell);
        return shapes.empty() ? std::span{&square, 1} : shapes;
    }

    void trace_cell(const TileColliders& tiles, Cell cell) {
        const bool is_one_way = !tiles.get_map().blocks(cell);
        const std::span<const ConvexShape> polygons = get_polygons(tiles, cell);
        std::uint32_t edge_number = 0;
        for (const ConvexShape& polygon : polygons) {
            for (int index = 0; index < polygon.vertex_count; ++index) {
                constexpr int piece_bits = 8;
                const UnitEdge edge{cell, polygon.vertices[index], get_edge_end(polygon, index),
                                    edge_number++ << piece_bits};
                const Vec2 normal = polygon.normals[index];
                if (is_one_way && normal.y >= -axis_normal_threshold) {
                    continue;
                }
                const Cell offset{
                    int{edge.start.x == 1 && edge.end.x == 1} - int{edge.start.x == 0 && edge.end.x == 0},
                    int{edge.start.y == 1 && edge.end.y == 1} - int{edge.start.y == 0 && edge.end.y == 0}};
                if (offset == Cell{}) {
                    add_uncovered_pieces(edge, polygons, {});
                } else if (!tiles.get_map().blocks(cell + offset)) {
                    edges_.push_back(edge);
                } else if (!tiles.get_unit_shapes(cell + offset).empty()) {
                    add_uncovered_pieces(edge, tiles.get_unit_shapes(cell + offset), to_vector(offset));
                }
            }
        }
    }

    /// Adds the parts of `edge` that do not coincide with an opposite edge of `polygons`, which are at `offset`.
    void add_uncovered_pieces(UnitEdge edge, std::span<const ConvexShape> polygons, Vec2 offset) {
        constexpr float collinear_tolerance = 1e-6F;
        const Vec2 tangent = edge.end - edge.start;
        covered_.clear();
        for (const ConvexShape& polygon : polygons) {
            for (int index = 0; index < polygon.vertex_count; ++index) {
                const Vec2 from = get_edge_end(polygon, index) + offset;
                const Vec2 to = polygon.vertices[index] + offset;
                if (dot(to - from, tangent) > 0 && std::abs(cross(from - edge.start, tangent)) <= collinear_tolerance &&
                    std::abs(cross(to - edge.start, tangent)) <= collinear_tolerance) {
                    covered_.emplace_back(from, to);
                }
            }
        }
        const auto is_before = [&](Vec2 a, Vec2 b) { return dot(b - a, tangent) > collinear_tolerance; };
        std::ranges::stable_sort(covered_, {}, [&](const auto& interval) { return dot(interval.first, tangent); });
        covered_.emplace_back(edge.end, edge.end);
        for (const auto& [from, to] : covered_) {
            if (const Vec2 end = is_before(from, edge.end) ? from : edge.end; is_before(edge.start, end)) {
                edges_.push_back({edge.cell, edge.start, end, edge.edge_index++});
            }
            edge.start = is_before(edge.start, to) ? to : edge.start;
        }
    }

    Cell first_;
    int column_count_ = 0;
    std::vector<UnitEdge> edges_;
    std::vector<std::size_t> cell_starts_;
    std::vector<std::pair<Vec2, Vec2>> covered_;
};

bool has_blocking_cell(const TileMap& map, Cell first, Cell last) {
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            if (map.blocks(cell, downward_cell)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void find_tile_edges(const World& world, const Aabb& area, std::vector<TileEdge>& edges) {
    edges.clear();
    const auto& map = world.resource<TileMap>();
    if (map.width() == 0) {
        return;
    }
    // An edge on the boundary of the area may belong to the cell outside it.
    const Aabb search_area = area.expand(map.tile_size / 1024);
    Cell first = map.cell_at(search_area.min);
    Cell last = map.cell_at(search_area.max);
    if (std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1) > max_unclipped_cell_count) {
        first = {std::max(first.x, -1), std::max(first.y, -1)};
        last = {std::min(last.x, map.width()), std::min(last.y, map.height())};
    }
    if (!has_blocking_cell(map, first, last)) {
        return;
    }
    auto& tracer = const_cast<World&>(world).scratch<OutlineTracer>();
    tracer.trace(synchronize_tile_colliders(world), first - Cell{1, 1}, last + Cell{1, 1});
    for (Cell cell = first; cell.y <= last.y; ++cell.y) {
        for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
            const auto to_world = [&](Vec2 vertex) { return (to_vector(cell) + vertex) * map.tile_size; };
            for (const UnitEdge& edge : tracer.get_edges(cell)) {
                const Vec2 start = to_world(edge.start);
                const Vec2 end = to_world(edge.end);
                if (start != end && area.intersects(Aabb{start, start}.merge({end, end}))) {
                    const ConvexShape shape = make_chain_segment(to_world(tracer.find_ghost_vertex(edge, false)), start,
                                                                 end, to_world(tracer.find_ghost_vertex(edge, true)));
                    edges.push_back({shape, cell, edge.edge_index, !map.blocks(cell)});
                }
            }
        }
    }
}

}  // namespace pinwheel::detail
