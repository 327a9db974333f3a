#pragma once

#include "controllers/multiplayer/commands.hpp"
#include "controllers/multiplayer/liveness_probe.hpp"

namespace pinwheel::network {

/// The role that writes the log. It commits a tick once it has every player's input for that tick.
class Host {
public:
    /// A client from before a host migration, which has a slot and the complete log.
    struct MigratedClient {
        ConnectionPtr connection;
        PlayerId player = 0;
    };

    /// Removes every remote player of the log who is not in `migrated_clients`.
    explicit Host(SessionContext& session, const std::vector<MigratedClient>& migrated_clients = {});

    /// Sends the world to a joining client, or closes `connection` with the reason.
    void accept_join_request(const ConnectionPtr& connection, const NetJoinRequest& request);
    /// Throws RejoinRequired if the session has continued without this peer.
    void poll();
    /// Stops committing ticks. Keep polling, so that the clients can verify the last hashes.
    void shut_down();

    /// After `shut_down`, whether a client is still connected and has not timed out.
    [[nodiscard]] bool has_clients_to_wait_for() const;
    /// A bit mask of the players whose input the next tick waits for.
    [[nodiscard]] std::uint8_t get_awaited_players() const;
    /// The maximum round-trip time to any player.
    [[nodiscard]] Milliseconds get_ping() const;

private:
    enum class Phase { loading, ready, playing, desynced };
    struct ClientState {
        ConnectionPtr connection;
        Phase phase = Phase::loading;
        Milliseconds phase_start_time = 0;
        PlayerId player = 0;
        TickNumber final_input_tick = 0;
        TickNumber last_hashed_tick = 0;
        NetSlotRequest request{};
        CommandValidator validator{};
    };

    void read_messages(ClientState& client);
    void handle_input(ClientState& client, const NetInput& input);
    void handle_desync_report(ClientState& client, TickNumber tick);
    void set_phase(ClientState& client, Phase phase);
    /// The host accepts NetRedirect from a client only while this is true.
    [[nodiscard]] bool was_recently_suspended() const;
    void probe_clients();
    void disconnect_stalled_clients();
    void remove_closed_clients();
    void assign_player_slots();
    void assign_slot(ClientState& client);
    void commit_ticks();
    void forward_input(PlayerId player, const NetInput& input);
    void append(const LogEntry& entry);
    void send_heartbeats();

    SessionContext& session_;
    std::vector<ClientState> clients_;
    LivenessProbe liveness_probe_;
    TickNumber last_forwarded_tick_;
    Milliseconds last_progress_time_;  // The last time at which no client was blocking the next tick.
    Milliseconds last_heartbeat_time_ = 0;
    std::optional<Milliseconds> shutdown_time_;
};

}  // namespace pinwheel::network
