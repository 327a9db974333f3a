#pragma once

#include <pinwheel/core/entity.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <pinwheel/state/field.hpp>
#include <pinwheel/state/time.hpp>

namespace pinwheel {

/// Where an entity's centre is.
struct Position : Vec2 {
    using Vec2::Vec2;
    constexpr Position(Vec2 at) : Vec2{at} {}
};
PINWHEEL_DESCRIBE_BUILTIN(Position, x, y)

/// Which way an entity faces, in radians: 0 is right, and it grows clockwise. Its picture turns with it.
struct Heading {
    float angle = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Heading, angle)

/// An entity that leaves the field on one side comes back on the other. On an edge it is drawn, and collides,
/// on both.
struct Wraps {
    bool x = true;  ///< Left and right.
    bool y = true;  ///< Top and bottom.
};
PINWHEEL_DESCRIBE_BUILTIN(Wraps, x, y)

/// Counts an entity's teleports. Where it differs between two snapshots, the entity did not travel between them.
struct Teleports {
    std::uint32_t count = 0;
    TickNumber tick = 0;  ///< The tick of the last one.
};
PINWHEEL_DESCRIBE_BUILTIN(Teleports, count, tick)

class World;

/// Moves an entity without smoothing or swept collision.
void teleport(World& world, Entity entity, Vec2 to);

}  // namespace pinwheel
