#pragma once

#include <pinwheel/model/model.hpp>
#include "model/tick_executor.hpp"
#include "model/timeline.hpp"

namespace pinwheel {

/// A world at one position of a timeline, and the events that report its progress. A Driver decides when it steps.
class Simulation {
public:
    /// Runs setup, unless `options.start` is given. It posts nothing.
    Simulation(Bus& bus, const Game& game, const ModelOptions& options);

    [[nodiscard]] const Game& get_game() const { return game_; }
    [[nodiscard]] Timeline& get_timeline() { return timeline_; }
    [[nodiscard]] const Snapshot& get_snapshot() const { return snapshot_; }
    [[nodiscard]] TickNumber get_tick() const { return snapshot_.tick(); }
    /// The last tick for which Confirmed has been posted, or else the tick of the last Restored.
    [[nodiscard]] TickNumber get_confirmed_tick() const { return confirmed_tick_; }
    /// The tick at which the run ends.
    [[nodiscard]] TickNumber get_last_tick() const { return last_tick_; }
    void set_last_tick(TickNumber tick) { last_tick_ = tick; }
    void set_profiling(bool enabled) { executor_.set_profiling(enabled); }

    /// Runs the next tick with `commands`. If a rule throws, the world is unchanged and the exception is returned.
    [[nodiscard]] std::exception_ptr try_step(std::span<Value> commands);
    /// Runs the next tick with its commands from the timeline. If a rule throws, calls `fail`.
    void step();
    /// Advances the tick number and runs no rule.
    void skip_tick();
    /// Posts TickFailed for the next tick, and rethrows `error`.
    [[noreturn]] void fail(const std::vector<Value>& commands, const std::exception_ptr& error);

    /// Posts the events of the last step, except those that an earlier run of the same tick posted.
    void post_emitted_events();
    /// Posts Confirmed for the tick after `get_confirmed_tick()`. Returns whether a rule emitted Quit in it.
    [[nodiscard]] bool confirm_next_tick();
    /// Posts Quit if `quit_emitted` or the last tick is confirmed, and evicts snapshots that are no longer needed.
    void finish_confirming(bool quit_emitted);

    /// Replaces the world with `snapshot`, and leaves the timeline as it is.
    void restore(const Snapshot& snapshot);
    /// Goes to `tick`, which must be in the timeline, and posts Restored.
    void seek(TickNumber tick);
    /// Starts a new timeline at `snapshot`, and posts Restored.
    void load(const Snapshot& snapshot);

private:
    void post_restored();

    Bus& bus_;
    const Game game_;
    std::size_t memory_limit_;
    TickNumber last_tick_;
    World world_;
    TickExecutor executor_;
    Snapshot snapshot_;
    Timeline timeline_{snapshot_, 0};
    TickNumber confirmed_tick_ = 0;
};

}  // namespace pinwheel
