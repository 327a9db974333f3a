#pragma once

#include "physics/convex_shape.hpp"

namespace pinwheel::detail {

/// Shapes that are closer than this many pixels get a contact constraint, even if they are not approaching.
inline constexpr float contact_margin = 0.5F;
/// Polygons whose faces overlap by less than this many pixels pass each other, so a box slides over the seam between
/// two others.
inline constexpr float min_face_overlap = 0.25F;
/// The reference face changes from one shape to the other only for a gain of this many pixels.
inline constexpr float reference_face_hysteresis = 0.02F;

/// A ConvexShape in world orientation, relative to a nearby origin, laid out for four-lane separating-axis tests.
struct OrientedShape {
    using Lanes = float __attribute__((vector_size(4 * sizeof(float))));

    /// Four vertices, with the normals of the edges that start at them. Unused lanes repeat the last vertex.
    struct EdgeGroup {
        Lanes x, y, normal_x, normal_y;
    };

    /// `transform` maps `shape` to coordinates relative to `origin`.
    void assign(const ConvexShape& shape, const Transform& transform, Vec2 shape_origin);

    [[nodiscard]] Vec2 get_vertex(int index) const {
        return {groups[index >> 2].x[index & 3], groups[index >> 2].y[index & 3]};
    }
    [[nodiscard]] Vec2 get_normal(int index) const {
        return {groups[index >> 2].normal_x[index & 3], groups[index >> 2].normal_y[index & 3]};
    }
    [[nodiscard]] int get_next_index(int index) const { return index + 1 < vertex_count ? index + 1 : 0; }
    /// Returns the mean of the vertices.
    [[nodiscard]] Vec2 get_centre() const;

    Vec2 origin;
    float radius = 0;
    std::uint8_t vertex_count = 0;
    /// A chain segment keeps its previous and next ghost vertices in vertices 4 and 5.
    bool is_chain_segment = false;
    std::array<EdgeGroup, max_polygon_vertices / 4> groups{};
};

/// Where two shapes touch, or would touch if they moved towards each other along the normal.
struct Manifold {
    struct Point {
        Vec2 anchor_a;  ///< On the surface of a, relative to its origin.
        Vec2 anchor_b;
        float separation = 0;  ///< Negative where the shapes overlap.
    };

    Vec2 normal;         ///< The unit vector from a to b.
    float distance = 0;  ///< The gap between the shapes along the normal.
    int point_count = 0;
    std::array<Point, 2> points{};  ///< In ascending order of their cross product with the normal.
};

/// Computes the manifold of two shapes that come within `margin` pixels of each other while a moves by `translation`
/// relative to b, and otherwise returns false. Its normal and anchors are those at the time of impact, and its
/// separations are those before the move. A chain segment b collides only from its front, and not at inner vertices.
bool compute_manifold(const OrientedShape& a, const OrientedShape& b, Vec2 translation, float margin,
                      Manifold& manifold);

}  // namespace pinwheel::detail
