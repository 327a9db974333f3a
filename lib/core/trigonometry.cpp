#include <array>
#include <cmath>
#include <numbers>
#include <pinwheel/core/trigonometry.hpp>

// Series in doubles, from operations that IEEE 754 rounds exactly, so every machine gives the same float.
namespace pinwheel {
namespace {

constexpr double half_pi = std::numbers::pi / 2;

template <std::size_t terms>
double polynomial(double x, const std::array<double, terms>& highest_first) {
    double sum = 0;
    for (const double factor : highest_first) {
        sum = sum * x + factor;
    }
    return sum;
}

/// The sine of the angle plus some quarter turns.
float sine(double angle, int quarters) {
    if (!std::isfinite(angle)) {
        return std::numeric_limits<float>::quiet_NaN();
    }
    if (std::abs(angle) > 1e6) {
        angle = std::fmod(angle, 4 * half_pi);
    }
    const auto nearest = static_cast<int>(angle / half_pi + (angle < 0 ? -0.5 : 0.5));
    const double x = angle - nearest * half_pi;
    const int quadrant = (nearest + quarters) & 3;
    const double value =
        quadrant % 2 == 0
            ? x * polynomial<6>(x * x, {-1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1})
            : polynomial<7>(x * x, {1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -0.5, 1});
    return static_cast<float>(quadrant < 2 ? value : -value);
}

/// For a ratio from 0 to 1. Halving the angle twice makes the series short.
double arctangent(double ratio) {
    for (int halving = 0; halving < 2; ++halving) {
        ratio /= 1 + std::sqrt(1 + ratio * ratio);
    }
    return 4 * ratio * polynomial<7>(ratio * ratio, {1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1});
}

}  // namespace

float sin(float angle) {
    return sine(angle, 0);
}

float cos(float angle) {
    return sine(angle, 1);
}

float atan2(float y, float x) {
    const double across = std::abs(x);
    const double down = std::abs(y);
    const double acute = across == down  ? (across == 0 ? 0 : half_pi / 2)
                         : across > down ? arctangent(down / across)
                                         : half_pi - arctangent(across / down);
    return std::copysign(static_cast<float>(x < 0 ? 2 * half_pi - acute : acute), y);
}

}  // namespace pinwheel
