#pragma once

#include <pinwheel/components/collider.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel::detail {

/// A straight part of a Swept entity's path, with the fractions of the tick at which it begins and ends.
struct SweepSegment {
    Entity entity{};
    Vec2 start{};
    Vec2 translation{};
    float begin_time = 0;
    float end_time = 1;
};

/// Starts a path at the current position of each Swept, Blockable or OneWay entity that is new or has teleported.
void begin_sweeps(World& world);
/// Returns the straight path by which `entity` reached `position` in this tick.
SweepSegment get_sweep_segment(const World& world, Entity entity, Vec2 position, const Swept& swept);
/// Returns whether `entity` has teleported in this tick.
bool has_teleported(const World& world, Entity entity);

}  // namespace pinwheel::detail
