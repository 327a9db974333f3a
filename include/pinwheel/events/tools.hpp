#pragma once

// Requests to the tools that every game gets, and what those tell their views.

#include <pinwheel/state/time.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// Saves the present tick, once it is confirmed, and posts the result as a Notice. A replay saves nothing.
struct SaveGame {
    std::string path{};  ///< If empty, the quick save in the user's data directory.
    bool is_from_key =
        false;  ///< The player pressed a key for it. In a scripted run, only this replaces the quick save.
};

/// Loads a save. If it cannot, a Notice says why and the world goes on as it was.
struct LoadGame {
    std::string path{};  ///< If empty, the quick save.
};

/// Has the app leave a recording of the run so far and print the command that replays it, as when a rule throws.
/// The file is written by the time this event has been delivered.
struct KeepRecording {};

/// The time keys changed how time runs.
struct TimeMode {
    float speed = 1;  ///< 0 while paused, and below 0 while rewinding.
};

/// How far a replay has got, in ticks from its start.
struct ReplayProgress {
    TickNumber position = 0;
    TickNumber length = 0;
};

/// Moves a replay to a position.
struct Scrub {
    TickNumber position = 0;
};

/// Has the model time its rules and post ProfileReport, or stop.
struct SetProfiling {
    bool on = true;
};

/// What each rule cost over the last few ticks, in the order registered.
struct ProfileReport {
    /// One rule.
    struct Entry {
        std::string name{};  ///< Where it was registered, and its event: "rules.cpp:42 Tick".
        double seconds = 0;  ///< For each tick, on average.
    };
    std::vector<Entry> rules;
};

}  // namespace pinwheel
