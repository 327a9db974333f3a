#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>
#include "graphics/draw_list.hpp"

namespace pinwheel {

/// Retains the geometry of runs of unchanged sprites that are consecutive in draw order. A run is retained from the
/// second frame in which it has the same slots, so a view that scrolls pays for no vertex buffers that it would not
/// reuse.
class SpriteRunCache {
public:
    /// Shorter runs cost less to regenerate than their draw calls would.
    static constexpr std::size_t min_run_length = 128;

    /// Starts a frame. Discards the runs that the last frame did not use, or all if `texture_generation` has changed.
    void begin_frame(std::uint64_t texture_generation) {
        previous_runs_ = std::exchange(runs_, {});
        if (std::exchange(texture_generation_, texture_generation) != texture_generation) {
            previous_runs_.clear();
        }
    }

    /// The geometry of the run `slots`, which is not empty, or null if the last frame had no such run. Calls `build` if
    /// it has not been retained yet.
    template <class Build>
    std::shared_ptr<const RetainedGeometry> find_geometry(const std::vector<std::uint32_t>& slots, const Build& build) {
        Run& run = runs_[slots.front()];
        const auto previous = previous_runs_.find(slots.front());
        if (previous == previous_runs_.end() || previous->second.slots != slots) {
            run.slots = slots;
            return nullptr;
        }
        run = std::move(previous->second);
        if (run.geometry == nullptr) {
            run.geometry = build();
        }
        return run.geometry;
    }

private:
    struct Run {
        std::vector<std::uint32_t> slots;
        std::shared_ptr<const RetainedGeometry> geometry;
    };

    std::uint64_t texture_generation_ = 0;
    // The key is the run's first slot.
    std::map<std::uint32_t, Run> runs_;
    std::map<std::uint32_t, Run> previous_runs_;
};

}  // namespace pinwheel
