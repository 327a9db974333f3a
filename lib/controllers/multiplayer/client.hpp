#pragma once

#include "controllers/multiplayer/liveness_probe.hpp"

namespace pinwheel::network {

/// The role that replicates the host's log, sends it local input, follows its clock and verifies its hashes.
class Client {
public:
    /// Connects to `host` and sends a join request.
    Client(SessionContext& session, NetAddress host, const NetSlotRequest& request);
    /// Resumes on `connection` after a host migration. `committed_tick` is the last tick of the new host.
    Client(SessionContext& session, ConnectionPtr connection, PlayerId host, TickNumber committed_tick);

    /// Throws `Error` if the host rejects this peer or the worlds differ, and RejoinRequired if it is redirected.
    void poll();

    /// Call it once `is_host_lost()`.
    void disconnect_from_host();

    /// The world that a joining client starts from, once it has arrived.
    [[nodiscard]] const std::optional<Snapshot>& get_initial_snapshot() const { return initial_snapshot_; }
    /// Whether the host has left or timed out, so that a host migration must start.
    [[nodiscard]] bool is_host_lost() const;
    /// Whether every confirmed tick has been compared with the host's hash, or no more hashes will arrive.
    [[nodiscard]] bool are_hashes_verified() const;
    [[nodiscard]] bool is_desynced() const { return desync_.has_value(); }
    /// The clock speed (1 is real time) that converges on the host's tick.
    [[nodiscard]] float get_speed() const;
    [[nodiscard]] PlayerId get_host() const { return host_; }
    [[nodiscard]] const Connection& get_connection() const { return *connection_; }
    /// A bit mask of the players whose input the next tick waits for.
    [[nodiscard]] std::uint8_t get_awaited_players() const;

private:
    struct Desync {
        Snapshot local_snapshot;
        Milliseconds detection_time = 0;
    };

    void read_messages();
    void handle_message(const NetJoinAccept& accept);
    void handle_message(const NetSlotAssignment& assignment);
    void handle_message(const NetRemoteInput& remote);
    void handle_message(const NetHeartbeat& heartbeat);
    std::optional<std::string> take_world();
    void load_initial_snapshot();
    void verify_hashes();
    void report_desync();
    void throw_if_disconnected() const;
    void request_slot();
    void send_inputs();
    [[nodiscard]] float get_tick_lag() const;

    SessionContext& session_;
    ConnectionPtr connection_;
    NetSlotRequest slot_request_;
    LivenessProbe liveness_probe_;
    PlayerId host_ = 0;
    bool is_accepted_ = false;
    bool has_requested_slot_ = false;
    bool is_host_shutting_down_ = false;
    std::optional<std::uint64_t> world_size_;
    std::optional<Snapshot> initial_snapshot_;
    std::optional<Milliseconds> model_start_time_;
    TickNumber last_sent_tick_ = 0;

    TickNumber host_tick_ = 0;
    Milliseconds last_heartbeat_time_ = 0;
    std::uint8_t awaited_players_ = 0;
    std::map<TickNumber, ShortHash> host_hashes_;  // For ticks that are not yet confirmed locally.
    TickNumber last_verified_tick_ = 0;
    std::optional<Desync> desync_;
};

}  // namespace pinwheel::network
