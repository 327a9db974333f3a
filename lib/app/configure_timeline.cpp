#include <pinwheel/controllers/replay.hpp>
#include <pinwheel/controllers/time_keys.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/views/tools/inspector.hpp>
#include <pinwheel/views/tools/time_bar.hpp>
#include "app/session.hpp"
#include "core/format.hpp"
#include "platform/output_file.hpp"
#include "state/serialization/recording_reader.hpp"

namespace pinwheel {
namespace {

void configure_first_world(Session& session) {
    const CommandLineOptions& flags = session.flags;
    const std::string& path = flags.replay.empty() ? flags.load : flags.replay;
    if (path.empty()) {
        return;
    }
    if (!flags.replay.empty()) {
        Recording recording = open_recording(path, session.game.info());
        session.model.start = recording.takes.front().start;
        session.model.mode = PlayMode::replay;
        session.attach<Replay>(std::move(recording));
    } else {
        session.model.start = read_save(path, session.game.info());
    }
    register_input(path);
    if (const TickNumber first_tick = session.model.start->tick(); flags.ticks && first_tick > *flags.ticks) {
        throw Error{format_text(
            "--ticks {} has passed: {} starts at tick {}. Give the tick to stop on, counted from the start of the game",
            *flags.ticks, path, first_tick)};
    }
}

void attach_tools(Session& session) {
    if (session.flags.headless) {
        return;
    }
    if (session.settings.tools) {
        session.attach<TimeKeys>(session.flags.is_networked());
        session.attach<Inspector>();
    }
    session.attach<TimeBar>();
}

}  // namespace

void configure_timeline(Session& session) {
    session.model.check = session.flags.check;
    configure_first_world(session);
    attach_tools(session);
}

}  // namespace pinwheel
