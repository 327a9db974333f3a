#include "model/drivers/rollback_driver.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel {

RollbackDriver::RollbackDriver(Bus& bus, Simulation& simulation) : Driver{bus, simulation} {
    subscribe<Amend>([this](const Amend& amendment) { amend(amendment); });
    subscribe<Allow>([this](const Allow& request) { allowed_tick_ = request.tick; });
    subscribe_stepping<Confirm>([this](const Confirm& request) {
        final_tick_ = std::max(final_tick_, request.tick);
        post_confirmed_ticks();
    });
}

void RollbackDriver::load(const Snapshot& snapshot) {
    simulation_.load(snapshot);
    first_amended_tick_ = no_tick;
    allowed_tick_ = final_tick_ = simulation_.get_tick();
}

void RollbackDriver::tick() {
    const bool resimulated = resimulate();
    const bool may_step = simulation_.get_tick() < std::min(simulation_.get_last_tick(), allowed_tick_);
    if (may_step) {
        step();
        simulation_.post_emitted_events();
    }
    if (may_step || resimulated) {
        bus_.post(Stepped{simulation_.get_snapshot()});
    }
    post_confirmed_ticks();
}

void RollbackDriver::amend(const Amend& amendment) {
    if (amendment.tick <= simulation_.get_confirmed_tick()) {
        throw Error{format_text("tick {} is confirmed, so it cannot be amended", amendment.tick)};
    }
    for (const Value& command : amendment.commands) {
        simulation_.get_snapshot().game().check_command(command);
    }
    std::vector<Value>& commands = timeline_.at(amendment.tick).commands;
    if (commands != amendment.commands) {
        commands = amendment.commands;
        timeline_.invalidate_after(amendment.tick - 1);
        first_amended_tick_ = std::min(first_amended_tick_, amendment.tick);
    }
}

TickNumber RollbackDriver::roll_back() {
    const TickNumber first_amended = std::exchange(first_amended_tick_, no_tick);
    if (first_amended > simulation_.get_tick()) {
        return no_tick;
    }
    simulation_.restore(timeline_.nearest(first_amended - 1));
    return first_amended;
}

bool RollbackDriver::resimulate() {
    const TickNumber present = simulation_.get_tick();
    const TickNumber first_amended = roll_back();
    while (simulation_.get_tick() < present) {
        step();
        if (simulation_.get_tick() >= first_amended) {
            simulation_.post_emitted_events();
        }
    }
    return first_amended != no_tick;
}

void RollbackDriver::post_confirmed_ticks() {
    if (first_amended_tick_ <= final_tick_ && resimulate()) {
        bus_.post(Stepped{simulation_.get_snapshot()});
    }
    const TickNumber limit = std::min({final_tick_, simulation_.get_tick(), simulation_.get_last_tick()});
    bool quit_emitted = false;
    while (simulation_.get_confirmed_tick() < limit && !quit_emitted) {
        prepare_confirmation();
        quit_emitted = simulation_.confirm_next_tick();
    }
    if (quit_emitted) {
        // Every player's run then ends on the same tick.
        final_tick_ = simulation_.get_confirmed_tick();
        simulation_.set_last_tick(final_tick_);
    }
    simulation_.finish_confirming(quit_emitted);
}

}  // namespace pinwheel
