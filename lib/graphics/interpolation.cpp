#include "graphics/interpolation.hpp"
#include <cmath>
#include <pinwheel/core/trigonometry.hpp>

namespace pinwheel {
namespace {

/// The entity's T in the previous tick, or null if it must not be interpolated.
template <class T>
const T* find_previous(const Interpolator& interpolator, const InterpolationSource& source) {
    if (interpolator.blend >= 1) {
        return nullptr;
    }
    if (source.teleports != nullptr) {
        const auto* earlier = interpolator.previous.find<Teleports>(source.entity);
        if (source.teleports->count != (earlier != nullptr ? earlier->count : 0)) {
            return nullptr;
        }
    }
    return interpolator.previous.find<T>(source.entity);
}

/// Interpolates along the shorter path on an axis that repeats every `period`.
float lerp_wrapped(float from, float to, float blend, float period) {
    const float unwrapped = to - std::remainder(to - from, period) * (1 - blend);
    return unwrapped - period * std::floor(unwrapped / period);
}

}  // namespace

InterpolationSource find_interpolation_source(const Snapshot& world, Entity entity) {
    return {entity, world.find<Wraps>(entity), world.find<Teleports>(entity)};
}

Vec2 Interpolator::interpolate_position(const InterpolationSource& source, Vec2 latest) const {
    const auto* from = find_previous<Position>(*this, source);
    if (from == nullptr) {
        return latest;
    }
    const Vec2 linear = lerp(*from, latest, blend);
    if (source.wraps == nullptr) {
        return linear;
    }
    return {source.wraps->x ? lerp_wrapped(from->x, latest.x, blend, field_size.x) : linear.x,
            source.wraps->y ? lerp_wrapped(from->y, latest.y, blend, field_size.y) : linear.y};
}

float Interpolator::interpolate_heading(const InterpolationSource& source, float latest) const {
    const auto* from = find_previous<Heading>(*this, source);
    const float rotation = from != nullptr ? std::remainder(latest - from->angle, 2 * pi) : 0;
    return std::abs(rotation) < max_interpolated_rotation ? latest - rotation * (1 - blend) : latest;
}

}  // namespace pinwheel
