#include "physics/dynamics/step_state.hpp"
#include <cmath>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel::detail {

StepShape& StepState::add_shape(Entity entity, std::uint32_t shape_index, const ConvexShape& shape,
                                const Transform& transform, Vec2 origin) {
    if (shapes.size() >= geometries.size()) {
        geometries.resize(shapes.size() + 1);
    }
    geometries[shapes.size()].assign(shape, transform, origin);
    StepShape& added = shapes.emplace_back();
    added.entity = entity;
    added.origin = origin;
    added.shape_index = shape_index;
    added.is_quadrilateral = shape.vertex_count == 4 && shape.radius == 0;
    return added;
}

void throw_invalid_field(Entity entity, const char* field, float value, const char* expected) {
    const std::string message = format_text("{} is {}, but must be {}", field, value, expected);
    throw Error{entity ? format_text("entity {}: {}", to_string(entity), message) : message};
}

float wrap_angle(float angle) {
    return std::abs(angle) <= pi ? angle : std::remainder(angle, 2 * pi);
}

}  // namespace pinwheel::detail
