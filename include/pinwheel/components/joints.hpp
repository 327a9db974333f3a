#pragma once

// Joints for `pw::physics`. A joint is an entity of its own with one of these components; `spawn_joint` makes one.
// `anchor_a` and `anchor_b` are in pixels from each entity's Position, and turn with its Heading. An end that is
// `Entity{}` is the world, and one without a RigidBody is immovable. When either end dies, the next step destroys the
// joint's entity. The two ends pass through each other unless `collide_connected` is set.
// A non-finite or out-of-range field throws `Error` at the next step.

#include <optional>
#include <pinwheel/components/transform.hpp>

namespace pinwheel {

/// Pulls a joint towards its rest position. Its stiffness is proportional to the mass that it moves.
struct JointSpring {
    float period = 30;           ///< Of one undamped oscillation, in ticks, above 0.
    float damping_ratio = 0.5F;  ///< 0 oscillates for ever, and 1 is the least that does not overshoot.
};
PINWHEEL_DESCRIBE_BUILTIN(JointSpring, period, damping_ratio)

/// The range of a joint's length or translation in pixels, or of its angle in radians from -pi to pi.
struct JointLimit {
    float lower = 0;
    float upper = 0;  ///< At least `lower`.
};
PINWHEEL_DESCRIBE_BUILTIN(JointLimit, lower, upper)

/// Drives a joint at a constant speed. With a speed of 0 it is dry friction.
struct JointMotor {
    float speed = 0;         ///< Of b relative to a, in pixels per tick or clockwise radians per tick.
    float max_force = 1e9F;  ///< The largest force, or for a rotating motor the largest torque.
};
PINWHEEL_DESCRIBE_BUILTIN(JointMotor, speed, max_force)

/// Keeps two anchors `length` apart. It is a rigid rod unless it has a spring, a limit or a motor.
/// With only a limit from 0 it is a rope.
struct DistanceJoint {
    Entity a{};
    Entity b{};
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    float length = 0;  ///< The length of the rod, or the rest length of the spring.
    std::optional<JointSpring> spring{};
    std::optional<JointLimit> limit{};
    std::optional<JointMotor> motor{};
    bool collide_connected = false;
};
PINWHEEL_DESCRIBE_BUILTIN(DistanceJoint, a, b, anchor_a, anchor_b, length, spring, limit, motor, collide_connected)

/// A hinge: it keeps two anchors together. The spring, the limit and the motor act on its angle.
struct RevoluteJoint {
    Entity a{};
    Entity b{};
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    float reference_angle = 0;  ///< The Heading of b minus that of a at which the joint's angle is 0.
    std::optional<JointSpring> spring{};
    std::optional<JointLimit> limit{};
    std::optional<JointMotor> motor{};
    bool collide_connected = false;
};
PINWHEEL_DESCRIBE_BUILTIN(RevoluteJoint, a, b, anchor_a, anchor_b, reference_angle, spring, limit, motor,
                          collide_connected)

/// A slider: b moves along an axis of a and does not turn. The spring, the limit and the motor act on its translation.
struct PrismaticJoint {
    Entity a{};
    Entity b{};
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    Vec2 axis{1, 0};            ///< Of any length but 0. It turns with a.
    float reference_angle = 0;  ///< The Heading of b minus that of a.
    std::optional<JointSpring> spring{};
    std::optional<JointLimit> limit{};
    std::optional<JointMotor> motor{};
    bool collide_connected = false;
};
PINWHEEL_DESCRIBE_BUILTIN(PrismaticJoint, a, b, anchor_a, anchor_b, axis, reference_angle, spring, limit, motor,
                          collide_connected)

/// Fixes b to a. With a spring, it bends about the anchor.
struct WeldJoint {
    Entity a{};
    Entity b{};
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    float reference_angle = 0;  ///< The Heading of b minus that of a.
    std::optional<JointSpring> spring{};
    bool collide_connected = false;
};
PINWHEEL_DESCRIBE_BUILTIN(WeldJoint, a, b, anchor_a, anchor_b, reference_angle, spring, collide_connected)

/// A wheel b on the suspension of a chassis a. The spring and the limit act along the axis, and the motor turns b.
struct WheelJoint {
    Entity a{};
    Entity b{};
    Vec2 anchor_a{};
    Vec2 anchor_b{};
    Vec2 axis{0, 1};  ///< Of any length but 0. It turns with a.
    std::optional<JointSpring> spring = JointSpring{.period = 12, .damping_ratio = 0.7F};
    std::optional<JointLimit> limit{};
    std::optional<JointMotor> motor{};
    bool collide_connected = false;
};
PINWHEEL_DESCRIBE_BUILTIN(WheelJoint, a, b, anchor_a, anchor_b, axis, spring, limit, motor, collide_connected)

/// Drags an anchor of a body towards a target, with a limited force.
struct MouseJoint {
    Entity body{};
    Vec2 anchor{};
    Vec2 target{};  ///< In world coordinates.
    JointSpring spring{.period = 10, .damping_ratio = 1};
    float max_acceleration = 10;  ///< In pixels per tick squared. The largest force is this times the body's mass.
};
PINWHEEL_DESCRIBE_BUILTIN(MouseJoint, body, anchor, target, spring, max_acceleration)

/// What a joint applied to its b at the end of the last step, from which the next step starts. The library keeps it.
/// A rule may read it, for example to break a joint under load. Angular parts are torques.
struct JointForces {
    /// The force that holds the anchors together. For a prismatic or wheel joint, x is the force across the axis and
    /// y the torque that stops rotation.
    Vec2 constraint{};
    float spring = 0;  ///< Also the force of a rigid DistanceJoint, and the torque of a WeldJoint.
    float motor = 0;
    float lower_limit = 0;
    float upper_limit = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(JointForces, constraint, spring, motor, lower_limit, upper_limit)

}  // namespace pinwheel
