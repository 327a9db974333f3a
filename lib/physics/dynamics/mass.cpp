#include "physics/dynamics/mass.hpp"
#include <cmath>

namespace pinwheel::detail {

void AreaMoments::add_region(float area, Vec2 centroid, float central_moment) {
    const double x = centroid.x;
    const double y = centroid.y;
    area_ += area;
    moment_x_ += area * x;
    moment_y_ += area * y;
    second_moment_ += central_moment + area * (x * x + y * y);
}

// The rounding of a polygon or capsule is a rectangle on each edge and a circular sector at each vertex.
void AreaMoments::add_rounding(const ConvexShape& shape) {
    const float radius = shape.radius;
    for (int i = 0; i < shape.vertex_count; ++i) {
        const int next = i + 1 < shape.vertex_count ? i + 1 : 0;
        const Vec2 normal = shape.normals[i];
        const Vec2 next_normal = shape.normals[next];
        const float edge_length = length(shape.vertices[next] - shape.vertices[i]);
        add_region(edge_length * radius, (shape.vertices[i] + shape.vertices[next] + normal * radius) / 2,
                   edge_length * radius * (edge_length * edge_length + radius * radius) / 12);

        const float angle =
            shape.vertex_count == 2 ? pi : atan2(std::abs(cross(normal, next_normal)), dot(normal, next_normal));
        if (const float area = angle * radius * radius / 2; area > 0) {
            const Vec2 chord = next_normal - normal;
            const Vec2 centroid = Vec2{chord.y, -chord.x} * (2 * radius / (3 * angle));
            add_region(area, shape.vertices[next] + centroid, area * (radius * radius / 2 - dot(centroid, centroid)));
        }
    }
}

void AreaMoments::add_shape(const ConvexShape& shape) {
    if (shape.vertex_count == 1) {
        const float area = pi * shape.radius * shape.radius;
        return add_region(area, shape.vertices[0], area * shape.radius * shape.radius / 2);
    }
    for (int i = 2; i < shape.vertex_count; ++i) {
        const Vec2 first = shape.vertices[i - 1] - shape.vertices[0];
        const Vec2 second = shape.vertices[i] - shape.vertices[0];
        const float area = cross(first, second) / 2;
        add_region(area, (shape.vertices[0] + shape.vertices[i - 1] + shape.vertices[i]) * (1.0F / 3),
                   area * (dot(first, first) + dot(second, second) - dot(first, second)) * (1.0F / 18));
    }
    if (shape.radius > 0) {
        add_rounding(shape);
    }
}

MassProperties AreaMoments::get_mass_properties(float density) const {
    if (area_ <= 0) {
        return {.mass = density, .inertia = density};
    }
    const double inverse_area = 1 / area_;
    const double x = moment_x_ * inverse_area;
    const double y = moment_y_ * inverse_area;
    // Rounding errors must not move the centre of a symmetric body.
    const bool is_centred = x * x + y * y < 1e-10 * area_;
    return {.mass = static_cast<float>(density * area_),
            .inertia = static_cast<float>(density * (second_moment_ - area_ * (x * x + y * y))),
            .centre = is_centred ? Vec2{} : Vec2{static_cast<float>(x), static_cast<float>(y)}};
}

}  // namespace pinwheel::detail
