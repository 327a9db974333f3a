#pragma once

#include <deque>
#include <functional>
#include <pinwheel/model/game.hpp>
#include "model/timeline.hpp"

namespace pinwheel {

/// Simulates ticks in a separate World and stores keyframes in the timeline. It first verifies the ranges that a seek
/// skipped against the hash of their keyframe, and then precomputes future ticks.
class KeyframeBuilder {
public:
    /// Adds keyframes until `timeline` has `memory_limit` bytes. `game` and `timeline` must outlive it.
    KeyframeBuilder(const Game& game, Timeline& timeline, std::size_t memory_limit);

    /// Stores `world` in the timeline if it is nearer to `target_tick`. The ticks that it skips are verified later.
    void add_keyframe(const Snapshot& world, TickNumber target_tick);
    /// Works for about `seconds` of real time. Throws `Error` if skipped ticks do not lead to their keyframe.
    void run_for(double seconds);
    /// Runs all the ticks that are still skipped.
    void verify_skipped_ticks();

private:
    /// Ticks that were skipped. It copies their commands, which the timeline may evict.
    struct UnverifiedRange {
        Snapshot from;
        Snapshot to;
        std::deque<std::vector<Value>> commands;
    };

    void verify_first_range(const std::function<bool()>& has_time);
    void precompute_keyframes(const std::function<bool()>& has_time);
    [[nodiscard]] bool has_memory() const { return timeline_.bytes() < memory_limit_; }

    const Game& game_;
    Timeline& timeline_;
    std::size_t memory_limit_;
    World world_;
    std::deque<UnverifiedRange> unverified_ranges_;
};

}  // namespace pinwheel
