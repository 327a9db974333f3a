#pragma once

#include <set>
#include "controllers/multiplayer/messages.hpp"

namespace pinwheel::network {

NetCommand encode_command(const GameInfo& game, ValueRef command);
/// Throws `Error` unless `command` is well formed and `game` accepts it.
Value decode_command(const GameInfo& game, const NetCommand& command);
std::vector<Value> decode_commands(const GameInfo& game, const Commands& commands);

/// Whether `commands` is within `max_tick_commands` and `max_tick_bytes`.
bool fits_in_tick(const Commands& commands);
/// Whether `command` is Joined or Left, which only the log may issue.
bool is_membership_command(ValueRef command);

/// Validates the input of one remote player.
class CommandValidator {
public:
    /// Throws `Error` unless `game` accepts each command, each belongs to `player`, and no limit is exceeded.
    void validate(const GameInfo& game, PlayerId player, const Commands& commands);

private:
    void collect_names(const Type& type, const std::byte* value);

    std::set<Name> names_;
};

/// Returns the request that identifies this build of `game`.
NetJoinRequest make_join_request(const GameInfo& game);
/// Returns the reason that the two builds cannot play together, or an empty string if they can.
std::string find_incompatibility(const NetJoinRequest& host, const NetJoinRequest& client);

}  // namespace pinwheel::network
