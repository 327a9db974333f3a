#include "controllers/multiplayer/peer.hpp"
#include <algorithm>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/timeline.hpp>
#include "core/format.hpp"
#include "platform/network_interfaces.hpp"

namespace pinwheel::network {
namespace {

constexpr Milliseconds status_interval = 250;
/// Long enough for the receiver of a resume request to detect the loss of the host and complete a migration.
constexpr Milliseconds resume_request_timeout = 2 * (disconnect_timeout + handshake_timeout + migration_timeout);

std::string quote_shell_word(const std::string& word) {
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_./") == word.npos) {
        return word;
    }
    std::string quoted = "'";
    for (const char character : word) {
        quoted += character == '\'' ? std::string{"'\\''"} : std::string{character};
    }
    return quoted + "'";
}

}  // namespace

Peer::Peer(Bus& bus, Transport& transport, std::shared_ptr<const GameInfo> game, PeerOptions options)
    : options_{std::move(options)},
      session_{bus, transport, std::move(game), options_.code},
      poll_subscription_{bus.on<Poll>([this](const Poll&) { poll(); })},
      step_subscription_{bus.on<Stepped>([this](const Stepped& stepped) {
          session_.synchronizer.handle_step(stepped.snapshot.tick());
          flush_local_input();
      })},
      // The next poll overrides a game's own Pace.
      pace_subscription_{bus.on<Pace>([this](const Pace& pace) { speed_ = pace.speed; })},
      failure_subscription_{
          bus.on<CommandFailed>([this](const CommandFailed& failure) { report_command_failure(failure); })} {
    if (options_.join) {
        role_.emplace<Client>(session_, *options_.join, NetSlotRequest{identity_hash_, options_.seat});
    } else {
        start_hosting();
    }
}

void Peer::start_hosting() {
    NetSessionState state = make_initial_state(*session_.game, options_.world.value());
    state.required_player_count = static_cast<std::uint8_t>(options_.players.value_or(state.required_player_count));
    session_.log = ReplicatedLog{*session_.game, std::move(state)};
    const PlayerId player = session_.log.choose_slot({identity_hash_, options_.seat});
    session_.append(NetAddPlayer{.player = player, .owner = identity_hash_});
    session_.synchronizer.set_local_player(player);
    role_.emplace<Host>(session_);
}

std::optional<Snapshot> Peer::get_initial_snapshot() const {
    const auto* client = std::get_if<Client>(&role_);
    return client != nullptr ? client->get_initial_snapshot() : options_.world;
}

void Peer::poll() {
    accept_connections();
    try {
        poll_role();
    } catch (const RejoinRequired& redirect) {
        leave_time_ ? disconnect() : rejoin(redirect.host);
    }
    if (leave_time_ && is_ready_to_disconnect()) {
        disconnect();
    }
    if (!leave_time_) {
        session_.synchronizer.set_ping(get_ping());
        session_.synchronizer.update_model();
        post_status();
    }
    session_.connection_manager.flush();
}

void Peer::rejoin(NetAddress host) {
    if (session_.synchronizer.is_running()) {
        session_.post_notice("the game went on without you; joining it again");
        is_rejoining_ = true;
    }
    options_.seat = session_.synchronizer.get_local_player() ? session_.synchronizer.get_local_player() : options_.seat;
    role_.emplace<Client>(session_, host, NetSlotRequest{identity_hash_, options_.seat});
    session_.synchronizer.reset();
    session_.log = ReplicatedLog{*session_.game, {}};
    pending_connections_.clear();
    join_arguments_.clear();
}

// Sends local commands as soon as their tick is final. Each frame saved is one tick less of rollback for the others.
void Peer::flush_local_input() {
    const RollbackSynchronizer& synchronizer = session_.synchronizer;
    const bool has_new_final_tick =
        std::exchange(last_flushed_tick_, synchronizer.get_final_input_tick()) != synchronizer.get_final_input_tick();
    if (has_new_final_tick && synchronizer.get_local_player() &&
        !synchronizer.get_input(*synchronizer.get_local_player(), synchronizer.get_final_input_tick()).empty()) {
        poll();
    }
}

void Peer::report_command_failure(const CommandFailed& failure) {
    if (failure.tick >= next_failure_notice_tick_) {
        next_failure_notice_tick_ = failure.tick + ticks_per_second;
        session_.post_notice(
            sanitize_text(format_text("{}'s {} was left out of tick {}, as a rule threw: {}; it was {}",
                                      format_player(static_cast<PlayerId>(get_command_player(failure.command))),
                                      failure.command.name(), failure.tick, failure.message, failure.command.json())));
    }
}

void Peer::accept_connections() {
    for (ConnectionPtr& connection : session_.connection_manager.receive()) {
        pending_connections_.push_back({std::move(connection), session_.get_time()});
    }
    for (PendingConnection& pending : pending_connections_) {
        while (auto message = read_message(*pending.connection)) {
            if (std::exchange(pending.request, std::move(message))) {
                pending.connection->reject(
                    describe_unexpected_message(*pending.request, *pending.connection, "request pending"));
            }
        }
        answer_request(pending);
    }
    std::erase_if(pending_connections_, [](const PendingConnection& pending) {
        return !pending.connection || pending.connection->is_disconnected();
    });
}

// A request that cannot be answered yet stays pending.
void Peer::answer_request(PendingConnection& pending) {
    Connection& connection = *pending.connection;
    if (leave_time_ || is_rejoining_ || connection.is_disconnected()) {
        return connection.close();
    }
    if (!pending.request) {
        if (session_.get_time() - pending.accept_time > loading_timeout) {
            connection.reject(format_text("no request received within {} s", loading_timeout / 1000));
        }
        return;
    }
    auto* host = std::get_if<Host>(&role_);
    const auto* client = std::get_if<Client>(&role_);
    if (const auto* join_request = std::get_if<NetJoinRequest>(&*pending.request)) {
        if (host != nullptr && session_.synchronizer.is_running()) {
            host->accept_join_request(std::exchange(pending.connection, nullptr), *join_request);
        } else if (client != nullptr) {
            send_redirect(connection, client->get_connection().get_address());
        }
    } else if (const auto* resume_request = std::get_if<NetResumeRequest>(&*pending.request)) {
        const bool has_slot = session_.log.find_player_at(connection.get_address()).has_value();
        const bool has_timed_out = session_.get_time() - pending.accept_time > resume_request_timeout;
        if (host != nullptr && (!has_slot || has_timed_out)) {
            send_redirect(connection);
        } else if (client != nullptr &&
                   ((!has_slot && resume_request->entry_count <= session_.log.get_state().entry_count) ||
                    has_timed_out)) {
            send_redirect(connection, client->get_connection().get_address());
        }
    } else {
        connection.reject(describe_unexpected_message(*pending.request, connection, "awaiting request"));
    }
}

void Peer::poll_role() {
    if (auto* migration = std::get_if<HostMigration>(&role_)) {
        finish_migration(migration->poll(pending_connections_));
    }
    if (auto* host = std::get_if<Host>(&role_)) {
        host->poll();
        set_speed(1);
        post_join_command();
    } else if (auto* client = std::get_if<Client>(&role_)) {
        client->poll();
        if (client->get_initial_snapshot() && std::exchange(is_rejoining_, false)) {
            session_.bus.post(Load{*client->get_initial_snapshot()});
        }
        set_speed(client->get_speed());
        if (client->is_host_lost() && !leave_time_) {
            const PlayerId old_host = client->get_host();
            client->disconnect_from_host();
            role_.emplace<HostMigration>(session_, old_host);
        }
    }
}

void Peer::finish_migration(const HostMigration::Result& result) {
    if (const auto* as_client = std::get_if<HostMigration::BecomeClient>(&result)) {
        role_.emplace<Client>(session_, as_client->connection, as_client->host, as_client->committed_tick);
        session_.post_notice(format_text("{} is now the host", format_player(as_client->host)));
    } else if (const auto* as_host = std::get_if<HostMigration::BecomeHost>(&result)) {
        role_.emplace<Host>(session_, as_host->migrated_clients);
        session_.post_notice("you are now the host");
    }
}

// This runs on the first poll, so that the command is not printed while a long setup is still running.
void Peer::post_join_command() {
    if (join_arguments_.empty()) {
        NetAddress address = session_.transport.get_address();
        address.ip = address.ip != 0 ? address.ip : find_local_ipv4_address().value_or(loopback_ip);
        const std::string program = options_.program.empty() ? session_.game->name : options_.program;
        join_arguments_ = format_text("--join {} --code {}", address.to_string(), quote_shell_word(options_.code));
        session_.post_notice(format_text("others join with: {} {}", quote_shell_word(program), join_arguments_));
    }
}

void Peer::set_speed(float speed) {
    if (session_.synchronizer.is_running() && !leave_time_ && std::exchange(speed_, speed) != speed) {
        session_.bus.post(Pace{speed});
    }
}

void Peer::leave() {
    leave_time_ = session_.get_time();
    if (auto* host = std::get_if<Host>(&role_)) {
        host->shut_down();
    } else if (std::holds_alternative<HostMigration>(role_) || !session_.synchronizer.is_running()) {
        disconnect();
    }
}

bool Peer::is_ready_to_disconnect() const {
    if (const auto* client = std::get_if<Client>(&role_)) {
        return client->are_hashes_verified() ||
               (!client->is_desynced() && session_.get_time() - *leave_time_ > linger_timeout);
    }
    const auto* host = std::get_if<Host>(&role_);
    return host == nullptr || !host->has_clients_to_wait_for();
}

void Peer::disconnect() {
    leave_time_ = leave_time_.value_or(session_.get_time());
    role_.emplace<std::monostate>();
    pending_connections_.clear();
}

bool Peer::has_left() const {
    return std::holds_alternative<std::monostate>(role_) && session_.connection_manager.is_idle();
}

Milliseconds Peer::get_ping() const {
    if (const auto* host = std::get_if<Host>(&role_)) {
        return host->get_ping();
    }
    const auto* client = std::get_if<Client>(&role_);
    return client != nullptr ? client->get_connection().get_ping() : 0;
}

void Peer::post_status() {
    const Milliseconds now = session_.get_time();
    if (std::exchange(last_model_tick_, session_.synchronizer.get_model_tick()) !=
        session_.synchronizer.get_model_tick()) {
        last_step_time_ = now;
    }
    if (now - last_status_time_ < status_interval) {
        return;
    }
    last_status_time_ = now;
    recent_rollbacks_.push_back(session_.synchronizer.take_max_rollback());
    if (std::ssize(recent_rollbacks_) > 1000 / status_interval) {
        recent_rollbacks_.pop_front();
    }
    const bool waiting = now - last_step_time_ >= status_interval || !session_.synchronizer.get_local_player();
    session_.bus.post(NetworkStatus{.players = static_cast<int>(session_.log.get_players().size()),
                                    .wanted = session_.log.has_started()
                                                  ? session_.game->min_player_count
                                                  : session_.log.get_state().required_player_count,
                                    .hosting = std::holds_alternative<Host>(role_),
                                    .ping = static_cast<int>(get_ping()),
                                    .rollback = std::ranges::max(recent_rollbacks_),
                                    .waiting = waiting ? get_waiting_reason() : "",
                                    .invitation = join_arguments_});
}

std::string Peer::get_waiting_reason() const {
    if (std::holds_alternative<HostMigration>(role_)) {
        return "The host has gone: finding a new one";
    }
    if (!session_.log.has_started()) {
        return format_text("Waiting for players: {} of {}", session_.log.get_players().size(),
                           session_.log.get_state().required_player_count);
    }
    if (!session_.synchronizer.get_local_player()) {
        return "Joining";
    }
    const auto* host = std::get_if<Host>(&role_);
    const unsigned awaited =
        host != nullptr ? host->get_awaited_players() : std::get<Client>(role_).get_awaited_players();
    std::string names;
    for (PlayerId player = 0; player < max_players; ++player) {
        if ((awaited >> player & 1U) != 0 && player != session_.synchronizer.get_local_player()) {
            names += format_text("{}{}", names.empty() ? "" : ", ", format_player(player));
        }
    }
    return format_text("Waiting for {}", names.empty() ? "the network" : names);
}

}  // namespace pinwheel::network
