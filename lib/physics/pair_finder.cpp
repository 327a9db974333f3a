#include "physics/pair_finder.hpp"
#include <utility>

namespace pinwheel::detail {
namespace {

constexpr std::size_t max_group_count = 32;
constexpr std::size_t min_group_size = 32;

}  // namespace

void PairFinder::add_group(const CollisionFilter& filter) {
    groups_.push_back({filter, {}});
    if (!spare_members_.empty()) {
        groups_.back().members = std::move(spare_members_.back());
        spare_members_.pop_back();
    }
}

void PairFinder::remove_group(std::size_t index) {
    spare_members_.emplace_back(std::move(groups_[index].members)).clear();
    groups_.erase(groups_.begin() + static_cast<std::ptrdiff_t>(index));
}

bool PairFinder::assign_groups(std::span<const CollisionFilter> filters) {
    if (filters.size() < min_group_size ||
        std::ranges::all_of(filters, [](const CollisionFilter& filter) { return filter.accepts(filter); })) {
        return false;
    }
    while (!groups_.empty()) {
        remove_group(groups_.size() - 1);
    }
    add_group({});
    std::size_t group = 0;
    for (std::uint32_t index = 0; index < filters.size(); ++index) {
        const CollisionFilter& filter = filters[index];
        if (filter.accepts(filter)) {
            group = 0;
        } else if (group == 0 || groups_[group].filter != filter) {
            const auto found = std::ranges::find(groups_.begin() + 1, groups_.end(), filter, &Group::filter);
            group = static_cast<std::size_t>(found - groups_.begin()) % max_group_count;
            if (group == groups_.size()) {
                add_group(filter);
            }
        }
        groups_[group].members.push_back(index);
    }
    for (std::size_t index = groups_.size(); index-- > 1;) {
        if (const std::vector<std::uint32_t>& members = groups_[index].members; members.size() < min_group_size) {
            groups_[0].members.insert(groups_[0].members.end(), members.begin(), members.end());
            remove_group(index);
        }
    }
    for (const std::uint32_t member : groups_[0].members) {
        groups_[0].filter.include(filters[member]);
    }
    // The largest group comes last, where it needs no index.
    std::ranges::sort(groups_.begin() + 1, groups_.end(), {}, [](const Group& any) { return any.members.size(); });
    return groups_.size() > 1;
}

void PairFinder::query_group(const Group& group, std::span<const Aabb> boxes, const PairCallback& report) const {
    std::array<IdPair, 256> batch;
    std::size_t count = 0;
    for (const std::uint32_t member : group.members) {
        index_.query(boxes[member], [&](std::uint32_t other) {
            batch[count++] = {member, other};
            if (count == batch.size()) {
                report({batch.data(), std::exchange(count, 0)});
            }
        });
    }
    report({batch.data(), count});
}

void PairFinder::find_pairs(std::span<const Aabb> boxes, std::span<const CollisionFilter> filters,
                            const PairCallback& report) {
    if (boxes.size() < 2) {
        return;
    }
    if (!assign_groups(filters)) {
        index_.build(boxes);
        index_.find_pairs(report);
        return;
    }
    for (auto group = groups_.begin(); group != groups_.end(); ++group) {
        const auto is_accepted = [&](const Group& other) { return group->filter.accepts(other.filter); };
        if (std::none_of(group, groups_.end(), is_accepted)) {
            continue;
        }
        group_boxes_.clear();
        for (const std::uint32_t member : group->members) {
            group_boxes_.push_back(boxes[member]);
        }
        index_.build(group_boxes_, group->members);
        if (is_accepted(*group)) {
            index_.find_pairs(report);
        }
        index_.prepare_queries();
        for (auto other = group + 1; other != groups_.end(); ++other) {
            if (is_accepted(*other)) {
                query_group(*other, boxes, report);
            }
        }
    }
}

}  // namespace pinwheel::detail
