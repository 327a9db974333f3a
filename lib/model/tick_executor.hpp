#pragma once

#include <optional>
#include <pinwheel/events/tools.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// Runs one tick, with the optional determinism check and profiling.
class TickExecutor {
public:
    TickExecutor(const Game& game, bool check) : game_{game}, check_{check} {}

    /// `world` must be as `before`. If this throws, it is left partway through the tick.
    Snapshot step(World& world, const Snapshot& before, std::span<Value> commands);

    void set_profiling(bool on);
    /// The times, when enough ticks have passed since they were last taken.
    std::optional<ProfileReport> take_report();

private:
    const Game& game_;
    bool check_;
    std::vector<double> seconds_;  // By rule. Empty while timing is off.
    int timed_ticks_ = 0;
    int ticks_per_report_ = 1;
};

}  // namespace pinwheel
