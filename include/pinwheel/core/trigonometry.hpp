#pragma once

#include <pinwheel/core/floating_point.hpp>

// The standard library's versions of these differ between machines in the last bit. These do not.
namespace pinwheel {

/// Half a turn, in radians.
inline constexpr float pi = 3.14159265358979323846F;

/// The sine of an angle in radians.
float sin(float angle);
/// The cosine of an angle in radians.
float cos(float angle);
/// The angle of the vector (x, y), from -pi to pi.
float atan2(float y, float x);

}  // namespace pinwheel
