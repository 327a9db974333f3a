#include "controllers/multiplayer/host_migration.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel::network {
namespace {

const NetResumeRequest* find_resume_request(const PendingConnection& pending) {
    return pending.request && !pending.connection->is_disconnected() ? std::get_if<NetResumeRequest>(&*pending.request)
                                                                     : nullptr;
}

}  // namespace

HostMigration::HostMigration(SessionContext& session, PlayerId old_host)
    : session_{session}, last_candidate_time_{session.get_time()} {
    for (const PlayerId player : session.log.get_players()) {
        if (player == session.synchronizer.get_local_player()) {
            break;
        }
        if (player != old_host) {
            earlier_peers_.push_back(
                {session.connection_manager.connect(session.log.get_state().slots.at(player).address), player});
            send_message(*earlier_peers_.back().connection, session.log.make_resume_request());
        }
    }
}

HostMigration::Result HostMigration::poll(std::vector<PendingConnection>& pending_connections) {
    return earlier_peers_.empty() ? collect_clients(pending_connections) : poll_earlier_peers();
}

HostMigration::Result HostMigration::poll_earlier_peers() {
    last_candidate_time_ = session_.get_time();
    for (const BecomeClient& peer : earlier_peers_) {
        if (const auto message = read_message(*peer.connection)) {
            throw_if_redirect(*peer.connection, *message);
            const auto* accept = std::get_if<NetResumeAccept>(&*message);
            if (accept != nullptr && accept->tick >= session_.log.get_committed_tick()) {
                return BecomeClient{peer.connection, peer.host, accept->tick};
            }
            peer.connection->reject(describe_unexpected_message(*message, *peer.connection, "migrating"));
        }
        if (peer.connection->is_authenticated() &&
            peer.connection->get_disconnect_reason() == DisconnectReason::rejected) {
            throw Error{format_text("dropped by {}: {}", peer.connection->get_address().to_string(),
                                    peer.connection->get_disconnect_message())};
        }
    }
    std::erase_if(earlier_peers_, [](const BecomeClient& peer) { return peer.connection->is_disconnected(); });
    return InProgress{};
}

std::vector<PlayerId> HostMigration::get_later_peers() const {
    std::vector<PlayerId> players = session_.log.get_players();
    const auto local_position = std::ranges::find(players, session_.synchronizer.get_local_player().value());
    if (local_position == players.end()) {
        throw Error{removed_from_session_message};
    }
    players.erase(players.begin(), local_position + 1);
    return players;
}

HostMigration::Result HostMigration::collect_clients(std::vector<PendingConnection>& pending_connections) {
    std::map<PlayerId, const PendingConnection*> present;
    for (const PendingConnection& pending : pending_connections) {
        if (const NetResumeRequest* request = find_resume_request(pending)) {
            for (const LogEntry& entry : session_.log.get_extension_from(*request)) {
                session_.append(entry);
            }
        }
    }
    for (const PendingConnection& pending : pending_connections) {
        if (const auto player = session_.log.find_player_at(pending.connection->get_address());
            player && find_resume_request(pending)) {
            present[*player] = &pending;
        }
    }
    const std::vector<PlayerId> expected = get_later_peers();
    if (session_.get_time() - last_candidate_time_ < migration_timeout &&
        !std::ranges::all_of(expected, [&](PlayerId player) { return present.contains(player); })) {
        return InProgress{};
    }

    BecomeHost result;
    for (const PlayerId player : expected) {
        const PendingConnection* pending = present[player];
        if (const auto missing = pending != nullptr
                                     ? session_.log.get_entries_missing_from(*find_resume_request(*pending))
                                     : std::nullopt) {
            send_message(*pending->connection, NetResumeAccept{session_.log.get_committed_tick()});
            for (const LogEntry& entry : *missing) {
                send_message(*pending->connection, entry);
            }
            result.migrated_clients.push_back({pending->connection, player});
        }
    }
    std::erase_if(pending_connections, [&](const PendingConnection& pending) {
        return std::ranges::count(result.migrated_clients, pending.connection, &Host::MigratedClient::connection) != 0;
    });
    return result;
}

}  // namespace pinwheel::network
