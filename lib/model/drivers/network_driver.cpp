#include <map>
#include <pinwheel/events/run.hpp>
#include "model/command_filter.hpp"
#include "model/drivers/rollback_driver.hpp"

namespace pinwheel {
namespace {

/// Plays predicted commands. A rule's exception has no effect until its tick is confirmed, since a late command may
/// yet prevent it, and every machine must reach the same decision.
class NetworkDriver final : public RollbackDriver {
public:
    NetworkDriver(Bus& bus, Simulation& simulation) : RollbackDriver{bus, simulation} {}

    void load(const Snapshot& snapshot) override {
        failures_.clear();
        RollbackDriver::load(snapshot);
    }

private:
    /// The failure in the latest run of a tick.
    struct TickFailure {
        CommandFilterResult commands;
        std::exception_ptr error{};  ///< Set if the tick also threw with only `commands.kept`.
    };

    void seek(const Seek& /*request*/) override { bus_.post(Notice{"rewinding is off in a network game"}); }

    void step() override {
        const TickNumber tick = simulation_.get_tick() + 1;
        std::vector<Value>& commands = timeline_.at(tick).commands;
        failures_.erase(tick);
        if (!simulation_.try_step(commands)) {
            return;
        }
        TickFailure failure{filter_failing_commands(simulation_.get_game(), simulation_.get_snapshot(), commands)};
        failure.error = simulation_.try_step(failure.commands.kept);
        if (failure.error) {
            simulation_.skip_tick();
        }
        failures_.emplace(tick, std::move(failure));
    }

    void prepare_confirmation() override {
        const TickNumber confirmed_tick = simulation_.get_confirmed_tick();
        auto failure = failures_.extract(confirmed_tick + 1);
        if (failure.empty()) {
            return;
        }
        auto& [commands, error] = failure.mapped();
        if (error) {
            simulation_.restore(timeline_.nearest(confirmed_tick));
            timeline_.invalidate_after(confirmed_tick);
            simulation_.fail(commands.kept, error);
        }
        timeline_.at(confirmed_tick + 1).commands = std::move(commands.kept);
        for (CommandFailed& failed : commands.failed) {
            bus_.post(std::move(failed));
        }
    }

    std::map<TickNumber, TickFailure> failures_;
};

}  // namespace

std::unique_ptr<Driver> make_network_driver(Bus& bus, Simulation& simulation) {
    return std::make_unique<NetworkDriver>(bus, simulation);
}

}  // namespace pinwheel
