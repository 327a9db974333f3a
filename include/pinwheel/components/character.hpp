#pragma once

#include <pinwheel/components/collider.hpp>

namespace pinwheel {

/// Options for how a Blockable walks. They apply while its `bounce` is 0 and it has an Acceleration, whose direction is
/// down. A Blockable with no Character uses these defaults on slopes, but climbs no steps.
/// A negative or non-finite option throws `Error`.
struct Character {
    float max_slope = 0.9F;   ///< The steepest walkable slope, in radians, up to 1.5. It slides down steeper ones.
    float step_height = 4;    ///< The highest step that it climbs without jumping, in pixels.
    float snap_distance = 4;  ///< The deepest drop, in pixels, over which it stays on the ground. 0 disables snapping.
    /// The greatest force with which it pushes a dynamic RigidBody, in mass times pixels per tick squared.
    /// This option applies to every Blockable.
    float push_force = 200;

    Vec2 ground_normal{};  ///< Set by the library: the unit normal of the surface that it stands on, or zero.
};
PINWHEEL_DESCRIBE_BUILTIN(Character, max_slope, step_height, snap_distance, push_force, ground_normal)

}  // namespace pinwheel
