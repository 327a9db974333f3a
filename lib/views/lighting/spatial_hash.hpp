#pragma once

#include <pinwheel/core/entity.hpp>
#include <unordered_map>
#include <vector>
#include "physics/aabb.hpp"

namespace pinwheel {

/// Finds entities by their bounds, with a uniform grid of unlimited extent. It holds one entity for each slot.
class SpatialHash {
public:
    /// Inserts `entity`, or moves it to `bounds`, which must be valid.
    void insert(Entity entity, const detail::Aabb& bounds);
    /// Removes `entity`, and returns whether it was present.
    bool erase(Entity entity);
    /// Returns the entities whose bounds intersect `area`, in slot order.
    [[nodiscard]] std::vector<Entity> find_entities(const detail::Aabb& area) const;

private:
    struct Entry {
        Entity entity;
        detail::Aabb bounds;
    };

    void erase_slot(std::uint32_t slot);

    std::unordered_map<std::uint32_t, Entry> entries_;                     // By slot.
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> cells_;  // The slots in each cell that has any.
};

}  // namespace pinwheel
