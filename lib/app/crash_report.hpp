#pragma once

#include <pinwheel/views/recorder.hpp>
#include "app/session.hpp"

namespace pinwheel {

/// On TickFailed or KeepRecording, leaves a recording and prints the command that replays it.
class CrashReport {
public:
    /// `recorder_path` is the file that `recorder` writes, or empty. `recorder` and `flags` must outlive this object.
    CrashReport(Bus& bus, Recorder& recorder, std::string recorder_path, const CommandLineOptions& flags,
                std::string game_name);
    CrashReport(const CrashReport&) = delete;
    CrashReport& operator=(const CrashReport&) = delete;

private:
    /// Writes a new recording unless `existing_path` names one.
    void print_replay_command(const std::string& existing_path) const;
    [[nodiscard]] std::string write_recording() const;

    Recorder& recorder_;
    std::string recorder_path_;
    const CommandLineOptions& flags_;
    std::string game_name_;
    Subscription tick_failed_;
    Subscription keep_recording_;
};

}  // namespace pinwheel
