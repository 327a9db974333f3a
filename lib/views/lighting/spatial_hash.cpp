#include "views/lighting/spatial_hash.hpp"
#include <algorithm>
#include <cmath>

namespace pinwheel {
namespace {

constexpr float hash_cell_size = 256;
/// An entity that covers more cells is stored under `oversized_cell_key`, which every query reads.
constexpr std::int64_t max_cells_per_entity = 256;
constexpr std::uint64_t oversized_cell_key = std::uint64_t{1} << 63;

struct HashCellRange {
    explicit HashCellRange(const detail::Aabb& bounds)
        : left{to_index(bounds.min.x)},
          top{to_index(bounds.min.y)},
          right{to_index(bounds.max.x)},
          bottom{to_index(bounds.max.y)} {}

    /// The result is positive and below 2^30.
    static std::int64_t to_index(float coordinate) {
        return static_cast<std::int64_t>(std::clamp(std::floor(coordinate / hash_cell_size), -1e8F, 1e8F)) + (1 << 29);
    }

    [[nodiscard]] std::int64_t get_cell_count() const { return (right - left + 1) * (bottom - top + 1); }

    template <class F>
    void for_each_key(F visit) const {
        for (std::int64_t y = top; y <= bottom; ++y) {
            for (std::int64_t x = left; x <= right; ++x) {
                visit(static_cast<std::uint64_t>(y << 32 | x));
            }
        }
    }

    template <class F>
    void for_each_storage_key(F visit) const {
        if (get_cell_count() > max_cells_per_entity) {
            visit(oversized_cell_key);
        } else {
            for_each_key(visit);
        }
    }

    friend bool operator==(const HashCellRange&, const HashCellRange&) = default;

    std::int64_t left;
    std::int64_t top;
    std::int64_t right;
    std::int64_t bottom;
};

}  // namespace

void SpatialHash::insert(Entity entity, const detail::Aabb& bounds) {
    const HashCellRange range{bounds};
    if (const auto old = entries_.find(entity.slot);
        old == entries_.end() || HashCellRange{old->second.bounds} != range) {
        erase_slot(entity.slot);
        range.for_each_storage_key([&](std::uint64_t key) { cells_[key].push_back(entity.slot); });
    }
    entries_[entity.slot] = {entity, bounds};
}

bool SpatialHash::erase(Entity entity) {
    const auto entry = entries_.find(entity.slot);
    const bool is_present = entry != entries_.end() && entry->second.entity == entity;
    if (is_present) {
        erase_slot(entity.slot);
    }
    return is_present;
}

void SpatialHash::erase_slot(std::uint32_t slot) {
    if (const auto entry = entries_.find(slot); entry != entries_.end()) {
        HashCellRange{entry->second.bounds}.for_each_storage_key([&](std::uint64_t key) {
            std::vector<std::uint32_t>& slots = cells_[key];
            std::erase(slots, slot);
            if (slots.empty()) {
                cells_.erase(key);
            }
        });
        entries_.erase(entry);
    }
}

std::vector<Entity> SpatialHash::find_entities(const detail::Aabb& area) const {
    std::vector<Entity> entities;
    const auto test_entry = [&](const Entry& entry) {
        if (entry.bounds.intersects(area)) {
            entities.push_back(entry.entity);
        }
    };
    const auto test_cell = [&](std::uint64_t key) {
        if (const auto cell = cells_.find(key); cell != cells_.end()) {
            for (const std::uint32_t slot : cell->second) {
                test_entry(entries_.at(slot));
            }
        }
    };
    if (const HashCellRange range{area}; range.get_cell_count() < std::ssize(entries_)) {
        range.for_each_key(test_cell);
        test_cell(oversized_cell_key);
    } else {
        for (const auto& [slot, entry] : entries_) {
            test_entry(entry);
        }
    }
    std::ranges::sort(entities, {}, &Entity::slot);
    entities.erase(std::ranges::unique(entities).begin(), entities.end());
    return entities;
}

}  // namespace pinwheel
