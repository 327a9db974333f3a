#pragma once

#include "model/simulation.hpp"

namespace pinwheel {

/// Decides which commands each tick of a Simulation has, when it runs, and when it is confirmed.
/// There is one implementation for each PlayMode.
class Driver {
public:
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    virtual ~Driver() = default;

    /// Starts a new timeline at `snapshot`.
    virtual void load(const Snapshot& snapshot) = 0;

protected:
    /// Subscribes to Tick, Seek, Load and the game's commands.
    Driver(Bus& bus, Simulation& simulation);

    virtual void tick() = 0;
    virtual void seek(const Seek& request) = 0;
    /// Receives each valid command that a view or a controller posts.
    virtual void add_command(ValueRef /*command*/) {}

    template <class Event, class F>
    void subscribe(F listener) {
        subscriptions_.push_back(bus_.on<Event>(listener));
    }

    /// As `subscribe`, for a listener that steps. Its exception is rethrown after TickFailed has been delivered.
    template <class Event, class F>
    void subscribe_stepping(F listener) {
        subscribe<Event>([this, listener](const Event& event) {
            try {
                listener(event);
            } catch (...) {
                bus_.defer(subscriptions_.front(),
                           [error = std::current_exception()] { std::rethrow_exception(error); });
            }
        });
    }

    /// The tick of the timeline that is nearest to `tick`.
    [[nodiscard]] TickNumber clamp_to_timeline(TickNumber tick) const;

    Bus& bus_;
    Simulation& simulation_;
    Timeline& timeline_;

private:
    void subscribe_to_commands();

    std::vector<Subscription> subscriptions_;
};

std::unique_ptr<Driver> make_live_driver(Bus& bus, Simulation& simulation);
/// Keyframes that are computed ahead may fill the timeline up to `keyframe_memory` bytes.
std::unique_ptr<Driver> make_replay_driver(Bus& bus, Simulation& simulation, std::size_t keyframe_memory);
std::unique_ptr<Driver> make_network_driver(Bus& bus, Simulation& simulation);

}  // namespace pinwheel
