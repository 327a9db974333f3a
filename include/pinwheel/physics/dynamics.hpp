#pragma once

// What rules do to rigid bodies and ask about them. Points are in world coordinates. A function that takes a `body`
// throws `Error` if it has no RigidBody or an argument is not finite. Forces and impulses move only dynamic bodies.

#include <pinwheel/components/joints.hpp>
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

/// A dynamic body began to touch something, or bounced off it. It comes once for a pair, and not again while they rest
/// or slide on each other. Unless b is a tile, a Collided comes just before it.
struct Impact {
    Entity a{};
    Entity b{};         ///< `Entity{}` for a tile.
    Vec2 normal{};      ///< The unit vector along which a moves away from b.
    Vec2 point{};       ///< Where they met.
    float impulse = 0;  ///< Along the normal, in this tick, in mass * pixels per tick.
    float speed = 0;    ///< At which they approached, in pixels per tick.

    [[nodiscard]] bool stale(const World& world) const { return (a && !world.alive(a)) || (b && !world.alive(b)); }
    /// Returns the same impact with a and b exchanged.
    [[nodiscard]] Impact swapped() const { return {b, a, -normal, point, impulse, speed}; }
};
PINWHEEL_DESCRIBE_BUILTIN(Impact, a, b, normal, point, impulse, speed)

/// What follows from a body's density and the shapes of its colliders, sensors excluded.
struct MassProperties {
    float mass = 0;
    float inertia = 0;  ///< The moment of inertia about the centre of mass, in mass * square pixels.
    Vec2 centre{};      ///< The centre of mass, relative to the Position at a Heading of 0.
};

/// Returns the mass, moment of inertia and centre of mass of `body`.
MassProperties get_mass_properties(const World& world, Entity body);

/// Changes the momentum of `body` at once by `impulse`, at `point` or else at its centre of mass.
void apply_impulse(World& world, Entity body, Vec2 impulse, std::optional<Vec2> point = {});
/// Changes the clockwise angular momentum of `body` at once by `impulse`.
void apply_angular_impulse(World& world, Entity body, float impulse);
/// Pushes `body` throughout the next step, at `point` or else at its centre of mass.
void apply_force(World& world, Entity body, Vec2 force, std::optional<Vec2> point = {});
/// Turns `body` clockwise throughout the next step.
void apply_torque(World& world, Entity body, float torque);

/// Returns the contacts of the last step in which `entity` is a or b, awake or asleep, ordered by a and b.
std::vector<BodyContact> get_body_contacts(const World& world, Entity entity);

/// Spawns `joint` with both its anchors at `anchor`, and with the present angle between its ends as its reference
/// angle. Throws `Error` if an end is not `Entity{}` and has no Position.
Entity spawn_joint(World& world, RevoluteJoint joint, Vec2 anchor);
Entity spawn_joint(World& world, PrismaticJoint joint, Vec2 anchor);
Entity spawn_joint(World& world, WeldJoint joint, Vec2 anchor);
Entity spawn_joint(World& world, WheelJoint joint, Vec2 anchor);
/// The same, with `anchor` as the target too.
Entity spawn_joint(World& world, MouseJoint joint, Vec2 anchor);
/// The same, between two points. A `length` of 0 becomes the distance between them.
Entity spawn_joint(World& world, DistanceJoint joint, Vec2 anchor_a, Vec2 anchor_b);

}  // namespace pinwheel
