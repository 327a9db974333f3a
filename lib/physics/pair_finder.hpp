#pragma once

#include "physics/broad_phase.hpp"
#include "physics/collider_proxy.hpp"

namespace pinwheel::detail {

/// Finds the intersecting pairs in a list of boxes. Many boxes with one filter that rejects itself, such as bullets,
/// form a group, and are never tested against each other or against another group that they reject.
class PairFinder {
public:
    /// Reports pairs of indices into `boxes`, once each. It may report pairs whose `filters` reject each other.
    void find_pairs(std::span<const Aabb> boxes, std::span<const CollisionFilter> filters, const PairCallback& report);

private:
    struct Group {
        CollisionFilter filter;  // The union of the members' filters.
        std::vector<std::uint32_t> members;
    };

    /// Returns whether any box is in a group other than the first, which holds all that are left over.
    bool assign_groups(std::span<const CollisionFilter> filters);
    void add_group(const CollisionFilter& filter);
    void remove_group(std::size_t index);
    void query_group(const Group& group, std::span<const Aabb> boxes, const PairCallback& report) const;

    std::vector<Group> groups_;
    std::vector<std::vector<std::uint32_t>> spare_members_;  // Empty, and kept for their capacity.
    std::vector<Aabb> group_boxes_;
    BroadPhase index_;
};

}  // namespace pinwheel::detail
