#pragma once

// What `pw::collision` needs from the rigid-body solver.

#include <pinwheel/physics/contact_events.hpp>

namespace pinwheel::detail {

/// Appends the solver's touching pairs of living entities of which at least one has a Touching, with a < b. A pair may
/// appear more than once. They are for ContactBegan and ContactEnded only: the solver emits its own Collided events.
/// It synchronises the collision world.
void append_body_contacts(const World& world, std::vector<Collided>& contacts);

/// If `body` is dynamic, applies the impulse along the unit vector `direction` that brings the velocity of `point` in
/// that direction up to `speed`, clamped to the range from 0 to `max_impulse`.
void push_body(World& world, Entity body, Vec2 point, Vec2 direction, float speed, float max_impulse);

}  // namespace pinwheel::detail
