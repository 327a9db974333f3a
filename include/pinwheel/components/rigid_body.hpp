#pragma once

// The components and settings that `pw::physics` acts on. Lengths are in pixels, times in ticks and angles in radians.

#include <pinwheel/components/collider.hpp>
#include <pinwheel/components/motion.hpp>

namespace pinwheel {

/// What moves a RigidBody.
enum class BodyType : std::uint8_t {
    dynamic,    ///< Gravity, forces, contacts and joints move it.
    kinematic,  ///< Only its Velocity and Spin move it. It pushes dynamic bodies as if its mass were infinite.
    fixed,      ///< A static body, which never moves. It is a Solid with a friction and a restitution of its own.
};

/// Makes `pw::physics` move an entity. Its colliders give it its mass and turn with its Heading. Its state is its
/// Position, Heading, Velocity and Spin, and the plug-in adds those that it lacks. A negative or non-finite field is
/// an Error, except that `gravity_scale` may be negative.
struct RigidBody {
    BodyType type = BodyType::dynamic;
    float density = 1;            ///< Mass per square pixel, above 0. A body with no area has this mass.
    float friction = 0.6F;        ///< The Coulomb coefficient. A pair uses the geometric mean.
    float restitution = 0;        ///< 0 does not bounce, and 1 bounces at full speed. A pair uses the larger.
    float linear_damping = 0;     ///< The exponential decay rate of its Velocity, per tick, such as 0.01.
    float angular_damping = 0;    ///< The exponential decay rate of its Spin, per tick.
    float gravity_scale = 1;      ///< Multiplies PhysicsSettings::gravity.
    bool fixed_rotation = false;  ///< Contacts, joints and torques do not turn it.
    bool can_sleep = true;        ///< If false, it and all bodies that it touches stay awake.
};
PINWHEEL_DESCRIBE_BUILTIN(RigidBody, type, density, friction, restitution, linear_damping, angular_damping,
                          gravity_scale, fixed_rotation, can_sleep)

/// The resource that tunes `pw::physics`. Changing it wakes every body.
struct PhysicsSettings {
    Vec2 gravity{0, 0.25F};              ///< In pixels per tick squared.
    int substep_count = 4;               ///< From 1 to 64. Small or heavily loaded islands take up to 8 times as many.
    float restitution_threshold = 0.5F;  ///< In pixels per tick. Slower impacts do not bounce.
    float sleep_speed = 0.02F;           ///< In pixels per tick. 0 turns sleep off.
    int sleep_ticks = 30;                ///< How long all bodies of an island must stay under `sleep_speed`.
};
PINWHEEL_DESCRIBE_BUILTIN(PhysicsSettings, gravity, substep_count, restitution_threshold, sleep_speed, sleep_ticks)

/// The fastest that a RigidBody rotates, in radians per tick. A larger Spin is clamped.
inline constexpr float max_body_spin = 1.5F;

/// A force on a RigidBody for the next step only, which then removes this component. `apply_force` adds to it.
struct AppliedForce {
    Vec2 force{};      ///< At the centre of mass, in mass * pixels per tick squared.
    float torque = 0;  ///< Clockwise, in mass * square pixels per tick squared.
};
PINWHEEL_DESCRIBE_BUILTIN(AppliedForce, force, torque)

/// Two shapes that touched in the last step. The library keeps these; read them with `get_body_contacts`.
struct BodyContact {
    Entity a{};                 ///< A dynamic body.
    Entity b{};                 ///< Another entity, or none for a tile.
    std::uint32_t shape_a = 0;  ///< Identifies the shape within its entity.
    std::uint32_t shape_b = 0;
    Vec2 normal{};      ///< The unit vector along which a moves away from b.
    Vec2 point{};       ///< In world coordinates.
    float impulse = 0;  ///< Along the normal, over the whole tick, in mass * pixels per tick.
    /// The normal forces at two points and the friction force, from which the next step starts.
    std::array<float, 3> forces{};
};
PINWHEEL_DESCRIBE_BUILTIN(BodyContact, a, b, shape_a, shape_b, normal, point, impulse, forces)

/// The resource that holds the contacts of awake bodies, ordered by a, b and shape. The library keeps it.
struct AwakeContacts {
    std::vector<BodyContact> contacts{};
};
PINWHEEL_DESCRIBE_BUILTIN(AwakeContacts, contacts)

/// Counts the consecutive ticks in which a body was slower than `sleep_speed`. The library keeps it.
struct SleepTimer {
    int ticks = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(SleepTimer, ticks)

/// Marks a body or a joint that the step skips. Any change to it, or to what it touches, wakes its island: all the
/// dynamic bodies that contacts and joints connect it to. The library adds and removes it.
struct Asleep {
    Entity island{};                      ///< The island's first body.
    std::uint32_t member_count = 0;       ///< The number of bodies and joints in the island.
    std::uint64_t state_hash = 0;         ///< Of the entity and its static surroundings when it fell asleep.
    std::vector<BodyContact> contacts{};  ///< Those in which it is `a`.
};
PINWHEEL_DESCRIBE_BUILTIN(Asleep, island, member_count, state_hash, contacts)

}  // namespace pinwheel
