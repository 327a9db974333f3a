#include <pinwheel/model/model.hpp>
#include "model/drivers/driver.hpp"

namespace pinwheel {

class Model::Impl {
public:
    Impl(Bus& bus, const Game& game, const ModelOptions& options)
        : simulation{bus, game, options}, driver_{make_driver(bus, options)} {
        driver_->load(Snapshot{simulation.get_snapshot()});
    }

    Simulation simulation;

private:
    std::unique_ptr<Driver> make_driver(Bus& bus, const ModelOptions& options) {
        switch (options.mode) {
            case PlayMode::replay:
                return make_replay_driver(bus, simulation, options.memory / 2);  // The other half is for the past.
            case PlayMode::network:
                return make_network_driver(bus, simulation);
            case PlayMode::live:
                break;
        }
        return make_live_driver(bus, simulation);
    }

    std::unique_ptr<Driver> driver_;
};

Model::Model(Bus& bus, const Game& game, ModelOptions options) : impl_{std::make_unique<Impl>(bus, game, options)} {}

Model::~Model() = default;

Snapshot Model::snapshot() const {
    return impl_->simulation.get_snapshot();
}

}  // namespace pinwheel
