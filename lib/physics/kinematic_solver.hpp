#pragma once

#include <pinwheel/physics/contact_events.hpp>
#include "physics/sweep_segments.hpp"

namespace pinwheel::detail {

/// Starts the sweeps of this tick, and the record of the solids that move in it. Call it before anything moves.
void begin_kinematic_tick(World& world);

/// Moves each Blockable along its path, sliding or bouncing at solids and tiles, and sets its Position and Velocity.
/// Appends the path that it really took to `segments`, and its collisions with solids to `contacts`.
void solve_movers(World& world, std::vector<SweepSegment>& segments, std::vector<Collided>& contacts);

}  // namespace pinwheel::detail
