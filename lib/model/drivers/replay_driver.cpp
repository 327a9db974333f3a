#include <pinwheel/events/run.hpp>
#include "model/drivers/keyframe_builder.hpp"
#include "model/drivers/rollback_driver.hpp"

namespace pinwheel {
namespace {

/// Plays commands that are known in advance, so it can seek forward and compute keyframes ahead.
class ReplayDriver final : public RollbackDriver {
public:
    ReplayDriver(Bus& bus, Simulation& simulation, std::size_t keyframe_memory)
        : RollbackDriver{bus, simulation}, keyframes_{simulation.get_game(), timeline_, keyframe_memory} {
        subscribe<PrecomputeKeyframes>(
            [this](const PrecomputeKeyframes& request) { keyframes_.run_for(request.seconds); });
        subscribe<Stopped>([this](const Stopped&) { keyframes_.verify_skipped_ticks(); });
    }

    void load(const Snapshot& snapshot) override {
        keyframes_.verify_skipped_ticks();
        RollbackDriver::load(snapshot);
    }

private:
    void seek(const Seek& request) override {
        const TickNumber target = clamp_to_timeline(request.tick);
        roll_back();
        if (request.keyframe) {
            keyframes_.add_keyframe(*request.keyframe, target);
        }
        simulation_.seek(target);
    }

    KeyframeBuilder keyframes_;
};

}  // namespace

std::unique_ptr<Driver> make_replay_driver(Bus& bus, Simulation& simulation, std::size_t keyframe_memory) {
    return std::make_unique<ReplayDriver>(bus, simulation, keyframe_memory);
}

}  // namespace pinwheel
