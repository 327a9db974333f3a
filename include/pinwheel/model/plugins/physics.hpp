#pragma once

#include <pinwheel/components/collider_shapes.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/physics/dynamics.hpp>

namespace pinwheel {

/// The plug-in that simulates rigid bodies and joints, and emits Impact. It uses `motion` before its own step and
/// `collision` after it. Use it after the rules that steer and apply forces.
void physics(Game& game);
inline const bool is_physics_declared =
    declare_plugin({.plugin = physics,
                    .name = "pw::physics",
                    .types = list_types<RigidBody, DistanceJoint, RevoluteJoint, PrismaticJoint, WeldJoint, WheelJoint,
                                        MouseJoint, Impact>()});

}  // namespace pinwheel
