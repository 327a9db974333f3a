#pragma once

#include <limits>
#include "model/drivers/driver.hpp"

namespace pinwheel {

/// What replay and network play share: a controller supplies the commands with Amend, and paces the simulation with
/// Allow and Confirm. Ticks that are amended after they ran are rolled back and run again.
class RollbackDriver : public Driver {
public:
    void load(const Snapshot& snapshot) override;

protected:
    RollbackDriver(Bus& bus, Simulation& simulation);

    /// Runs the next tick with its commands from the timeline.
    virtual void step() { simulation_.step(); }
    /// Called before the next tick is confirmed.
    virtual void prepare_confirmation() {}
    /// Goes back to before the first amended tick, if that has run. Returns that tick, or `no_tick`.
    TickNumber roll_back();

private:
    static constexpr TickNumber no_tick = std::numeric_limits<TickNumber>::max();

    void tick() override;
    void amend(const Amend& amendment);
    /// Runs again the ticks that were amended after they ran. Returns whether there were any.
    bool resimulate();
    void post_confirmed_ticks();

    TickNumber first_amended_tick_ = no_tick;
    TickNumber allowed_tick_ = 0;
    TickNumber final_tick_ = 0;  // No tick up to this one will be amended.
};

}  // namespace pinwheel
