#pragma once

#include <memory>
#include <optional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// Where a Model gets each tick's commands.
enum class PlayMode : std::uint8_t {
    /// From the bus. Each tick is confirmed at once.
    live,
    /// From Amend. It steps as far as Allow permits, and Confirm confirms ticks.
    replay,
    /// As `replay`, shared by several machines. A command that makes a rule throw is left out of its tick, a tick that
    /// throws without any command ends the run only once it is confirmed, and Seek is refused.
    network,
};

/// How a Model runs.
struct ModelOptions {
    /// The seed of `world.random()`. Unused if `start` is given.
    std::uint64_t seed = 0;
    /// The world to start from, in place of running setup.
    std::optional<Snapshot> start{};
    /// The model steps no further than this tick, and posts Quit once it is confirmed.
    std::optional<TickNumber> last_tick{};
    PlayMode mode = PlayMode::live;
    /// How many bytes of the past it keeps for seeking and rewinding. The oldest ticks are evicted first.
    std::size_t memory = std::size_t{256} << 20;
    /// Runs each tick twice, and throws an Error that names the first field or event that differs.
    bool check = false;
};

/// Runs a game on a bus: commands and ticks go in, and events and snapshots come out.
class Model {
public:
    /// Copies `game`, runs its setup and posts Restored. `bus` must outlive the model.
    Model(Bus& bus, const Game& game, ModelOptions options = {});
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;
    ~Model();

    /// The world after the last step.
    [[nodiscard]] Snapshot snapshot() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace pinwheel
