#pragma once

#include "controllers/multiplayer/rollback_synchronizer.hpp"
#include "network/connection_manager.hpp"

namespace pinwheel::network {

/// The state that a peer keeps in every role: as the host, as a client, and during host migration.
struct SessionContext {
    SessionContext(Bus& model_bus, Transport& peer_transport, std::shared_ptr<const GameInfo> game_info,
                   const std::string& code);
    SessionContext(const SessionContext&) = delete;
    SessionContext& operator=(const SessionContext&) = delete;
    ~SessionContext() = default;

    /// Appends `entry` to the log and applies it to the synchronizer. Throws `Error` if it is not a valid next entry.
    void append(const LogEntry& entry);
    void post_notice(std::string text);
    [[nodiscard]] Milliseconds get_time() const { return transport.get_time(); }

    Bus& bus;
    Transport& transport;
    std::shared_ptr<const GameInfo> game;
    ReplicatedLog log;
    RollbackSynchronizer synchronizer;
    ConnectionManager connection_manager;
};

/// An authenticated incoming connection whose request has not been answered.
struct PendingConnection {
    ConnectionPtr connection;
    Milliseconds accept_time = 0;
    std::optional<Message> request{};
};

/// Returns text such as "player 2".
std::string format_player(PlayerId player);

inline ShortHash get_short_hash(const Snapshot& world) {
    return static_cast<ShortHash>(world.hash());
}

/// The disconnect message for a peer that the session has removed.
inline constexpr const char* removed_from_session_message = "the game went on without you; join it again";

}  // namespace pinwheel::network
