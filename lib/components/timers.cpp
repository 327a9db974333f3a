#include <algorithm>
#include <pinwheel/components/timers.hpp>

namespace pinwheel {
namespace {

// A fall, then hops that each take half as long as the one before, and so rise a quarter as high.
float ease_bounce(float fraction) {
    float time = fraction * 2.75F - 1;
    if (time < 0) {
        return (time + 1) * (time + 1);
    }
    float hop = 1;
    while (time > hop) {
        time -= hop;
        hop /= 2;
    }
    return 1 - time * (hop - time);
}

}  // namespace

float eased(Ease ease, float fraction) {
    const float progress = std::clamp(fraction, 0.0F, 1.0F);
    const float remaining = 1 - progress;
    switch (ease) {
        case Ease::linear:
            break;
        case Ease::in:
            return progress * progress;
        case Ease::out:
            return 1 - remaining * remaining;
        case Ease::in_out:
            return progress * progress * (3 - 2 * progress);
        case Ease::overshoot:
            return 1 + remaining * remaining * (1.75F - 2.75F * remaining);
        case Ease::bounce:
            return ease_bounce(progress);
    }
    return progress;
}

}  // namespace pinwheel
