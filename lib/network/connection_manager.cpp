#include "network/connection_manager.hpp"
#include <utility>

namespace pinwheel::network {

ConnectionManager::ConnectionManager(Transport& transport, std::string code, std::function<bool(NetAddress)> is_exempt)
    : transport_{transport}, code_{std::move(code)}, is_exempt_{std::move(is_exempt)} {}

ConnectionPtr ConnectionManager::connect(NetAddress address) {
    const ConnectionId id = transport_.connect(address);
    return connections_[id].connection = std::make_shared<Connection>(transport_, id, address, true, code_);
}

std::vector<ConnectionPtr> ConnectionManager::receive() {
    std::erase_if(rate_limits_, [&](const auto& entry) {
        return transport_.get_time() - entry.second.period_start > rate_limit_period;
    });
    std::vector<ConnectionPtr> accepted;
    // The budget keeps a flood of datagrams from delaying the next frame.
    for (int event_budget = 2 * max_datagrams_per_second; event_budget > 0; --event_budget) {
        const auto event = transport_.receive();
        if (!event) {
            break;
        }
        const ConnectionId id = event->connection_id;
        if (event->kind == TransportEvent::Kind::connected) {
            connections_[id].connection = std::make_shared<Connection>(transport_, id, event->from, false, code_);
        } else if (const auto found = connections_.find(id); found != connections_.end()) {
            found->second.connection->receive(*event);
            if (advance_handshake(found->second)) {
                accepted.push_back(found->second.connection);
            }
        }
    }
    return accepted;
}

// A failure is counted before the next attempt is verified, so parallel connections gain no extra guesses.
bool ConnectionManager::advance_handshake(ConnectionRecord& record) {
    Connection& connection = *record.connection;
    if (!connection.is_handshaking()) {
        return false;
    }
    if (!connection.is_initiator() && is_rate_limited(connection.get_address())) {
        connection.close("too many attempts from this address; try again in a minute");
    }
    connection.advance_handshake();
    count_failure(record);
    const bool is_accepted = connection.is_authenticated() && !connection.is_initiator();
    if (is_accepted && !is_exempt_(connection.get_address())) {
        ++get_rate_limit_state(connection.get_address()).success_count;
    }
    return is_accepted;
}

ConnectionManager::RateLimitState& ConnectionManager::get_rate_limit_state(NetAddress address) {
    return rate_limits_.try_emplace(address.ip, RateLimitState{.period_start = transport_.get_time()}).first->second;
}

void ConnectionManager::count_failure(ConnectionRecord& record) {
    if (record.connection->get_disconnect_reason() == DisconnectReason::protocol_error &&
        !std::exchange(record.is_failure_counted, true)) {
        ++get_rate_limit_state(record.connection->get_address()).failure_count;
    }
}

bool ConnectionManager::is_rate_limited(NetAddress address) const {
    const auto found = rate_limits_.find(address.ip);
    return found != rate_limits_.end() &&
           (found->second.failure_count >= max_auth_failures || found->second.success_count >= max_auth_successes) &&
           !is_exempt_(address);
}

void ConnectionManager::flush() {
    for (auto& [id, record] : connections_) {
        count_failure(record);
        if (record.connection.use_count() == 1 && !record.connection->is_handshaking()) {
            record.connection->close();
        }
        record.connection->flush();
    }
    transport_.flush();
    std::erase_if(connections_, [&](const auto& entry) {
        const bool is_finished = entry.second.connection->is_finished();
        if (is_finished) {
            transport_.close(entry.first);
        }
        return is_finished;
    });
}

}  // namespace pinwheel::network
