#include <cmath>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/core/vec2.hpp>

namespace pinwheel {

float length(Vec2 vector) {
    return std::sqrt(dot(vector, vector));
}

Vec2 normalized(Vec2 vector) {
    const float size = length(vector);
    return size > 0 ? vector / size : Vec2{};
}

Vec2 direction(float angle) {
    return {cos(angle), sin(angle)};
}

float angle_of(Vec2 vector) {
    return atan2(vector.y, vector.x);
}

Vec2 rotated(Vec2 vector, float angle) {
    const Vec2 turn = direction(angle);
    return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

}  // namespace pinwheel
