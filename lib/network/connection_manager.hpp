#pragma once

#include <functional>
#include <map>
#include <vector>
#include "network/connection.hpp"

namespace pinwheel::network {

/// Owns the connections of a transport, and rate-limits authentication attempts by IP address.
class ConnectionManager {
public:
    /// `is_exempt` returns true for addresses that are never rate-limited, such as those of current players.
    ConnectionManager(Transport& transport, std::string code, std::function<bool(NetAddress)> is_exempt);

    ConnectionPtr connect(NetAddress address);
    /// Processes all transport events, and returns the incoming connections that have just authenticated.
    std::vector<ConnectionPtr> receive();
    /// Sends the datagrams that are due. Closes each connection that has no other owner, and erases finished ones.
    void flush();
    [[nodiscard]] bool is_idle() const { return connections_.empty(); }

private:
    struct RateLimitState {
        Milliseconds period_start = 0;
        int failure_count = 0;
        int success_count = 0;
    };
    struct ConnectionRecord {
        ConnectionPtr connection;
        bool is_failure_counted = false;  // Whether its protocol error has been counted.
    };

    /// Returns true if this call authenticated an incoming connection.
    bool advance_handshake(ConnectionRecord& record);
    void count_failure(ConnectionRecord& record);
    RateLimitState& get_rate_limit_state(NetAddress address);
    [[nodiscard]] bool is_rate_limited(NetAddress address) const;

    Transport& transport_;
    std::string code_;
    std::function<bool(NetAddress)> is_exempt_;
    std::map<ConnectionId, ConnectionRecord> connections_;
    std::map<std::uint32_t, RateLimitState> rate_limits_;  // By IP address.
};

}  // namespace pinwheel::network
