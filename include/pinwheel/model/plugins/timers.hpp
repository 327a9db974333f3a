#pragma once

#include <pinwheel/components/timers.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// The plug-in for Timer, Lifetime, Animation and Tween. One that is added earlier in a tick than this runs counts
/// that tick, so use it before the rules that add them: `Lifetime{10}` then ends 10 ticks later.
void timers(Game& game);
inline const bool is_timers_declared = declare_plugin(
    {.plugin = timers,
     .name = "pw::timers",
     .types = list_types<Timer, Lifetime, Animation, Tween, TimerRang, Expired, AnimationEnded, TweenEnded>()});

}  // namespace pinwheel
