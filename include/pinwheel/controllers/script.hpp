#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// Plays timed input from a text file. docs/command_line.md gives the format.
class Script {
public:
    /// Reads the whole file. A fault is an Error that names its line. If `networked`, naming another player is one.
    Script(Bus& bus, const GameInfo& game, const std::string& path, bool networked = false);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

private:
    struct Line;

    void post_input_intervals();
    void post_next_commands(const Snapshot& world);

    Bus& bus_;
    std::vector<Line> lines_;  // In order of tick.
    int seat_ = 0;
    std::optional<TickNumber> last_posted_tick_;
    std::vector<Subscription> subscriptions_;
};

}  // namespace pinwheel
