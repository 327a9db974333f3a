#include <pinwheel/app/replay.hpp>
#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/controllers/replay.hpp>
#include <pinwheel/model/model.hpp>
#include "state/serialization/recording_reader.hpp"

namespace pinwheel {

Snapshot replay(const Game& game, Recording recording) {
    Bus bus;
    const ModelOptions options{.start = recording.takes.at(0).start, .mode = PlayMode::replay, .memory = 0};
    const Replay controller{bus, std::move(recording)};
    Clock clock{bus, {.real_time = false, .frames = false}};
    const Model model{bus, game, options};
    clock.run();
    return model.snapshot();
}

Snapshot replay(const Game& game, const std::string& path) {
    return replay(game, open_recording(path, game.info()));
}

}  // namespace pinwheel
