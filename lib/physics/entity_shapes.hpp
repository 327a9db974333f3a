#pragma once

#include <pinwheel/core/entity.hpp>
#include "physics/convex_shape.hpp"

namespace pinwheel {
class World;
class Snapshot;
}  // namespace pinwheel

namespace pinwheel::detail {

/// The components that hold shapes, in the order of their shape indices.
enum class ShapeSource : std::uint8_t { collider, more_colliders, convex, compound, chain };
inline constexpr int shape_source_shift = 28;

constexpr ShapeSource get_shape_source(std::uint32_t shape_index) {
    return static_cast<ShapeSource>(shape_index >> shape_source_shift);
}

/// One shape of an entity, in the entity's coordinate frame.
struct EntityShape {
    ConvexShape shape;
    /// Identifies the shape within its entity: the component in the top 4 bits, and the index in that component's list
    /// below them. Adding or removing another component does not change it.
    std::uint32_t shape_index = 0;
    Layers layers = 0;
    Layers hits = 0;
    bool is_sensor = false;              ///< By its own flag, or by the entity's Sensor.
    const Collider* collider = nullptr;  ///< The Collider that it was made from, if any.
};

/// Replaces `shapes` with those of the entity's Collider, MoreColliders, ConvexCollider, CompoundCollider and
/// ChainCollider, in order of `shape_index`. Throws `Error` for an invalid convex shape or chain.
void collect_entity_shapes(const World& world, Entity entity, std::vector<EntityShape>& shapes);
void collect_entity_shapes(const Snapshot& world, Entity entity, std::vector<EntityShape>& shapes);

/// Throws the `Error` for an entity that has a collider with invalid bounds, and names the components that caused it.
[[noreturn]] void throw_invalid_collider(const World& world, Entity entity);
[[noreturn]] void throw_invalid_collider(const Snapshot& world, Entity entity);

}  // namespace pinwheel::detail
