#pragma once

// Copies bodies from the world into a StepState, and back.

#include "physics/dynamics/step_state.hpp"

namespace pinwheel::detail {

/// Gives each awake RigidBody the state components that it lacks. Throws `Error` if one of them is Blockable.
void add_missing_body_state(World& world);

/// Starts `state` afresh with the awake bodies and their shapes. Throws `Error` for an invalid field.
void load_bodies(const World& world, StepState& state);

/// Returns the frame of any entity with a Position. One that `pw::motion` has moved in this tick gets a solver body,
/// at the pose from which it moved.
BodyFrame load_frame(const World& world, StepState& state, Entity entity);

/// Returns the index of the shape of `proxy`, and loads it if it is not that of an awake body.
std::uint32_t load_shape(const World& world, StepState& state, ProxyId proxy);

/// Writes the poses, velocities and sleep timers of the awake bodies, and removes their AppliedForce.
void store_bodies(World& world, const StepState& state);

}  // namespace pinwheel::detail
