#include "tiles/labyrinth_rooms.hpp"
#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <cstdlib>

namespace pinwheel {
namespace {

int draw_odd_integer(Random& random, int low, int high) {
    return 2 * random.integer(low / 2, (high - 1) / 2) + 1;
}

/// The valid coordinates and lengths of a room in one cell, along one axis.
struct PlacementRange {
    int first = 0;
    int last = 0;
    int min_length = 0;
    int max_length = 0;

    PlacementRange(int index, int cell, int map_side, int max_percent) {
        const int span = std::min(cell, map_side);
        first = index * cell | 1;
        last = (std::min(index * cell + span - 1, map_side - 2) - 1) | 1;
        min_length = std::max(3, (span * 30 + 99) / 100 | 1);
        max_length = std::min(last - first + 1, std::max(min_length, span * max_percent / 100));
    }

    [[nodiscard]] bool fits() const { return min_length <= max_length; }
};

/// Returns the number of cells along a side that can hold a room. The border may make the last one too small.
int count_cells(int map_side, int cell) {
    const int whole_cell_count = std::max(1, map_side / cell);
    return PlacementRange{whole_cell_count - 1, cell, map_side, 90}.fits() ? whole_cell_count : whole_cell_count - 1;
}

struct Edge {
    int length = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;

    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// Kruskal's algorithm, in rounds of increasing `radius`, so that only nearby rooms are compared.
class SpanningTreeBuilder {
public:
    SpanningTreeBuilder(const LabyrinthPlan& plan, const std::vector<LabyrinthRoom>& rooms)
        : rooms_{rooms},
          cell_{plan.cell},
          columns_{count_cells(plan.width, plan.cell)},
          rows_{count_cells(plan.height, plan.cell)},
          room_by_cell_(get_index({0, rows_}), no_room),
          components_{rooms.size()} {
        for (std::uint32_t room = 0; room < rooms.size(); ++room) {
            room_by_cell_[get_index(get_room_cell(room))] = room;
        }
    }

    std::vector<LabyrinthCorridor> build() {
        std::vector<LabyrinthCorridor> tree;
        for (int radius = 2; tree.size() + 1 < rooms_.size(); ++radius) {
            std::vector<Edge> edges;
            for (std::uint32_t room = 0; room < rooms_.size(); ++room) {
                add_edges(room, radius, edges);
            }
            std::ranges::sort(edges);
            for (const Edge& edge : edges) {
                if (are_disconnected(edge.from, edge.to)) {
                    components_.union_set(edge.from, edge.to);
                    tree.push_back({edge.from, edge.to});
                }
            }
        }
        return tree;
    }

private:
    static constexpr std::uint32_t no_room = ~std::uint32_t{0};

    /// Appends the edges, of at most `radius` cells, from room `from` to later rooms in other components.
    void add_edges(std::uint32_t from, int radius, std::vector<Edge>& edges) {
        const Cell origin = get_room_cell(from);
        for (int y = origin.y; y <= std::min(origin.y + radius, rows_ - 1); ++y) {
            for (int x = std::max(origin.x - radius, 0); x <= std::min(origin.x + radius, columns_ - 1); ++x) {
                const std::uint32_t to = room_by_cell_[get_index({x, y})];
                if (to != no_room && to > from) {
                    const Cell offset = rooms_[to].centre() - rooms_[from].centre();
                    const int length = std::abs(offset.x) + std::abs(offset.y);
                    if (length <= radius * cell_ && are_disconnected(from, to)) {
                        edges.push_back({length, from, to});
                    }
                }
            }
        }
    }

    bool are_disconnected(std::size_t a, std::size_t b) { return components_.find_set(a) != components_.find_set(b); }
    [[nodiscard]] Cell get_room_cell(std::uint32_t room) const {
        return {rooms_[room].corner.x / cell_, rooms_[room].corner.y / cell_};
    }
    [[nodiscard]] std::size_t get_index(Cell cell) const {
        return static_cast<std::size_t>(cell.y * columns_ + cell.x);
    }

    const std::vector<LabyrinthRoom>& rooms_;
    int cell_;
    int columns_;
    int rows_;
    std::vector<std::uint32_t> room_by_cell_;
    boost::disjoint_sets_with_storage<> components_;
};

}  // namespace

std::vector<LabyrinthRoom> place_rooms(const LabyrinthPlan& plan, Random& random) {
    const int columns = count_cells(plan.width, plan.cell);
    const int cell_count = columns * count_cells(plan.height, plan.cell);
    const auto room_count = static_cast<std::size_t>(std::max(1, cell_count / 2));
    // A room in the only cell could otherwise exceed the maximum floor fraction of the map.
    const int max_percent = cell_count == 1 ? 60 : 90;

    std::vector<LabyrinthRoom> rooms;
    for (int cell = 0; cell < cell_count; ++cell) {
        if (random.integer(1, cell_count - cell) <= static_cast<int>(room_count - rooms.size())) {
            const PlacementRange x_range{cell % columns, plan.cell, plan.width, max_percent};
            const PlacementRange y_range{cell / columns, plan.cell, plan.height, max_percent};
            LabyrinthRoom& room = rooms.emplace_back();
            room.width = draw_odd_integer(random, x_range.min_length, x_range.max_length);
            room.height = draw_odd_integer(random, y_range.min_length, y_range.max_length);
            room.corner.x = draw_odd_integer(random, x_range.first, x_range.last - room.width + 1);
            room.corner.y = draw_odd_integer(random, y_range.first, y_range.last - room.height + 1);
        }
    }
    return rooms;
}

std::vector<LabyrinthCorridor> connect_rooms(const LabyrinthPlan& plan, const std::vector<LabyrinthRoom>& rooms) {
    return SpanningTreeBuilder{plan, rooms}.build();
}

}  // namespace pinwheel
