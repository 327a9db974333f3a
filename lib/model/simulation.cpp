#include "model/simulation.hpp"
#include <algorithm>
#include <limits>
#include <pinwheel/events/run.hpp>
#include <unordered_map>
#include "model/command_filter.hpp"

namespace pinwheel {
namespace {

/// The multiset difference of `events` and `posted`, in the order of `events`.
std::vector<Value> find_unposted_events(const std::vector<Value>& events, const std::vector<Value>& posted) {
    std::unordered_map<std::uint64_t, int> posted_counts;
    for (const Value& event : posted) {
        ++posted_counts[event.ref().hash()];
    }
    std::vector<Value> unposted;
    for (const Value& event : events) {
        if (posted.empty() || posted_counts[event.ref().hash()]-- <= 0) {
            unposted.push_back(event);
        }
    }
    return unposted;
}

bool is_quit(const Value& event) {
    return event.as<Quit>() != nullptr;
}

}  // namespace

Simulation::Simulation(Bus& bus, const Game& game, const ModelOptions& options)
    : bus_{bus},
      game_{game},
      memory_limit_{options.memory},
      last_tick_{options.last_tick.value_or(std::numeric_limits<TickNumber>::max())},
      world_{options.start ? World{game_.info()} : game_.start(options.seed)},
      executor_{game_, options.check},
      snapshot_{options.start ? *options.start : world_.snapshot()} {
    game_.check();
}

std::exception_ptr Simulation::try_step(std::span<Value> commands) {
    try {
        snapshot_ = executor_.step(world_, snapshot_, commands);
    } catch (...) {
        world_.restore(snapshot_);
        return std::current_exception();
    }
    timeline_.keep(snapshot_);
    if (std::optional<ProfileReport> report = executor_.take_report()) {
        bus_.post(std::move(*report));
    }
    return nullptr;
}

void Simulation::step() {
    std::vector<Value>& commands = timeline_.at(get_tick() + 1).commands;
    if (const std::exception_ptr error = try_step(commands)) {
        fail(commands, error);
    }
}

void Simulation::skip_tick() {
    ++world_.resource<Elapsed>().ticks;
    snapshot_ = world_.snapshot();
    timeline_.keep(snapshot_);
}

void Simulation::fail(const std::vector<Value>& commands, const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (...) {
        bus_.post(TickFailed{get_tick() + 1, commands, get_current_error_message()});
        throw;
    }
}

void Simulation::post_emitted_events() {
    Timeline::Entry& entry = timeline_.at(get_tick());
    entry.events = world_.emitted();
    if (entry.events.empty()) {
        return;
    }
    for (Value& event : find_unposted_events(entry.events, entry.posted)) {
        if (!is_quit(event)) {
            bus_.post_emitted(event, get_tick());
            entry.posted.push_back(std::move(event));
        }
    }
}

bool Simulation::confirm_next_tick() {
    Timeline::Entry& entry = timeline_.at(++confirmed_tick_);
    const bool quit_emitted = std::ranges::any_of(entry.events, is_quit);
    entry.posted = std::vector<Value>{};
    bus_.post(Confirmed{timeline_.nearest(confirmed_tick_), entry.commands, std::exchange(entry.events, {})});
    return quit_emitted;
}

void Simulation::finish_confirming(bool quit_emitted) {
    if (quit_emitted || confirmed_tick_ >= last_tick_) {
        bus_.post(Quit{});
    }
    timeline_.evict_snapshots(confirmed_tick_);
}

void Simulation::restore(const Snapshot& snapshot) {
    world_.restore(snapshot);
    snapshot_ = world_.snapshot();  // This one refers to the game, even if `snapshot` came from a file.
}

void Simulation::seek(TickNumber tick) {
    if (const Snapshot& nearest = timeline_.nearest(tick); tick < get_tick() || nearest.tick() > get_tick()) {
        restore(nearest);
    }
    while (get_tick() < tick) {
        step();
        timeline_.evict_snapshots(get_tick());
    }
    post_restored();
}

void Simulation::load(const Snapshot& snapshot) {
    restore(snapshot);
    timeline_ = Timeline{snapshot_, memory_limit_};
    post_restored();
}

void Simulation::post_restored() {
    confirmed_tick_ = get_tick();
    bus_.post(Restored{snapshot_});
}

}  // namespace pinwheel
