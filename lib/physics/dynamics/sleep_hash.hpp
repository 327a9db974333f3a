#pragma once

#include <pinwheel/state/world.hpp>
#include "physics/collision_world.hpp"
#include "physics/tile_edges.hpp"

namespace pinwheel::detail {

/// A sleeping body depends on the immovable shapes within this many pixels of its own.
inline constexpr float sleep_dependency_margin = 1;

/// Computes `Asleep::state_hash`: a hash of everything that must stay the same for a body or a joint to stay at rest,
/// apart from the other members of its island.
class SleepHasher {
public:
    /// `collision` must be up to date.
    std::uint64_t compute_hash(const World& world, CollisionWorld& collision, Entity entity);

    /// Returns the slots of the other entities that the last hash depends on.
    [[nodiscard]] std::span<const std::uint32_t> get_dependencies() const { return dependencies_; }

private:
    std::uint64_t hash_surroundings(const World& world, CollisionWorld& collision, ProxyId id);

    std::vector<std::uint32_t> dependencies_;
    std::vector<ProxyId> proxies_;
    std::vector<TileEdge> tile_edges_;
};

/// Returns a hash of the resources that `Asleep::state_hash` depends on.
std::uint64_t hash_physics_resources(const World& world);

}  // namespace pinwheel::detail
