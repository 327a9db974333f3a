#pragma once

#include "controllers/multiplayer/host.hpp"

namespace pinwheel::network {

/// Elects the next host: the remaining player who joined first.
///
/// Each peer connects to every peer that joined earlier. A peer that gets no response becomes the host, accepts
/// connections for `migration_timeout`, and adopts the longest log. No tick that a survivor confirmed is committed
/// twice.
class HostMigration {
public:
    /// Another player has become the host.
    struct BecomeClient {
        ConnectionPtr connection;
        PlayerId host = 0;
        TickNumber committed_tick = 0;  ///< In the log of the new host.
    };
    /// This peer has become the host.
    struct BecomeHost {
        std::vector<Host::MigratedClient> migrated_clients;
    };
    struct InProgress {};
    using Result = std::variant<InProgress, BecomeClient, BecomeHost>;

    HostMigration(SessionContext& session, PlayerId old_host);

    /// Removes the connections that it accepts from `pending_connections`.
    /// Throws RejoinRequired or `Error` if the session has continued without this peer.
    Result poll(std::vector<PendingConnection>& pending_connections);

private:
    Result poll_earlier_peers();
    Result collect_clients(std::vector<PendingConnection>& pending_connections);
    [[nodiscard]] std::vector<PlayerId> get_later_peers() const;

    SessionContext& session_;
    std::vector<BecomeClient> earlier_peers_;
    Milliseconds last_candidate_time_;  // When `earlier_peers_` was last non-empty.
};

}  // namespace pinwheel::network
