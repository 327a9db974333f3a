#pragma once

// The events in which the model reports on its timeline, and those with which controllers steer it.

#include <optional>
#include <pinwheel/state/snapshot.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// The model made a step. It follows the events that the step emitted. Over a network it may yet be amended.
struct Stepped {
    Snapshot snapshot;
};

/// The world was replaced: at the start, and after a load or a seek. Views do not smooth across it.
struct Restored {
    Snapshot snapshot;
};

/// A tick is final: at once, when offline. Logs, recordings, saves and best scores read only this.
struct Confirmed {
    Snapshot snapshot;
    std::vector<Value> commands;  ///< In the order that they ran.
    std::vector<Value> events;    ///< In the order that they were emitted.
};

/// A rule threw while making a tick, and the world went back to the one before. The exception follows this.
struct TickFailed {
    TickNumber tick = 0;
    std::vector<Value> commands;
    std::string message;
};

/// Goes to a tick, or as near as the timeline reaches. It posts only Restored.
struct Seek {
    TickNumber tick = 0;
    /// In a replay, a world to continue from if the timeline has none nearer. The ticks that it skips are run on
    /// LookAhead, and at the latest on Load or Stopped. If they lead elsewhere, that is an Error.
    std::optional<Snapshot> keyframe{};
};

/// Lets the model spend some real time on ticks that it knows and has not run, so that a Seek there is quick.
struct PrecomputeKeyframes {
    float seconds = 0;
};

/// Starts a new timeline from a snapshot.
struct Load {
    Snapshot snapshot;
};

/// Sets all the commands of a tick that is not yet confirmed. If it has been run, it and those after it run again.
struct Amend {
    TickNumber tick = 0;
    std::vector<Value> commands;
};

/// Lets a replay or network model step as far as this tick. Beyond it, the model waits.
struct Allow {
    TickNumber tick = 0;
};

/// Tells a replay or network model that this tick, and those before it, will not be amended.
struct Confirm {
    TickNumber tick = 0;
};

}  // namespace pinwheel
