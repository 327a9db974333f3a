#pragma once

#include <pinwheel/tiles/labyrinth.hpp>

namespace pinwheel {

/// Places rooms in half of the plan's cells, in row-major order. Their corners have odd coordinates, like the maze's
/// junctions, so every wall is one tile thick.
std::vector<LabyrinthRoom> place_rooms(const LabyrinthPlan& plan, Random& random);

/// Returns a minimum spanning tree of `rooms`, by the Manhattan distance between their centres.
std::vector<LabyrinthCorridor> connect_rooms(const LabyrinthPlan& plan, const std::vector<LabyrinthRoom>& rooms);

}  // namespace pinwheel
