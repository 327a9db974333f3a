#pragma once

#include <deque>
#include <map>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// The past, and any future that is known: every tick's commands, and enough snapshots to make any tick again.
/// Replay loads it, rewind steps back in it, and rollback amends it.
class Timeline {
public:
    /// What happened in one tick.
    struct Entry {
        std::vector<Value> commands;
        std::vector<Value> events;  ///< From its latest run, until it is confirmed.
        std::vector<Value> posted;  ///< From all its runs, until it is confirmed.
    };

    /// Evicts the oldest ticks to stay within `budget` bytes, beyond its first snapshot.
    Timeline(const Snapshot& start, std::size_t budget);

    [[nodiscard]] TickNumber first() const { return snapshots_.begin()->first; }
    /// The last tick whose commands are known.
    [[nodiscard]] TickNumber last() const { return first() + static_cast<TickNumber>(entries_.size()); }
    /// The entry of a tick after the first. One beyond the last is made, empty.
    Entry& at(TickNumber tick);
    /// The latest snapshot that is not after the tick.
    [[nodiscard]] const Snapshot& nearest(TickNumber tick) const;
    [[nodiscard]] std::size_t bytes() const;

    /// Whether a tick's snapshot is kept for as long as the tick is.
    static bool is_keyframe(TickNumber tick) { return tick % ticks_per_second == 0; }

    void keep(const Snapshot& snapshot);
    /// Drops the snapshots after a tick, which new commands have made wrong.
    void invalidate_after(TickNumber tick);
    /// Drops the commands too.
    void erase_after(TickNumber tick);
    /// Evicts snapshots before `first_needed_tick`: first those between keyframes, and then the oldest.
    void evict_snapshots(TickNumber first_needed_tick);

private:
    struct SnapshotRecord {
        Snapshot snapshot;
        std::size_t bytes = 0;  // What it does not share with the one before.
    };
    using Snapshots = std::map<TickNumber, SnapshotRecord>;

    void update_byte_count(Snapshots::iterator record);
    void drop(Snapshots::iterator record);

    std::size_t budget_;
    std::size_t snapshot_bytes_ = 0;
    Snapshots snapshots_;
    Snapshots::node_type spare_node_;  // The last one dropped, so that a steady tick allocates none.
    std::deque<TickNumber> recent_;    // The snapshots between key frames, in the order that they were made.
    std::deque<Entry> entries_;        // From the tick after the first.
};

}  // namespace pinwheel
