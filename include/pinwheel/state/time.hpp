#pragma once

#include <cstdint>
#include <pinwheel/core/builtin_type.hpp>

namespace pinwheel {

/// The model always steps at this rate. Speeds are per tick.
inline constexpr int ticks_per_second = 60;

/// Counts ticks. The world after setup is at 0.
using TickNumber = std::int64_t;

/// The resource behind `world.tick()`.
struct Elapsed {
    TickNumber ticks = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(Elapsed, ticks)

}  // namespace pinwheel
