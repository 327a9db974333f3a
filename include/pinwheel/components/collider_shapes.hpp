#pragma once

// Collision shapes that rotate with an entity's Heading. Coordinates are in pixels, relative to its Position.

#include <pinwheel/components/collider.hpp>

namespace pinwheel {

/// The most vertices that a ConvexCollider or a TileShape may have.
inline constexpr int max_polygon_vertices = 8;

/// All points within `radius` of a point (a circle), a line segment (a capsule) or a convex polygon.
/// A concave, self-intersecting, degenerate or non-finite shape throws `Error` at the next tick or query.
struct ConvexCollider {
    std::vector<Vec2> vertices{};  ///< 1 to `max_polygon_vertices`, in either winding order.
    float radius = 0;              ///< Must be positive if there are fewer than 3 vertices.
    Layers layers = 1;             ///< The layers that it is on.
    Layers hits = all_layers;      ///< Two colliders interact only if each hits a layer that the other is on.
    bool is_sensor = false;        ///< Reports overlaps, but has no mass and blocks nothing.

    /// Returns a box of `size` around `centre`, rotated by `angle` radians.
    static ConvexCollider box(Vec2 size, Vec2 centre = {}, float angle = 0);
    /// Returns a circle around `centre`.
    static ConvexCollider circle(float circle_radius, Vec2 centre = {});
    /// Returns a capsule whose two semicircles have their centres at `start` and `end`.
    static ConvexCollider capsule(Vec2 start, Vec2 end, float capsule_radius);
    /// Returns a convex polygon, expanded on every side by `corner_radius`.
    static ConvexCollider polygon(std::vector<Vec2> polygon_vertices, float corner_radius = 0);

    /// Returns a copy with `layers` set.
    [[nodiscard]] ConvexCollider on(Layers own_layers) const;
    /// Returns a copy with `hits` set.
    [[nodiscard]] ConvexCollider against(Layers other_layers) const;
    /// Returns a copy with `is_sensor` set.
    [[nodiscard]] ConvexCollider as_sensor() const;
};
PINWHEEL_DESCRIBE_BUILTIN(ConvexCollider, vertices, radius, layers, hits, is_sensor)

/// Several convex parts that form one shape, which may be concave.
struct CompoundCollider {
    CompoundCollider() = default;
    CompoundCollider(std::initializer_list<ConvexCollider> colliders) : parts{colliders} {}

    std::vector<ConvexCollider> parts;
};
PINWHEEL_DESCRIBE_BUILTIN(CompoundCollider, parts)

/// Connected one-sided line segments, for terrain. Nothing catches on the vertices between them.
/// A segment that runs from left to right blocks from above, so a loop that runs clockwise on screen blocks from
/// outside. Too few points, two equal consecutive points or a non-finite one throws `Error` at the next tick or query.
struct ChainCollider {
    std::vector<Vec2> points{};  ///< At least 2, or 3 for a loop.
    bool is_loop = false;        ///< Adds a segment from the last point to the first.
    Layers layers = 1;
    Layers hits = all_layers;
};
PINWHEEL_DESCRIBE_BUILTIN(ChainCollider, points, is_loop, layers, hits)

/// Makes an entity's Collider and MoreColliders rotate with its Heading. Those of a RigidBody always do.
struct RotatesCollider {};
PINWHEEL_DESCRIBE_BUILTIN(RotatesCollider)

/// Makes an entity's colliders sensors, which report overlaps but have no mass and block nothing, even on a Solid or
/// a RigidBody.
struct Sensor {
    Layers layers = all_layers;  ///< Only the colliders that are on any of these layers are sensors.
};
PINWHEEL_DESCRIBE_BUILTIN(Sensor, layers)

}  // namespace pinwheel
