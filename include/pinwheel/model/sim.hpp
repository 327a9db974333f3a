#pragma once

#include <pinwheel/model/model.hpp>

namespace pinwheel {

/// A Bus and a Model, for a game's unit tests.
class Sim {
public:
    explicit Sim(const Game& game, ModelOptions options = {});

    /// Sends a command, which runs in the next step. One that the game does not accept is an Error.
    void send(ValueRef command);
    /// Presses and releases an action within the next step.
    void tap(Name action, int player = 0);
    /// Runs `ticks` ticks. A rule's exception propagates from here.
    void step(TickNumber ticks = 1);
    /// Changes the world directly, to arrange a test. The timeline starts again.
    void edit(const std::function<void(World&)>& change);

    /// The world now.
    [[nodiscard]] Snapshot snapshot() const { return model_.snapshot(); }

    /// Every event of one type that the rules have emitted, and every such command that has run.
    template <class Event>
    [[nodiscard]] std::vector<Event> events() const {
        std::vector<Event> found;
        for (const Value& event : events_) {
            if (const auto* match = event.as<Event>()) {
                found.push_back(*match);
            }
        }
        return found;
    }

    /// The bus, for attaching views and controllers.
    [[nodiscard]] Bus& bus() { return bus_; }

private:
    std::shared_ptr<const GameInfo> game_;
    Bus bus_;
    Model model_;
    std::vector<Value> pending_commands_;  // Held until the step, so that an edit does not drop them.
    std::vector<Value> events_;
    Subscription confirmed_;
};

}  // namespace pinwheel
