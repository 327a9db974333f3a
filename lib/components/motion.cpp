#include <cmath>
#include <pinwheel/components/motion.hpp>

namespace pinwheel {
namespace {

float wrapped(float value, float size) {
    if (size <= 0 || (value >= 0 && value < size)) {
        return value;
    }
    const float remainder = std::fmod(value, size);  // Exact, so the same on every machine.
    const float inside = remainder <= 0 ? remainder + size : remainder;
    return inside == size ? 0 : inside;  // A tiny negative remainder rounds up to the size.
}

float get_shortest_step(float step, float size) {
    return size > 0 && std::abs(step) > size / 2 ? std::remainder(step, size) : step;
}

}  // namespace

Vec2 wrapped(Vec2 point, const Field& field) {
    return {wrapped(point.x, field.width), wrapped(point.y, field.height)};
}

Vec2 wrapped_step(Vec2 from, Vec2 to, const Field& field) {
    return {get_shortest_step(to.x - from.x, field.width), get_shortest_step(to.y - from.y, field.height)};
}

}  // namespace pinwheel
