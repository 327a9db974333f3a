#pragma once

// The limits of a session. docs/multiplayer.md states them for users.

#include "network/limits.hpp"

namespace pinwheel::network {

/// The number of ticks that a peer may simulate beyond the last committed tick.
inline constexpr int prediction_window = 30;
/// The number of confirmed snapshots that are retained for desync detection.
inline constexpr std::size_t max_confirmed_snapshots = 120;
/// The number of log entries that are retained for host migration. Logs differ by about `prediction_window` at most.
inline constexpr std::size_t max_retained_entries = 3 * std::size_t{prediction_window};

// The limits for one player in one tick. Excess local commands are queued for later ticks.
inline constexpr std::size_t max_tick_commands = 32;
inline constexpr std::size_t max_tick_bytes = 1024;
inline constexpr std::size_t max_queued_commands = 4096;
/// The number of distinct Names in one player's commands. Interned names are never freed.
inline constexpr std::size_t max_names = 1024;

inline constexpr std::size_t max_world_bytes = max_bulk_bytes;
/// Includes the clients that are still joining.
inline constexpr std::size_t max_clients = 16;

/// Replaces `disconnect_timeout` while a world is encoded, transferred and loaded, which blocks no other player.
inline constexpr Milliseconds loading_timeout = 30'000;
/// The time in which a joining client must receive the world and catch up.
inline constexpr Milliseconds join_timeout = bulk_transfer_timeout;
/// The time after which a joining client requests a slot even though it has not caught up.
inline constexpr Milliseconds catch_up_timeout = 4000;
/// The time for which a client may block the next tick before it is disconnected.
inline constexpr Milliseconds stall_timeout = 10'000;
/// The time for which a new host waits for the other players to connect.
inline constexpr Milliseconds migration_timeout = 8000;

}  // namespace pinwheel::network
