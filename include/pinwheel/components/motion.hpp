#pragma once

// The components that `pw::motion` acts on, besides Position, Heading and Wraps.

#include <pinwheel/components/transform.hpp>

namespace pinwheel {

/// Added to Position each tick.
struct Velocity : Vec2 {
    using Vec2::Vec2;
    constexpr Velocity(Vec2 step) : Vec2{step} {}
};
PINWHEEL_DESCRIBE_BUILTIN(Velocity, x, y)

/// Added to Velocity each tick, before the entity moves.
struct Acceleration : Vec2 {
    using Vec2::Vec2;
    constexpr Acceleration(Vec2 change) : Vec2{change} {}
};
PINWHEEL_DESCRIBE_BUILTIN(Acceleration, x, y)

/// Added to Heading each tick.
struct Spin {
    float angle = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Spin, angle)

/// Keeps an entity's Collider, or without one its centre, inside the field, on each axis that does not wrap.
struct Confined {
    float bounce = 0;  ///< The restitution: the fraction of its speed that it keeps when it hits an edge.
};
PINWHEEL_DESCRIBE_BUILTIN(Confined, bounce)

/// Destroys an entity once its Collider, or without one its centre, is off the field and not heading back.
/// LeftField comes first.
struct DiesOffField {
    float margin = 0;  ///< How much further it must be.
};
PINWHEEL_DESCRIBE_BUILTIN(DiesOffField, margin)

/// Makes an entity move and die with another. If it has a Heading, and the parent has too, it turns with it.
struct ChildOf {
    Entity parent{};
    Vec2 offset{};    ///< From the parent's centre, when the parent faces right.
    float angle = 0;  ///< Added to the parent's Heading.
};
PINWHEEL_DESCRIBE_BUILTIN(ChildOf, parent, offset, angle)

/// Marks a Wraps that a child has only from its parent. The library keeps it.
struct WrapsWithParent {};
PINWHEEL_DESCRIBE_BUILTIN(WrapsWithParent)

/// Returns the equivalent point on a wrapping field: 850 on a field of 800 is 50.
Vec2 wrapped(Vec2 point, const Field& field);
/// Returns the shortest translation from one point to another on a wrapping field.
Vec2 wrapped_step(Vec2 from, Vec2 to, const Field& field);

}  // namespace pinwheel
