#include "controllers/multiplayer/liveness_probe.hpp"
#include <algorithm>

namespace pinwheel::network {

void send_redirect(Connection& connection, std::optional<NetAddress> host) {
    send_message(connection, NetRedirect{host});
    connection.close(removed_from_session_message);
}

void throw_if_redirect(const Connection& connection, const Message& message) {
    if (const auto* redirect = std::get_if<NetRedirect>(&message)) {
        throw RejoinRequired{redirect->host.value_or(connection.get_address())};
    }
}

void LivenessProbe::poll(SessionContext& session, const std::vector<const Connection*>& connections) {
    // A probe gets its whole `handshake_timeout` before `disconnect_timeout` expires, so it delays no disconnect.
    const auto is_unresponsive = [&](const Connection* connection) {
        return session.get_time() - connection->get_last_receive_time() > disconnect_timeout - handshake_timeout;
    };
    if (connections.empty() || !std::ranges::all_of(connections, is_unresponsive)) {
        probes_.clear();
    } else if (probes_.empty()) {
        for (const Connection* connection : connections) {
            probes_.push_back(session.connection_manager.connect(connection->get_address()));
            send_message(*probes_.back(), session.log.make_resume_request());
        }
    }
    for (const ConnectionPtr& probe : probes_) {
        if (const auto response = read_message(*probe)) {
            throw_if_redirect(*probe, *response);
        }
    }
}

}  // namespace pinwheel::network
