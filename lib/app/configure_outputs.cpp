#include <pinwheel/controllers/saves.hpp>
#include "app/crash_report.hpp"
#include "app/session.hpp"
#include "platform/output_file.hpp"
#include "state/serialization/dump.hpp"

namespace pinwheel {
namespace {

/// Fails now and not after a long run, and before any output has replaced a file.
void check_outputs(const Session& session) {
    const CommandLineOptions& flags = session.flags;
    const std::string& screenshot = flags.screenshot.empty() ? session.settings.window.screenshot : flags.screenshot;
    for (const auto& [path, kind] : {std::pair{flags.save, save_output}, std::pair{flags.record, recording_output},
                                     std::pair{flags.log, log_output}, std::pair{flags.dump, dump_output},
                                     std::pair{flags.headless ? std::string{} : screenshot, png_output}}) {
        if (!path.empty()) {
            check_output(path, kind);
        }
    }
}

std::string get_load_disabled_reason(const CommandLineOptions& flags) {
    if (flags.is_networked()) {
        return "loading is off in a network game";
    }
    return flags.replay.empty() ? "" : "loading is off in a replay";
}

void attach_recorders(Session& session) {
    const CommandLineOptions& flags = session.flags;
    Recorder* file_recorder = flags.record.empty() ? nullptr : &session.attach<Recorder>(flags.record);
    if (!flags.replay.empty()) {
        return;  // The recording that is being replayed already reproduces any crash in it.
    }
    const bool is_replayable = file_recorder != nullptr && !is_stream(flags.record);
    session.attach<CrashReport>(is_replayable ? *file_recorder : session.attach<Recorder>(),
                                is_replayable ? flags.record : "", flags, session.game.info()->name);
}

}  // namespace

void configure_outputs(Session& session) {
    const CommandLineOptions& flags = session.flags;
    check_outputs(session);
    session.attach<Saves>(SaveOptions{.at_exit = flags.save, .load_disabled_reason = get_load_disabled_reason(flags)});
    attach_recorders(session);
    if (!flags.dump.empty()) {
        session.parts.emplace<Subscription>(
            session.bus.on<Stopped>([&flags](const Stopped& event) { write_dump(flags.dump, event.snapshot); }));
    }
}

}  // namespace pinwheel
