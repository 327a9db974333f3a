#pragma once

#include <pinwheel/core/random.hpp>
#include <pinwheel/tiles/tile_map.hpp>

namespace pinwheel {

/// The size of a labyrinth, in tiles. `width` and `height` are from `min_side`, and `cell` is from `min_cell`.
/// None may exceed `max_map_side`.
struct LabyrinthPlan {
    static constexpr int min_side = 7;  ///< Below it, the border leaves less than half of the map for floor.
    static constexpr int min_cell = 4;

    int width = 100;
    int height = 100;
    int cell = 20;  ///< The side of the squares that may each hold a room.
};

/// A rectangle of floor, in tiles.
struct LabyrinthRoom {
    Cell corner{};  ///< The top left tile.
    int width = 0;
    int height = 0;

    [[nodiscard]] constexpr Cell centre() const { return corner + Cell{width / 2, height / 2}; }
};

/// An L-shaped passage between the centres of two rooms.
struct LabyrinthCorridor {
    std::size_t from = 0;  ///< An index into `Labyrinth::rooms`.
    std::size_t to = 0;
};

/// Rooms, corridors and a maze. From 50 to 60% of it is floor, and every floor tile can be reached from every other.
struct Labyrinth {
    TileMap map{};                             ///< Made of the `standard_tile_kinds`.
    std::vector<LabyrinthRoom> rooms;          ///< At least one, row by row.
    std::vector<LabyrinthCorridor> corridors;  ///< A minimum spanning tree of the rooms.
    std::vector<Cell> exits;                   ///< The 1 to 3 floor tiles in the border.
    int floor_tiles = 0;                       ///< The number of passable tiles.
};

/// Generates a labyrinth from `random`, identically on every machine. Throws `Error` if `plan` is out of range.
Labyrinth make_labyrinth(const LabyrinthPlan& plan, Random& random);

}  // namespace pinwheel
