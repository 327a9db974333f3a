#pragma once

// Spatial queries. They need no plug-in, and see the world as it is at the moment of the call. Lists of entities are in
// slot order, and an entity that wraps is found on both sides. Each throws `Error` if a collider is invalid.

#include <memory>
#include <pinwheel/components/collider_shapes.hpp>
#include <pinwheel/reflection/grid.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

/// The line segment that a cast follows, in pixels, and the colliders that it may hit.
struct Ray {
    Vec2 from{};
    Vec2 to{};
    Layers layers = all_layers;  ///< Only colliders on one of these layers are hit. Tiles have no layers.
    Entity ignore{};             ///< An entity that is never hit, usually the one that looks or shoots.
};

/// The first collider on a Ray.
struct RayHit {
    Entity entity{};
    Vec2 point{};
    Vec2 normal{};       ///< The unit normal of the surface that was hit.
    float distance = 0;  ///< In pixels from `Ray::from`.
};

/// What a cast may hit.
enum class CastTargets : std::uint8_t { entities, tiles, all };

/// The first collider or tile that a cast hits.
struct CastHit {
    Entity entity{};             ///< Null if a tile was hit.
    std::optional<Cell> tile{};  ///< Empty if an entity was hit. It is just off the map for a closed edge.
    Vec2 point{};                ///< On the surface that was hit.
    Vec2 normal{};               ///< The unit normal of that surface.
    float distance = 0;          ///< How far the ray or shape travelled, in pixels.
};

/// Returns the entities with a collider on `layers` that contains `point`.
std::vector<Entity> entities_at(const World& world, Vec2 point, Layers layers = all_layers);
/// Returns the entities with a collider on `layers` that overlaps `area`.
std::vector<Entity> entities_in(const World& world, const Rect& area, Layers layers = all_layers);
/// Returns the entities with a collider on `layers` that overlaps a circle.
std::vector<Entity> entities_near(const World& world, Vec2 centre, float radius, Layers layers = all_layers);
/// Returns the entities with a collider on `layers` that overlaps `shape` at `position`. The shape's own layers are
/// not used. Throws `Error` if the shape is invalid or `position` is not finite.
std::vector<Entity> find_entities(const World& world, const ConvexCollider& shape, Vec2 position,
                                  Layers layers = all_layers);

/// Returns the impassable or one-way tile of the TileMap whose shape contains `point`, if any.
std::optional<Cell> find_tile(const World& world, Vec2 point);
/// Returns the impassable and one-way tiles whose shapes overlap `area`, row by row.
std::vector<Cell> find_tiles(const World& world, const Rect& area);
/// Returns those that overlap `shape` at `position`. Throws `Error` as `find_entities` does.
std::vector<Cell> find_tiles(const World& world, const ConvexCollider& shape, Vec2 position);

/// Returns the first collider on `ray`. One that the ray starts inside is hit at distance 0, and a ray along an edge of
/// a box hits it. Throws `Error` if an end of the ray is not finite.
std::optional<RayHit> cast_ray(const World& world, const Ray& ray);
/// As above, and can hit tiles. A one-way tile is hit only from above.
std::optional<CastHit> cast_ray(const World& world, const Ray& ray, CastTargets targets);
/// Moves `shape` from `path.from` to `path.to`, and returns the first thing that it hits. Whatever it overlaps at the
/// start is hit at distance 0. Throws `Error` if the shape is invalid or an end of the path is not finite.
std::optional<CastHit> cast_shape(const World& world, const ConvexCollider& shape, const Ray& path,
                                  CastTargets targets = CastTargets::all);
/// As above, for an upright box or circle.
std::optional<CastHit> cast_shape(const World& world, const Collider& shape, const Ray& path,
                                  CastTargets targets = CastTargets::all);

/// An immutable copy of the colliders of a World or Snapshot. Any thread may query it, so it serves views and
/// `each_parallel`.
class ColliderIndex {
public:
    explicit ColliderIndex(const World& world);
    explicit ColliderIndex(const Snapshot& world);

    /// As `entities_at`.
    [[nodiscard]] std::vector<Entity> entities_at(Vec2 point, Layers layers = all_layers) const;
    /// As `entities_in`.
    [[nodiscard]] std::vector<Entity> entities_in(const Rect& area, Layers layers = all_layers) const;
    /// As `entities_near`.
    [[nodiscard]] std::vector<Entity> entities_near(Vec2 centre, float radius, Layers layers = all_layers) const;
    /// As `cast_ray`.
    [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray) const;

private:
    struct Impl;
    std::shared_ptr<const Impl> impl_;
};

}  // namespace pinwheel
