#pragma once

#include <optional>
#include <pinwheel/state/snapshot.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// The first event of a run.
struct Started {
    std::shared_ptr<const GameInfo> game;
    bool headless = true;    ///< There is no window and no sound, and the user's data folder is left alone.
    bool replaying = false;  ///< The run is a recording, not somebody playing.
};

/// Says which player this machine's own input is. Without it, that is player 0.
struct Seated {
    int player = 0;
};

/// When a script holds which actions. After a load or a rewind, live input leaves those as they are.
struct ScriptedInputIntervals {
    /// An action that is down in the worlds from one tick until just before another.
    struct Hold {
        Name action{};
        TickNumber from = 0;
        TickNumber until = 0;
        int player = 0;  ///< As in a Binding: 0 is this machine's player.
    };
    std::vector<Hold> spans;

    /// Whether the script has this action down in the world of that tick.
    [[nodiscard]] bool holds(Name action, int player, TickNumber tick) const {
        for (const Hold& span : spans) {
            if (span.action == action && span.player == player && span.from <= tick && tick < span.until) {
                return true;
            }
        }
        return false;
    }
};

/// Something to tell the person playing, shown for a moment. One that a rule emits is part of the game, and goes
/// to the log. One that is posted is about the program, and goes to standard error.
struct Notice {
    std::string text{};
    std::optional<int> player{};  ///< If given, only that player's machine shows it.
};
PINWHEEL_DESCRIBE_BUILTIN(Notice, text, player)

/// Ends the run. Anyone may post it. A rule may emit it, and it takes effect once that tick is confirmed.
struct Quit {};
PINWHEEL_DESCRIBE_BUILTIN(Quit)

/// The last event of a run that ended well, with the last confirmed world.
struct Stopped {
    Snapshot snapshot;
};

}  // namespace pinwheel
