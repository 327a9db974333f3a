#pragma once

// The limits of a connection. docs/multiplayer.md states them for users.

#include <cstddef>
#include <cstdint>

namespace pinwheel::network {

using Milliseconds = std::int64_t;

/// Increment it whenever the encoding of a message changes, including a message or a world of the session.
inline constexpr std::uint8_t protocol_version = 3;

inline constexpr std::size_t max_datagram_bytes = 1200;
inline constexpr int max_datagrams_per_second = 2000;
inline constexpr std::size_t max_unauthenticated_message_bytes = 128;
inline constexpr std::size_t max_message_bytes = std::size_t{1} << 20;
/// Applies separately to unacknowledged outgoing bytes and to unread incoming bytes.
inline constexpr std::size_t max_backlog_bytes = std::size_t{4} << 20;
inline constexpr std::size_t max_bulk_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_connections = 64;

// An IP address that reaches either count is rejected for the rest of `rate_limit_period`.
inline constexpr int max_auth_failures = 5;  ///< Wrong join codes and protocol errors.
inline constexpr int max_auth_successes = 20;
inline constexpr Milliseconds rate_limit_period = 60'000;

/// The time in which both ends must connect and authenticate.
inline constexpr Milliseconds handshake_timeout = 4000;
/// The default time without incoming data after which an authenticated connection ends.
inline constexpr Milliseconds disconnect_timeout = 5000;
/// The time in which a bulk transfer must complete.
inline constexpr Milliseconds bulk_transfer_timeout = 120'000;
/// The time for which a closed connection retransmits its last messages.
inline constexpr Milliseconds linger_timeout = 2000;

}  // namespace pinwheel::network
