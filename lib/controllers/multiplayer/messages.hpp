#pragma once

// The session protocol. The host writes a log, each entry of which adds a player, removes one, or commits the commands
// of a tick. Clients send their commands to the host and replicate its log.
//
// Types and fields are encoded by position. Any change of order or type needs a new `protocol_version`.

#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/game_info.hpp>
#include <variant>
#include <vector>
#include "controllers/multiplayer/session_limits.hpp"
#include "network/connection.hpp"

namespace pinwheel::network {

using PlayerId = std::uint8_t;

/// The low 16 bits of a world's hash. A desync that collides (1 tick in 65,536) is detected on the next tick.
using ShortHash = std::uint16_t;

/// An encoded command.
struct NetCommand {
    std::uint16_t type = 0;  ///< An index into GameInfo::commands.
    std::string bytes{};

    friend bool operator==(const NetCommand&, const NetCommand&) = default;
};
using Commands = std::vector<NetCommand>;

/// Log entry: commits the commands of the next tick.
struct NetTick {
    Commands commands{};
};
/// Log entry: from the next tick on, every tick waits for the input of `player`.
struct NetAddPlayer {
    PlayerId player = 0;
    NetAddress address{};
    IdentityHash owner = 0;
};
/// Log entry: frees the slot of `player`.
struct NetRemovePlayer {
    PlayerId player = 0;
};
using LogEntry = std::variant<NetTick, NetAddPlayer, NetRemovePlayer>;

struct NetPlayerSlot {
    bool is_occupied = false;
    NetAddress address{};
    IdentityHash owner = 0;         ///< The current or most recent occupant.
    std::uint64_t last_change = 0;  ///< The number, from 1, of the entry that last changed the slot; 0 if none has.
};

/// The state that is derived from the log.
struct NetSessionState {
    std::uint64_t entry_count = 0;
    std::uint64_t digest = 0;                ///< A hash chain over all entries, by which two logs are compared.
    TickNumber tick = 0;                     ///< The last committed tick.
    std::uint8_t required_player_count = 0;  ///< The players that the first tick waits for; 0 once they have joined.
    std::array<NetPlayerSlot, max_players> slots{};
    Commands pending_commands{};  ///< The Joined and Left commands that precede the input of the next tick.
};

/// Client to host: asks to join, and identifies the client's build.
struct NetJoinRequest {
    std::string game{};
    std::string version{};
    std::uint64_t schema_hash = 0;  ///< Covers the actions, the command types and the player limit.
    std::uint64_t data_hash = 0;
};
/// Host to client: the state from which the client replicates the log. NetWorld follows.
struct NetJoinAccept {
    NetSessionState state{};
    std::vector<Commands> ticks{};  ///< The commands of the ticks after the world's, up to `state.tick`.
};
/// Host to client: announces a bulk transfer of a save of `size` bytes.
struct NetWorld {
    std::uint64_t size = 0;
};
/// Client to host: the client has caught up, and requests a slot.
struct NetSlotRequest {
    IdentityHash owner = 0;
    std::optional<PlayerId> slot{};  ///< If set, no other slot is acceptable.
};
/// Host to client: the slot that the preceding NetAddPlayer filled is the receiver's.
struct NetSlotAssignment {
    PlayerId player = 0;
};

/// Client to host: its commands for `tick`. It has none for the ticks between its previous NetInput and this one.
struct NetInput {
    TickNumber tick = 0;
    Commands commands{};
};
/// Host to client: another player's commands for an uncommitted tick, for prediction.
struct NetRemoteInput {
    PlayerId player = 0;
    NetInput input{};
};
/// Host to client, ten times a second. The offsets are relative to the last committed tick.
struct NetHeartbeat {
    std::int16_t tick_offset = 0;       ///< The tick of the host's model.
    std::int16_t confirmed_offset = 0;  ///< The tick of the last element of `hashes`.
    std::uint8_t awaited_players = 0;   ///< A bit mask of the players whose input the next tick waits for.
    std::vector<ShortHash> hashes{};
};

/// Client to host: the client's hash of `tick` differs, and it requests the host's world of that tick.
struct NetDesyncReport {
    TickNumber tick = 0;
};

/// Host to client: the host commits no more ticks, and stays connected only while its last hashes are verified.
struct NetHostShutdown {};
/// To a candidate host, or to an unresponsive peer: the position of the sender's log.
struct NetResumeRequest {
    std::uint64_t entry_count = 0;
    std::uint64_t digest = 0;
    std::vector<LogEntry> recent_entries{};
};
/// New host to client: the host's log continues the client's.
struct NetResumeAccept {
    TickNumber tick = 0;  ///< The last committed tick. The client resends its commands for later ticks.
};

/// To a peer that was removed from the session, or that sent NetJoinRequest to a client: where to join.
struct NetRedirect {
    std::optional<NetAddress> host{};  ///< If empty, the sender's address.
};

/// The first three alternatives are those of ControlMessage.
using Message = std::variant<NetChallenge, NetDisconnect, NetAuthentication, NetJoinRequest, NetJoinAccept, NetWorld,
                             NetSlotRequest, NetSlotAssignment, NetInput, NetRemoteInput, NetHeartbeat, NetDesyncReport,
                             NetHostShutdown, NetResumeRequest, NetResumeAccept, NetRedirect, LogEntry>;

std::string encode_message(const Message& message);
/// Throws `Error` unless `bytes` is exactly one message.
Message decode_message(std::string_view bytes);

void send_message(Connection& connection, const Message& message, SendMode mode = SendMode::immediate);
/// Sends NetWorld, and `save` as bulk data.
void send_world(Connection& connection, std::string_view save);
/// Returns the next message, if any. A malformed message rejects the connection instead.
std::optional<Message> read_message(Connection& connection);

/// Returns the error text for a `message` from `sender` that is not valid in the receiver's `state`.
std::string describe_unexpected_message(const Message& message, const Connection& sender, std::string_view state);

/// For std::visit.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

}  // namespace pinwheel::network
