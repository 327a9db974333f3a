#include <pinwheel/components/online.hpp>
#include "model/drivers/driver.hpp"

namespace pinwheel {
namespace {

/// Runs the commands that arrive on the bus in the next tick, and confirms it at once.
class LiveDriver final : public Driver {
public:
    LiveDriver(Bus& bus, Simulation& simulation) : Driver{bus, simulation} {}

    void load(const Snapshot& snapshot) override {
        World world{simulation_.get_game().info()};
        const bool was_online = snapshot.resource<Online>().on;
        if (was_online) {
            world.restore(snapshot);
            world.resource<Online>() = {};
        }
        simulation_.load(was_online ? world.snapshot() : snapshot);
        pending_commands_.clear();
        queue_initial_commands(was_online);
    }

private:
    void add_command(ValueRef command) override { pending_commands_.emplace_back(command); }

    void tick() override {
        bool quit_emitted = false;
        if (const TickNumber next = simulation_.get_tick() + 1; next <= simulation_.get_last_tick()) {
            if (next == first_tick_) {
                pending_commands_.insert_range(pending_commands_.begin(), initial_commands_);
            }
            timeline_.erase_after(next - 1);
            timeline_.at(next).commands = std::exchange(pending_commands_, {});
            simulation_.step();
            simulation_.post_emitted_events();
            bus_.post(Stepped{simulation_.get_snapshot()});
            quit_emitted = simulation_.confirm_next_tick();
        }
        simulation_.finish_confirming(quit_emitted);
    }

    void seek(const Seek& request) override {
        simulation_.seek(clamp_to_timeline(request.tick));
        pending_commands_.clear();
    }

    /// Player 0 joins a new world. In a world from a network game, the other machines' players leave.
    void queue_initial_commands(bool was_online) {
        const Snapshot& world = simulation_.get_snapshot();
        first_tick_ = world.tick() + 1;
        initial_commands_.clear();
        if (world.tick() == 0 || (was_online && !world.input(0).joined())) {
            initial_commands_.emplace_back(Joined{});
        }
        for (int player = 1; was_online && player < max_players; ++player) {
            if (world.input(player).joined()) {
                initial_commands_.emplace_back(Left{player});
            }
        }
    }

    std::vector<Value> pending_commands_;  // For the next tick.
    std::vector<Value> initial_commands_;  // They precede the pending commands of `first_tick_`.
    TickNumber first_tick_ = 0;
};

}  // namespace

std::unique_ptr<Driver> make_live_driver(Bus& bus, Simulation& simulation) {
    return std::make_unique<LiveDriver>(bus, simulation);
}

}  // namespace pinwheel
