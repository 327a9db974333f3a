#include <algorithm>
#include <array>
#include <pinwheel/core/error.hpp>
#include <pinwheel/tiles/labyrinth.hpp>
#include "core/format.hpp"
#include "tiles/labyrinth_rooms.hpp"

namespace pinwheel {
namespace {

constexpr int doors_per_room = 3;
constexpr std::array<Cell, 4> cardinal_directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

void require_in_range(std::string_view name, int value, int min_value) {
    if (value < min_value || value > max_map_side) {
        throw Error{
            format_text("a labyrinth's {} must be from {} to {}, not {}", name, min_value, max_map_side, value)};
    }
}

/// Carves floor out of solid wall. A junction is an interior tile whose coordinates are both odd.
class MazeGenerator {
public:
    MazeGenerator(const LabyrinthPlan& plan, Random& random)
        : plan_{plan},
          random_{random},
          last_junction_{(plan.width - 3) | 1, (plan.height - 3) | 1},
          tiles_(get_index({0, plan.height}), wall_tile) {}

    void carve_room(const LabyrinthRoom& room) {
        carve_box(room.corner, room.corner + Cell{room.width - 1, room.height - 1});
    }

    /// Corridors are three tiles wide if the rooms are large enough, which distinguishes them from the maze.
    void carve_corridor(const LabyrinthRoom& from, const LabyrinthRoom& to) {
        const int extra_width = std::min({plan_.cell, plan_.width, plan_.height}) >= 12 ? 2 : 0;
        const auto get_endpoint = [](const LabyrinthRoom& room) {
            return Cell{(room.centre().x - 2) | 1, (room.centre().y - 2) | 1};
        };
        const Cell a = get_endpoint(from);
        const Cell b = get_endpoint(to);
        const Cell bend = random_.integer(0, 1) == 0 ? Cell{a.x, b.y} : Cell{b.x, a.y};
        for (const Cell end : {a, b}) {
            carve_box({std::min(end.x, bend.x), std::min(end.y, bend.y)},
                      {std::max(end.x, bend.x) + extra_width, std::max(end.y, bend.y) + extra_width});
        }
    }

    /// One backtracking walk would fill the map from a single door, so each room first gets several bounded walks.
    void carve_maze(const std::vector<LabyrinthRoom>& rooms) {
        const int junctions_per_walk =
            std::min(plan_.cell, plan_.width) * std::min(plan_.cell, plan_.height) / (4 * doors_per_room);
        for (const LabyrinthRoom& room : rooms) {
            for (int door = 0; door < doors_per_room; ++door) {
                const Cell side = random_.pick(cardinal_directions);
                carve_walk(
                    pick_junction_on_side(room.corner, room.corner + Cell{room.width - 1, room.height - 1}, side),
                    junctions_per_walk);
            }
        }
        for (int y = 1; y <= last_junction_.y; y += 2) {
            for (int x = 1; x <= last_junction_.x; x += 2) {
                if (!is_floor({x, y})) {
                    carve_region({x, y});
                }
            }
        }
    }

    /// Opens one to three exits, each on a different side.
    std::vector<Cell> open_exits() {
        std::array<Cell, 4> sides = cardinal_directions;
        random_.shuffle(sides);
        std::vector<Cell> exits(static_cast<std::size_t>(random_.integer(1, 3)));
        for (std::size_t i = 0; i < exits.size(); ++i) {
            for (exits[i] = pick_junction_on_side({1, 1}, last_junction_, sides[i]); is_interior(exits[i]);
                 carve(exits[i])) {
                exits[i] = exits[i] + sides[i];
            }
        }
        return exits;
    }

    /// Removes walls until there are `min_count` floor tiles. Small maps need it, as the border is a large fraction.
    void increase_floor_count(int min_count) {
        while (floor_count_ < min_count) {
            std::vector<Cell> walls =
                find_interior_tiles([&](Cell cell) { return !is_floor(cell) && count_floor_neighbours(cell) > 0; });
            random_.shuffle(walls);
            for (std::size_t i = 0; i < walls.size() && floor_count_ < min_count; ++i) {
                carve(walls[i]);
            }
        }
    }

    /// Shortens dead ends until there are at most `max_count` floor tiles. Maps with large rooms need it.
    void decrease_floor_count(int max_count) {
        if (floor_count_ <= max_count) {
            return;
        }
        const auto is_dead_end = [&](Cell cell) {
            return is_interior(cell) && is_floor(cell) && count_floor_neighbours(cell) == 1;
        };
        std::vector<Cell> ends = find_interior_tiles(is_dead_end);
        for (std::size_t i = 0; i < ends.size() && floor_count_ > max_count; ++i) {
            const Cell end = ends[i];
            tiles_[get_index(end)] = wall_tile;
            --floor_count_;
            for (const Cell step : cardinal_directions) {
                if (is_dead_end(end + step)) {
                    ends.push_back(end + step);
                }
            }
        }
    }

    [[nodiscard]] int get_floor_count() const { return floor_count_; }
    [[nodiscard]] Grid<TileId> make_grid() const { return {plan_.width, plan_.height, tiles_}; }

private:
    /// A randomized depth-first walk from the floor junction `start`, which carves at most `max_count` junctions.
    void carve_walk(Cell start, int max_count) {
        stack_.assign(1, start);
        while (!stack_.empty() && max_count > 0) {
            const Cell current = stack_.back();
            std::array<Cell, 4> choices{};
            std::size_t count = 0;
            for (const Cell step : cardinal_directions) {
                choices[count] = step;
                count += is_interior(current + step + step) && !is_floor(current + step + step) ? 1U : 0U;
            }
            if (count == 0) {
                stack_.pop_back();
                continue;
            }
            const Cell step = choices[random_.next() % count];
            carve(current + step);
            carve(stack_.emplace_back(current + step + step));
            --max_count;
        }
    }

    /// Carves the whole solid region around `junction`, if an adjacent junction is floor.
    void carve_region(Cell junction) {
        for (const Cell step : cardinal_directions) {
            if (const Cell start = junction + step + step; is_interior(start) && is_floor(start)) {
                carve_walk(start, plan_.width * plan_.height);
                return;
            }
        }
    }

    /// Returns a random junction on side `side` of the rectangle from `first` to `last`.
    Cell pick_junction_on_side(Cell first, Cell last, Cell side) {
        const auto pick_coordinate = [&](int low, int high, int direction) {
            const int end = direction > 0 ? high : low;
            return direction != 0 ? end : low + 2 * random_.integer(0, (high - low) / 2);
        };
        return {pick_coordinate(first.x, last.x, side.x), pick_coordinate(first.y, last.y, side.y)};
    }

    void carve_box(Cell first, Cell last) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                carve({x, y});
            }
        }
    }

    void carve(Cell cell) {
        floor_count_ += is_floor(cell) ? 0 : 1;
        tiles_[get_index(cell)] = floor_tile;
    }

    template <class Predicate>
    [[nodiscard]] std::vector<Cell> find_interior_tiles(Predicate predicate) const {
        std::vector<Cell> found;
        for (int y = 1; y < plan_.height - 1; ++y) {
            for (int x = 1; x < plan_.width - 1; ++x) {
                if (predicate(Cell{x, y})) {
                    found.push_back({x, y});
                }
            }
        }
        return found;
    }

    [[nodiscard]] std::ptrdiff_t count_floor_neighbours(Cell cell) const {
        return std::ranges::count_if(cardinal_directions, [&](Cell step) { return is_floor(cell + step); });
    }
    [[nodiscard]] bool is_interior(Cell cell) const {
        return cell.x > 0 && cell.y > 0 && cell.x < plan_.width - 1 && cell.y < plan_.height - 1;
    }
    [[nodiscard]] bool is_floor(Cell cell) const { return tiles_[get_index(cell)] == floor_tile; }
    [[nodiscard]] std::size_t get_index(Cell cell) const {
        return static_cast<std::size_t>(cell.y * plan_.width + cell.x);
    }

    LabyrinthPlan plan_;
    Random& random_;
    Cell last_junction_;  // The bottom right junction.
    std::vector<TileId> tiles_;
    std::vector<Cell> stack_;
    int floor_count_ = 0;
};

}  // namespace

Labyrinth make_labyrinth(const LabyrinthPlan& plan, Random& random) {
    require_in_range("width", plan.width, LabyrinthPlan::min_side);
    require_in_range("height", plan.height, LabyrinthPlan::min_side);
    require_in_range("cell size", plan.cell, LabyrinthPlan::min_cell);

    Labyrinth labyrinth;
    labyrinth.rooms = place_rooms(plan, random);
    labyrinth.corridors = connect_rooms(plan, labyrinth.rooms);
    MazeGenerator generator{plan, random};
    for (const LabyrinthRoom& room : labyrinth.rooms) {
        generator.carve_room(room);
    }
    for (const LabyrinthCorridor& corridor : labyrinth.corridors) {
        generator.carve_corridor(labyrinth.rooms[corridor.from], labyrinth.rooms[corridor.to]);
    }
    generator.carve_maze(labyrinth.rooms);
    labyrinth.exits = generator.open_exits();

    const int area = plan.width * plan.height;
    generator.increase_floor_count((area + 1) / 2);
    generator.decrease_floor_count(area * 3 / 5);
    labyrinth.floor_tiles = generator.get_floor_count();
    labyrinth.map = {.kinds = standard_tile_kinds(), .tiles = generator.make_grid()};
    return labyrinth;
}

}  // namespace pinwheel
