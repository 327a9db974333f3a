#include <algorithm>
#include <cmath>
#include <pinwheel/core/color.hpp>

namespace pinwheel {

Color Color::faded(float fraction) const {
    return lerp({r, g, b, 0}, *this, fraction);
}

Color lerp(Color from, Color to, float fraction) {
    const auto mix = [part = std::clamp(fraction, 0.0F, 1.0F)](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(a + (b - a) * part));
    };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

}  // namespace pinwheel
