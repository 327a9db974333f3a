#include "model/drivers/driver.hpp"
#include <algorithm>
#include <pinwheel/events/run.hpp>

namespace pinwheel {

Driver::Driver(Bus& bus, Simulation& simulation)
    : bus_{bus}, simulation_{simulation}, timeline_{simulation.get_timeline()} {
    subscribe_stepping<Tick>([this](const Tick&) { tick(); });
    subscribe_stepping<Seek>([this](const Seek& request) { seek(request); });
    subscribe<Load>([this](const Load& request) { load(request.snapshot); });
    subscribe<SetProfiling>([this](const SetProfiling& request) { simulation_.set_profiling(request.on); });
    subscribe_to_commands();
}

void Driver::subscribe_to_commands() {
    // Types that only have rules are included, so that posting one without game.accept is an error.
    const Game& game = simulation_.get_game();
    std::vector<const Type*> types = game.info()->commands;
    for (const Rule& rule : game.rules()) {
        if (rule.event != &type_of<Tick>() && rule.event != &type_of<Quit>() &&
            !std::ranges::contains(types, rule.event)) {
            types.push_back(rule.event);
        }
    }
    for (const Type* type : types) {
        subscriptions_.push_back(bus_.on(*type, [this](const AnyEvent& command) {
            if (bus_.get_event_origin() != EventOrigin::rule) {
                simulation_.get_snapshot().game().check_command(command);
                add_command(command);
            }
        }));
    }
}

TickNumber Driver::clamp_to_timeline(TickNumber tick) const {
    return std::clamp(tick, timeline_.first(), timeline_.last());
}

}  // namespace pinwheel
