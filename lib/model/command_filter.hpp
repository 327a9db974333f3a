#pragma once

#include <pinwheel/events/network.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// A tick's commands, less those that make a rule throw.
struct CommandFilterResult {
    std::vector<Value> kept;
    std::vector<CommandFailed> failed;
};

/// Runs the tick after `before` with one more command at a time, so every machine leaves out the same ones. If the
/// tick throws without any command, all are kept. `commands` must be sorted by player.
CommandFilterResult filter_failing_commands(const Game& game, const Snapshot& before,
                                            const std::vector<Value>& commands);

/// The message of the exception that is being handled.
std::string get_current_error_message();

}  // namespace pinwheel
