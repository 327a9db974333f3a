#pragma once

#include "physics/dynamics/step_state.hpp"

namespace pinwheel::detail {

/// Calls `visit.operator()<Joint>()` for each joint component, in the order in which the step loads them.
template <class F>
void for_each_joint_type(F visit) {
    [&]<class... Joints>(Tag<Joints>...) { (visit.template operator()<Joints>(), ...); }(
        Tag<DistanceJoint>{}, Tag<RevoluteJoint>{}, Tag<PrismaticJoint>{}, Tag<WeldJoint>{}, Tag<WheelJoint>{},
        Tag<MouseJoint>{});
}

/// Returns the a and b of a joint.
template <class Joint>
std::array<Entity, 2> get_joint_ends(const Joint& joint) {
    return {joint.a, joint.b};
}
inline std::array<Entity, 2> get_joint_ends(const MouseJoint& joint) {
    return {Entity{}, joint.body};
}

/// Adds the constraints of the awake joints to `state`, and destroys joints that have a dead end. A sleeping end is
/// added to `state.bodies_to_wake`. Throws `Error` for an invalid joint.
void load_joints(World& world, StepState& state);

/// Writes the JointForces of the awake joints.
void store_joints(World& world, const StepState& state);

}  // namespace pinwheel::detail
