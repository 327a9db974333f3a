#pragma once

#include "controllers/multiplayer/session_context.hpp"

namespace pinwheel::network {

/// Thrown when the session has continued without this peer, which must rejoin at `host`.
struct RejoinRequired {
    NetAddress host{};
};

/// Sends NetRedirect and closes `connection`. Without `host`, the receiver rejoins at this peer's address.
void send_redirect(Connection& connection, std::optional<NetAddress> host = {});
/// Throws RejoinRequired if `message` is a NetRedirect.
void throw_if_redirect(const Connection& connection, const Message& message);

/// Opens new connections when every peer is unresponsive. The cause may be local, such as a suspend or a debugger. The
/// other peers have then closed the old connections, and answer a new one with NetRedirect.
class LivenessProbe {
public:
    /// `connections` are all those on which this peer expects traffic. Throws RejoinRequired if it is redirected.
    void poll(SessionContext& session, const std::vector<const Connection*>& connections);

private:
    std::vector<ConnectionPtr> probes_;
};

}  // namespace pinwheel::network
