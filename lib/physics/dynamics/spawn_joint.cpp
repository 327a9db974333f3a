#include <pinwheel/physics/dynamics.hpp>
#include "physics/dynamics/step_state.hpp"

namespace pinwheel {
namespace {

float get_end_angle(const World& world, Entity end) {
    const auto* heading = world.find<Heading>(end);
    return heading != nullptr ? heading->angle : 0;
}

Vec2 get_local_anchor(const World& world, Entity end, Vec2 point) {
    detail::check_finite(end, "the anchor of spawn_joint", point);
    return end ? rotated(point - world.get<Position>(end), -get_end_angle(world, end)) : point;
}

template <class Joint>
Entity spawn_anchored_joint(World& world, Joint joint, Vec2 anchor_a, Vec2 anchor_b) {
    joint.anchor_a = get_local_anchor(world, joint.a, anchor_a);
    joint.anchor_b = get_local_anchor(world, joint.b, anchor_b);
    if constexpr (requires { joint.reference_angle; }) {
        joint.reference_angle = get_end_angle(world, joint.b) - get_end_angle(world, joint.a);
    }
    return world.spawn(joint);
}

}  // namespace

Entity spawn_joint(World& world, RevoluteJoint joint, Vec2 anchor) {
    return spawn_anchored_joint(world, joint, anchor, anchor);
}

Entity spawn_joint(World& world, PrismaticJoint joint, Vec2 anchor) {
    return spawn_anchored_joint(world, joint, anchor, anchor);
}

Entity spawn_joint(World& world, WeldJoint joint, Vec2 anchor) {
    return spawn_anchored_joint(world, joint, anchor, anchor);
}

Entity spawn_joint(World& world, WheelJoint joint, Vec2 anchor) {
    return spawn_anchored_joint(world, joint, anchor, anchor);
}

Entity spawn_joint(World& world, MouseJoint joint, Vec2 anchor) {
    joint.anchor = get_local_anchor(world, joint.body, anchor);
    joint.target = anchor;
    return world.spawn(joint);
}

Entity spawn_joint(World& world, DistanceJoint joint, Vec2 anchor_a, Vec2 anchor_b) {
    joint.length = joint.length != 0 ? joint.length : length(anchor_b - anchor_a);
    return spawn_anchored_joint(world, joint, anchor_a, anchor_b);
}

}  // namespace pinwheel
