#pragma once

// Continuous collision for moving solids. A slow solid needs none: the mover that it overlaps leaves it by the shortest
// way. A fast one would pass through the mover, or expel it on the wrong side, so it pushes the mover ahead of itself.

#include "physics/mover_set.hpp"

namespace pinwheel::detail {

/// Sweeps the solids that moved before the movers are solved.
void sweep_moved_solids(MoverSet& movers);
/// Sweeps the solid movers, once they are solved, against the movers that cannot block them.
void sweep_solid_movers(MoverSet& movers);

}  // namespace pinwheel::detail
