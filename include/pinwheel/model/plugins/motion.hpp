#pragma once

#include <pinwheel/components/motion.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// The plug-in for Acceleration, Velocity, Spin, Wraps, Confined, ChildOf and DiesOffField, in that order.
/// Use it after the rules that steer, and before `collision`.
void motion(Game& game);
inline const bool is_motion_declared =
    declare_plugin({.plugin = motion,
                    .name = "pw::motion",
                    .types = list_types<Velocity, Acceleration, Spin, Confined, DiesOffField, LeftField>()});

}  // namespace pinwheel
