#pragma once

#include <cmath>
#include <pinwheel/components/transform.hpp>
#include "physics/aabb.hpp"

namespace pinwheel::detail {

/// Returns the distance after which a position repeats on each axis. It is 0 on an axis that does not wrap, and
/// functions that take a period leave such an axis unchanged.
constexpr Field get_wrap_period(const Wraps* wraps, const Field& field) {
    return {wraps != nullptr && wraps->x ? field.width : 0, wraps != nullptr && wraps->y ? field.height : 0};
}

/// Returns the period of an entity of a World or Snapshot.
template <class Source>
Field get_wrap_period(const Source& world, Entity entity) {
    const Wraps* wraps = world.template find<const Wraps>(entity);
    return wraps != nullptr ? get_wrap_period(wraps, world.field()) : Field{};
}

/// Calls `visit(offset)` for each offset at which `bounds` appears on a wrapping field. The first offset is the one
/// that puts the centre inside the field.
template <class F>
void for_each_wrap_offset(const Aabb& bounds, const Field& period, F visit) {
    const auto for_each_axis_offset = [](float min, float max, float size, auto visit_axis) {
        if (size <= 0 || (min >= 0 && max <= size)) {
            visit_axis(0.0F);
            return;
        }
        const float offset = -std::floor((min + max) / 2 / size) * size;
        visit_axis(offset);
        if (min + offset < 0) {
            visit_axis(offset + size);
        }
        if (max + offset > size) {
            visit_axis(offset - size);
        }
    };
    for_each_axis_offset(bounds.min.x, bounds.max.x, period.width, [&](float x) {
        for_each_axis_offset(bounds.min.y, bounds.max.y, period.height, [&](float y) { visit(Vec2{x, y}); });
    });
}

}  // namespace pinwheel::detail
