#pragma once

#include <array>
#include <optional>
#include <pinwheel/components/collider_shapes.hpp>
#include <span>
#include <string>
#include "physics/aabb.hpp"

namespace pinwheel::detail {

/// Returns the z component of the cross product.
constexpr float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// A rotation followed by a translation.
struct Transform {
    Vec2 position{};
    Vec2 rotation{1, 0};  ///< The cosine and the sine of the angle.

    [[nodiscard]] constexpr Vec2 rotate(Vec2 vector) const {
        return {vector.x * rotation.x - vector.y * rotation.y, vector.x * rotation.y + vector.y * rotation.x};
    }
    [[nodiscard]] constexpr Vec2 rotate_inverse(Vec2 vector) const {
        return {vector.x * rotation.x + vector.y * rotation.y, vector.y * rotation.x - vector.x * rotation.y};
    }
    [[nodiscard]] constexpr Vec2 apply(Vec2 point) const { return rotate(point) + position; }
    [[nodiscard]] constexpr Vec2 apply_inverse(Vec2 point) const { return rotate_inverse(point - position); }
};

/// All points within `radius` of the convex hull of `vertices`: a circle (1 vertex), a capsule or a chain segment (2),
/// or a polygon. Consecutive edges have a positive cross product, which is clockwise on screen.
struct ConvexShape {
    std::array<Vec2, max_polygon_vertices> vertices{};
    /// `normals[i]` is the outward unit normal (edge.y, -edge.x) of the edge from vertex i to the next.
    /// A shape with 2 vertices has two opposite normals, and a circle has none.
    std::array<Vec2, max_polygon_vertices> normals{};
    int vertex_count = 0;
    float radius = 0;
    /// A chain segment has 2 vertices and no radius, and collides only on the side of `normals[0]`.
    bool is_chain_segment = false;
    /// The chain's vertices before `vertices[0]` and after `vertices[1]`. At an open end the ghost vertex is the
    /// segment's other vertex, so the chain folds back and the end is a fully exposed convex corner.
    Vec2 previous_ghost{};
    Vec2 next_ghost{};
};

/// Returns why `vertices` and `radius` are not a valid convex shape, or null if they are.
const char* find_shape_defect(std::span<const Vec2> vertices, float radius);
/// Formats `vertices` for an error message.
std::string format_vertices(std::span<const Vec2> vertices);
/// Returns the shape of valid `vertices`, which may be in either winding order.
ConvexShape make_convex_shape(std::span<const Vec2> vertices, float radius);
/// Returns the box or the circle of `collider`, with its offset applied. Its size may be 0.
ConvexShape make_convex_shape(const Collider& collider);
/// Returns the segment from `start` to `end`, which must differ.
ConvexShape make_chain_segment(Vec2 previous_ghost, Vec2 start, Vec2 end, Vec2 next_ghost);

ConvexShape transform_shape(const ConvexShape& shape, const Transform& transform);
Aabb compute_aabb(const ConvexShape& shape, const Transform& transform = {});

/// The signed distance between two shapes.
struct Separation {
    float distance = 0;  ///< Negative if they overlap: it is then minus the penetration depth.
    Vec2 normal{};       ///< The unit vector along which the first shape moves away from the second.
    Vec2 point{};        ///< The middle of the closest feature, on the surface of the second shape.
};

/// Where one shape meets another.
struct Contact {
    Vec2 normal{};  ///< The unit vector along which the first shape moves away from the second.
    float depth = 0;
    float time = 0;  ///< The time of impact, as a fraction of the translation.
};

/// Returns the exact signed distance between two shapes in one coordinate frame. Chain segments count as two-sided.
Separation compute_separation(const ConvexShape& a, const ConvexShape& b);
/// Returns the first contact of `a`, which starts outside `b`, while it moves by `translation`.
/// A chain segment `b` is hit only from its front.
std::optional<Contact> sweep_shape(const ConvexShape& a, Vec2 translation, const ConvexShape& b);
/// Returns the middle of the region in which two shapes meet along `normal`, on the surface of `b`.
Vec2 compute_contact_point(const ConvexShape& a, const ConvexShape& b, Vec2 normal);

}  // namespace pinwheel::detail
