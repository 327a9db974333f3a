#pragma once

#include <pinwheel/model/game.hpp>
#include "platform/floating_point_environment.hpp"

namespace pinwheel {

/// Runs a game's rules on a world, and after each rule the rules of whatever it emitted.
/// While it exists, this thread has the default floating-point environment.
class Game::RuleDispatcher {
public:
    RuleDispatcher(const Game& game, World& world, std::span<double> seconds = {})
        : game_{game}, world_{world}, seconds_{seconds} {}

    /// Clears what was pressed and released in the last tick.
    void clear_input_transitions();
    /// Updates the world's input, then runs the command's rules.
    void command(ValueRef command);
    /// Runs an event's rules.
    void event(ValueRef event);
    /// Goes where `go_to` asked, if it was called.
    void change_screen();

    /// Calls something that may emit, as if it were a rule.
    template <class F>
    void run(const F& rule) {
        const std::size_t first = world_.emitted_.size();
        world_.get_store().run_in_write_scope(rule);
        dispatch_emitted_events(first);
    }

private:
    /// Runs the rules of the events that were emitted from that index on.
    void dispatch_emitted_events(std::size_t first);
    [[nodiscard]] bool on_screen(const Rule& rule) const;
    void update_input(ValueRef command);
    [[nodiscard]] std::span<const std::size_t> rules_for(const Type& type) const;

    ScopedFloatingPointEnvironment floating_point_environment_;
    const Game& game_;
    World& world_;
    std::span<double> seconds_;
    int depth_ = 0;
};

}  // namespace pinwheel
