#pragma once

#include <pinwheel/physics/contact_events.hpp>
#include "physics/collision_world.hpp"
#include "physics/radix_sort.hpp"
#include "physics/sweep_segments.hpp"

namespace pinwheel::detail {

/// Finds the pairs of entities that collide. It keeps the contacts between entities that have not changed since its
/// last call, and searches only for those of the rest. Both public functions throw `Error` beyond `max_contact_count`.
class ContactFinder {
public:
    explicit ContactFinder(ChangeReader reader) : reader_{reader} {}

    /// Returns the pairs that overlap now, in slot order.
    std::span<const Collided> find_overlaps(const World& world);
    /// Stops movers at solids, and returns the pairs that met in this tick, the earliest first.
    std::span<const Collided> step(World& world);

private:
    /// A shape of a swept entity at the start of one segment of its path.
    struct SweptShape {
        ColliderProxy proxy;
        std::uint32_t segment_index = 0;
    };

    void update_contacts(const World& world, CollisionWorld& collision_world);
    void collect_candidates(const World& world, ProxySet& proxies, const SlotSet& changed_slots);
    void add_candidate(const ColliderProxy& proxy, const Aabb& bounds);
    /// Returns bounds that find the same contacts among the candidates, and fewer other pairs, than `bounds_`.
    std::span<const Aabb> compute_relative_bounds(const ProxySet& proxies);
    void test_pair(const ProxySet& proxies, const ColliderProxy& a, std::uint32_t a_segment, const ColliderProxy& b,
                   std::uint32_t b_segment);
    void reduce_contacts();

    ChangeReader reader_;
    std::vector<SweepSegment> segments_;  // The first is stationary, for shapes that have no path.
    SlotSet swept_slots_;
    std::vector<Collided> contacts_;  // One for each pair, in slot order.
    std::vector<Collided> found_;
    std::vector<Collided> sorted_;

    // The candidates are the first `stationary_count_` of `changed_ids_`, and then `swept_shapes_`.
    std::vector<ProxyId> changed_ids_;
    std::size_t stationary_count_ = 0;
    std::vector<SweptShape> swept_shapes_;
    std::vector<Aabb> bounds_;
    std::vector<Aabb> relative_bounds_;
    std::vector<CollisionFilter> filters_;
    PairFinder pair_finder_;
    std::vector<SortEntry> order_;
    std::vector<SortEntry> sort_buffer_;
};

/// The two instances that a world's scratch storage holds.
struct ContactFinders {
    ContactFinder contacts{ChangeReader::contacts};
    ContactFinder overlaps{ChangeReader::overlaps};
};

}  // namespace pinwheel::detail
