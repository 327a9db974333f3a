#pragma once

#include <pinwheel/events/network.hpp>
#include "controllers/multiplayer/client.hpp"
#include "controllers/multiplayer/host_migration.hpp"

namespace pinwheel::network {

/// The validated form of NetworkOptions.
struct PeerOptions {
    std::string code{};
    std::optional<NetAddress> join{};  ///< If empty, this peer is the first host.
    std::optional<int> players{};
    std::optional<PlayerId> seat{};
    std::optional<Snapshot> world{};
    std::string identity{};  ///< Identifies the user, so that a host can return their previous slot.
    std::string program{};
};

/// One participant of a session, over any transport. No method blocks.
class Peer {
public:
    Peer(Bus& bus, Transport& transport, std::shared_ptr<const GameInfo> game, PeerOptions options);

    /// Receives, updates the current role, and sends. It runs on each Poll; while no clock runs, the owner calls it.
    /// Throws `Error` if this peer cannot continue.
    void poll();
    /// The world to start the model from. On a joining client it is empty until the host's world has arrived.
    [[nodiscard]] std::optional<Snapshot> get_initial_snapshot() const;

    /// Disconnects after the last ticks have been verified. Call `poll` until `has_left()`.
    void leave();
    /// Disconnects without that verification. Call `poll` until `has_left()`.
    void disconnect();
    [[nodiscard]] bool has_left() const;

private:
    void start_hosting();
    void rejoin(NetAddress host);
    void flush_local_input();
    void report_command_failure(const CommandFailed& failure);
    void accept_connections();
    void answer_request(PendingConnection& pending);
    void poll_role();
    void finish_migration(const HostMigration::Result& result);
    void post_join_command();
    void set_speed(float speed);
    void post_status();
    [[nodiscard]] bool is_ready_to_disconnect() const;
    [[nodiscard]] Milliseconds get_ping() const;
    [[nodiscard]] std::string get_waiting_reason() const;

    PeerOptions options_;
    IdentityHash identity_hash_ = hash_identity(options_.code, options_.identity);
    SessionContext session_;
    std::variant<std::monostate, Host, Client, HostMigration> role_;
    std::vector<PendingConnection> pending_connections_;
    std::string join_arguments_;  // Set once this peer is the host.
    bool is_rejoining_ = false;   // The model is waiting for the host's world.
    std::optional<Milliseconds> leave_time_;

    TickNumber last_flushed_tick_ = 0;
    float speed_ = 1;
    TickNumber last_model_tick_ = 0;
    Milliseconds last_step_time_ = 0;
    Milliseconds last_status_time_ = 0;
    std::deque<int> recent_rollbacks_;
    TickNumber next_failure_notice_tick_ = 0;  // Limits notices of failed commands to one a second.
    Subscription poll_subscription_;
    Subscription step_subscription_;
    Subscription pace_subscription_;
    Subscription failure_subscription_;
};

}  // namespace pinwheel::network
