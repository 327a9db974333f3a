#include <pinwheel/model/sim.hpp>

namespace pinwheel {

Sim::Sim(const Game& game, ModelOptions options)
    : game_{game.info()},
      model_{bus_, game, std::move(options)},
      confirmed_{bus_.on<Confirmed>([this](const Confirmed& tick) {
          events_.insert(events_.end(), tick.commands.begin(), tick.commands.end());
          events_.insert(events_.end(), tick.events.begin(), tick.events.end());
      })} {}

void Sim::send(ValueRef command) {
    game_->check_command(command);
    pending_commands_.emplace_back(command);
}

void Sim::tap(Name action, int player) {
    send(Pressed{action, player});
    send(Released{action, player});
}

void Sim::step(TickNumber ticks) {
    bus_.drain();
    for (; ticks > 0; --ticks) {
        for (const Value& command : std::exchange(pending_commands_, {})) {
            bus_.post(command);
        }
        bus_.post(Tick{});
        bus_.drain();
    }
}

void Sim::edit(const std::function<void(World&)>& change) {
    bus_.drain();
    World world{game_};
    world.restore(snapshot());
    change(world);
    bus_.post(Load{world.snapshot()});
    bus_.drain();
}

}  // namespace pinwheel
