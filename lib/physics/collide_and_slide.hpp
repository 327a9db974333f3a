#pragma once

#include <pinwheel/physics/contact_events.hpp>
#include "physics/mover_set.hpp"

namespace pinwheel::detail {

/// The arguments of a call of `push_body`.
struct BodyPush {
    Entity body{};
    Vec2 point{};
    Vec2 direction{};
    float speed = 0;
    float max_impulse = 0;
};

/// The lists to which `collide_and_slide` appends.
struct SlideResults {
    std::vector<SweepSegment>& segments;  ///< The path that the mover really took.
    std::vector<Collided>& contacts;      ///< Its contacts with solids.
    std::vector<BodyPush>& body_pushes;
};

/// Moves `mover` with its ground and then along its path, sliding or bouncing at solids and tiles. Updates the mover's
/// position, and its Blockable, Character and Velocity, and emits TileBumped.
void collide_and_slide(MoverSet& movers, Mover& mover, const SlideResults& results);

}  // namespace pinwheel::detail
