#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/core/random.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include "core/format.hpp"

namespace pinwheel {

int Random::integer(int low, int high) {
    if (low > high) {
        throw Error{format_text(
            "Random has no number to draw: low ({}) exceeds high ({}), or pick was given an empty range", low, high)};
    }
    // There are at most 2^32 choices, so the remainder favours none by more than one part in 2^32.
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(next() % choices));
}

float Random::real(float low, float high) {
    const float value = low + (high - low) * (static_cast<float>(next() >> 40) * 0x1p-24F);
    return value == high ? std::nextafter(high, low) : value;  // Rounding can reach the end that is left out.
}

Vec2 Random::direction() {
    return pinwheel::direction(real(-pi, pi));
}

Vec2 Random::point_in(const Rect& area) {
    const float x = real(area.x, area.right());
    return {x, real(area.y, area.bottom())};
}

}  // namespace pinwheel
