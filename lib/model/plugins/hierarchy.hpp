#pragma once

#include <pinwheel/state/world.hpp>

namespace pinwheel::detail {

/// Positions each child relative to its parent, and destroys those whose parent has died, at any depth.
void follow_parents(World& world);

/// Removes an inherited Wraps from each entity that has lost its ChildOf, or whose parent no longer wraps.
void remove_inherited_wraps(World& world);

}  // namespace pinwheel::detail
