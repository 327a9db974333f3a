#include "model/timeline.hpp"
#include "state/memory_usage.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t recent_snapshots = 2 * std::size_t{ticks_per_second};

}  // namespace

Timeline::Timeline(const Snapshot& start, std::size_t budget) : budget_{budget} {
    snapshots_.emplace(start.tick(), SnapshotRecord{start});
}

Timeline::Entry& Timeline::at(TickNumber tick) {
    while (last() < tick) {
        entries_.emplace_back();
    }
    return entries_.at(static_cast<std::size_t>(tick - first() - 1));
}

const Snapshot& Timeline::nearest(TickNumber tick) const {
    return std::prev(snapshots_.upper_bound(std::max(tick, first())))->second.snapshot;
}

std::size_t Timeline::bytes() const {
    return snapshot_bytes_ + entries_.size() * (sizeof(Entry) + sizeof(Value));
}

void Timeline::keep(const Snapshot& snapshot) {
    if (snapshots_.contains(snapshot.tick())) {
        return;
    }
    if (spare_node_) {
        spare_node_.key() = snapshot.tick();
        spare_node_.mapped() = SnapshotRecord{snapshot};
    }
    const auto record = spare_node_
                            ? snapshots_.insert(snapshots_.end(), std::move(spare_node_))
                            : snapshots_.emplace_hint(snapshots_.end(), snapshot.tick(), SnapshotRecord{snapshot});
    update_byte_count(record);
    update_byte_count(std::next(record));
    if (!is_keyframe(record->first)) {
        recent_.push_back(record->first);
    }
}

void Timeline::update_byte_count(Snapshots::iterator record) {
    if (record != snapshots_.end() && budget_ != 0) {
        snapshot_bytes_ -= record->second.bytes;
        record->second.bytes = record == snapshots_.begin()
                                   ? 0
                                   : count_unshared_bytes(record->second.snapshot, std::prev(record)->second.snapshot);
        snapshot_bytes_ += record->second.bytes;
    }
}

void Timeline::drop(Snapshots::iterator record) {
    snapshot_bytes_ -= record->second.bytes;
    spare_node_ = snapshots_.extract(record++);
    spare_node_.mapped() = SnapshotRecord{};
    update_byte_count(record);
}

void Timeline::invalidate_after(TickNumber tick) {
    if (snapshots_.rbegin()->first > tick) {
        while (snapshots_.rbegin()->first > tick) {
            drop(std::prev(snapshots_.end()));
        }
        std::erase_if(recent_, [&](TickNumber recent) { return recent > tick; });
    }
}

void Timeline::erase_after(TickNumber tick) {
    invalidate_after(tick);
    while (last() > tick) {
        entries_.pop_back();
    }
}

void Timeline::evict_snapshots(TickNumber first_needed_tick) {
    // A snapshot between key frames only saves time, so those go first. After a seek back, the ones that are
    // ahead of everything made since are among them.
    while (!recent_.empty() && (recent_.size() > recent_snapshots || bytes() > budget_) &&
           (recent_.front() < first_needed_tick || recent_.front() > recent_.back())) {
        const auto record = snapshots_.find(recent_.front());
        recent_.pop_front();
        if (record != snapshots_.end() && record != snapshots_.begin() && record->first != first_needed_tick &&
            budget_ != 0) {
            drop(record);
        }
    }
    while (bytes() > budget_ && snapshots_.size() > 1 && std::next(snapshots_.begin())->first <= first_needed_tick) {
        entries_.erase(entries_.begin(), entries_.begin() + (std::next(snapshots_.begin())->first - first()));
        drop(snapshots_.begin());
    }
}

}  // namespace pinwheel
