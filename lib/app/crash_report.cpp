#include "app/crash_report.hpp"
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <pinwheel/events/tools.hpp>
#include "core/format.hpp"
#include "platform/output_file.hpp"
#include "platform/process.hpp"

namespace pinwheel {

CrashReport::CrashReport(Bus& bus, Recorder& recorder, std::string recorder_path, const CommandLineOptions& flags,
                         std::string game_name)
    : recorder_{recorder},
      recorder_path_{std::move(recorder_path)},
      flags_{flags},
      game_name_{std::move(game_name)},
      // The report is deferred until the recorder has received the same event.
      tick_failed_{bus.on<TickFailed>([this, &bus](const TickFailed&) {
          bus.defer(tick_failed_, [this] { print_replay_command(recorder_path_); });
      })},
      keep_recording_{bus.on<KeepRecording>([this](const KeepRecording&) { print_replay_command({}); })} {}

// It prints directly: the run is about to end, and a Notice might not be delivered.
void CrashReport::print_replay_command(const std::string& existing_path) const {
    std::string message;
    try {
        const auto path = std::filesystem::absolute(existing_path.empty() ? write_recording() : existing_path);
        message = format_text("to see it again, run: {} --replay {}{}", quote_shell_argument(flags_.arguments.at(0)),
                              quote_shell_argument(path.string()), flags_.check ? " --check" : "");
    } catch (const std::exception& error) {
        message = format_text("no recording was left: {}", error.what());
    }
    print_error_line(format_text("{}: {}", game_name_, message));
}

// It goes where a core dump would, under a name that is not taken.
std::string CrashReport::write_recording() const {
    namespace fs = std::filesystem;
    std::string stem = format_text("{}-crash-{}", game_name_, get_process_id());
    std::ranges::replace_if(stem, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
    const fs::path output_directory = is_directory_writable(".") ? fs::current_path() : fs::temp_directory_path();
    fs::path path = output_directory / format_text("{}.rec", stem);
    for (int number = 2; fs::exists(fs::symlink_status(path)); ++number) {
        path = output_directory / format_text("{}-{}.rec", stem, number);
    }
    write_output(path.string(), recording_output, recorder_.bytes());
    return path.string();
}

}  // namespace pinwheel
