#pragma once

#include <algorithm>

namespace pinwheel::detail {

/// Returns the restitution to apply to an impact at `speed`, of which this tick's Acceleration added `gained_speed`.
/// A `bounce` below 1 returns none of the gained speed, or the mover would never come to rest.
inline float compute_restitution(float bounce, float speed, float gained_speed) {
    return bounce < 1 && gained_speed > 0 ? bounce * (1 - gained_speed / std::max(speed, gained_speed)) : bounce;
}

}  // namespace pinwheel::detail
