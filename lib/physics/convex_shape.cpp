#include "physics/convex_shape.hpp"
#include <cmath>
#include "core/format.hpp"

namespace pinwheel::detail {
namespace {

/// Returns twice the signed area of a triangle. Doubles keep it from overflowing.
double compute_double_area(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

double compute_double_area(std::span<const Vec2> vertices) {
    double area = 0;
    for (std::size_t index = 2; index < vertices.size(); ++index) {
        area += compute_double_area(vertices[0], vertices[index - 1], vertices[index]);
    }
    return area;
}

const char* find_polygon_defect(std::span<const Vec2> vertices) {
    double extent = 0;
    for (const Vec2 vertex : vertices) {
        extent =
            std::max({extent, std::abs(double{vertex.x} - vertices[0].x), std::abs(double{vertex.y} - vertices[0].y)});
    }
    // The tolerance accepts a vertex in the middle of an edge, whichever way it was rounded.
    const double tolerance = 1e-6 * extent * extent;
    bool has_positive_area = false;
    bool has_negative_area = false;
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        for (const Vec2 vertex : vertices) {
            const double area = compute_double_area(vertices[index], vertices[(index + 1) % vertices.size()], vertex);
            has_positive_area |= area > tolerance;
            has_negative_area |= area < -tolerance;
        }
    }
    if (has_positive_area && has_negative_area) {
        return "the polygon is concave or intersects itself";
    }
    return has_positive_area || has_negative_area ? nullptr : "the vertices are collinear, so the polygon has no area";
}

void compute_normals(ConvexShape& shape) {
    for (int index = 0; index < shape.vertex_count && shape.vertex_count > 1; ++index) {
        const Vec2 edge = shape.vertices[(index + 1) % shape.vertex_count] - shape.vertices[index];
        shape.normals[index] = normalized({edge.y, -edge.x});
    }
}

}  // namespace

const char* find_shape_defect(std::span<const Vec2> vertices, float radius) {
    static_assert(max_polygon_vertices == 8);
    if (vertices.empty() || vertices.size() > max_polygon_vertices) {
        return "the vertex count must be from 1 to 8";
    }
    if (!std::isfinite(radius) || radius < 0) {
        return "the radius must be finite and not negative";
    }
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        if (!std::isfinite(vertices[index].x) || !std::isfinite(vertices[index].y)) {
            return "a vertex is not finite";
        }
        if (std::ranges::count(vertices.first(index), vertices[index]) != 0) {
            return "two vertices are equal";
        }
    }
    if (vertices.size() < 3) {
        return radius > 0 ? nullptr : "a shape with fewer than 3 vertices needs a positive radius";
    }
    return find_polygon_defect(vertices);
}

std::string format_vertices(std::span<const Vec2> vertices) {
    std::string text;
    for (const Vec2 vertex : vertices.first(std::min<std::size_t>(vertices.size(), max_polygon_vertices))) {
        text += format_text("{}({}, {})", text.empty() ? "" : ", ", vertex.x, vertex.y);
    }
    return vertices.size() > max_polygon_vertices ? format_text("[{}, ... {} in all]", text, vertices.size())
                                                  : format_text("[{}]", text);
}

ConvexShape make_convex_shape(std::span<const Vec2> vertices, float radius) {
    ConvexShape shape{.vertex_count = static_cast<int>(vertices.size()), .radius = radius};
    if (compute_double_area(vertices) < 0) {
        std::ranges::reverse_copy(vertices, shape.vertices.begin());
    } else {
        std::ranges::copy(vertices, shape.vertices.begin());
    }
    compute_normals(shape);
    return shape;
}

ConvexShape make_convex_shape(const Collider& collider) {
    if (collider.round) {
        return {.vertices = {collider.offset}, .vertex_count = 1, .radius = collider.size.x / 2};
    }
    const Vec2 min = collider.offset - collider.size / 2;
    const Vec2 max = collider.offset + collider.size / 2;
    return {.vertices = {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}},
            .normals = {Vec2{0, -1}, Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}},
            .vertex_count = 4};
}

ConvexShape make_chain_segment(Vec2 previous_ghost, Vec2 start, Vec2 end, Vec2 next_ghost) {
    ConvexShape shape{.vertices = {start, end},
                      .vertex_count = 2,
                      .is_chain_segment = true,
                      .previous_ghost = previous_ghost,
                      .next_ghost = next_ghost};
    compute_normals(shape);
    return shape;
}

ConvexShape transform_shape(const ConvexShape& shape, const Transform& transform) {
    ConvexShape result = shape;
    for (int index = 0; index < shape.vertex_count; ++index) {
        result.vertices[index] = transform.apply(shape.vertices[index]);
        result.normals[index] = transform.rotate(shape.normals[index]);
    }
    if (shape.is_chain_segment) {
        result.previous_ghost = transform.apply(shape.previous_ghost);
        result.next_ghost = transform.apply(shape.next_ghost);
    }
    return result;
}

Aabb compute_aabb(const ConvexShape& shape, const Transform& transform) {
    const Vec2 first = transform.rotate(shape.vertices[0]);
    Aabb bounds{first, first};
    for (int index = 1; index < shape.vertex_count; ++index) {
        const Vec2 vertex = transform.rotate(shape.vertices[index]);
        bounds = bounds.merge({vertex, vertex});
    }
    return bounds.expand(shape.radius).translate(transform.position);
}

}  // namespace pinwheel::detail
