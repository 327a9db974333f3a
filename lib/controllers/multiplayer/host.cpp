#include "controllers/multiplayer/host.hpp"
#include <algorithm>
#include <array>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/tools.hpp>
#include <pinwheel/state/save.hpp>
#include "core/format.hpp"

namespace pinwheel::network {
namespace {

constexpr Milliseconds heartbeat_interval = 100;

}  // namespace

Host::Host(SessionContext& session, const std::vector<MigratedClient>& migrated_clients)
    : session_{session},
      last_forwarded_tick_{session.log.get_committed_tick()},
      last_progress_time_{session.get_time()} {
    for (const MigratedClient& migrated : migrated_clients) {
        clients_.push_back({migrated.connection, Phase::playing, session.get_time(), migrated.player,
                            session.log.get_committed_tick(), session.synchronizer.get_confirmed_snapshot().tick()});
    }
    for (const PlayerId player : session.log.get_players()) {
        if (player != session.synchronizer.get_local_player() &&
            std::ranges::count(migrated_clients, player, &MigratedClient::player) == 0) {
            append(NetRemovePlayer{player});
        }
    }
}

void Host::accept_join_request(const ConnectionPtr& connection, const NetJoinRequest& request) {
    if (const std::string reason = find_incompatibility(make_join_request(*session_.game), request); !reason.empty()) {
        return connection->close(reason);
    }
    // The player limit is checked when a slot is requested: this may be a crashed player who has not yet timed out.
    if (clients_.size() >= max_clients) {
        return connection->close(format_text("too many clients are connected (maximum {}); try again", max_clients));
    }
    const Snapshot& world = session_.synchronizer.get_confirmed_snapshot();
    const std::string save = encode_save(world, Compression::full);
    if (save.size() > max_world_bytes) {
        return connection->close(format_text("the world is too large to send: it has {} bytes, and the limit is {} MiB",
                                             save.size(), max_world_bytes >> 20));
    }
    const auto& ticks = session_.synchronizer.get_unconfirmed_ticks();
    send_message(*connection, NetJoinAccept{session_.log.get_state(), {ticks.begin(), ticks.end()}});
    send_world(*connection, save);
    set_phase(clients_.emplace_back(ClientState{.connection = connection, .last_hashed_tick = world.tick()}),
              Phase::loading);
}

void Host::set_phase(ClientState& client, Phase phase) {
    client.phase = phase;
    client.phase_start_time = session_.get_time();
    client.connection->set_timeout(phase == Phase::playing ? disconnect_timeout : loading_timeout);
}

void Host::poll() {
    for (ClientState& client : clients_) {
        try {
            read_messages(client);
        } catch (const Error& error) {
            client.connection->reject(error.what());
        }
    }
    probe_clients();
    disconnect_stalled_clients();
    remove_closed_clients();
    if (!shutdown_time_) {
        assign_player_slots();
        commit_ticks();
        if (session_.get_time() - last_heartbeat_time_ >= heartbeat_interval) {
            send_heartbeats();
        }
    }
}

void Host::read_messages(ClientState& client) {
    while (const auto message = read_message(*client.connection)) {
        if (client.phase == Phase::playing && was_recently_suspended()) {
            throw_if_redirect(*client.connection, *message);
        }
        const auto* input = std::get_if<NetInput>(&*message);
        const auto* slot_request = std::get_if<NetSlotRequest>(&*message);
        const auto* desync_report = std::get_if<NetDesyncReport>(&*message);
        if (input != nullptr && client.phase == Phase::playing) {
            handle_input(client, *input);
        } else if (slot_request != nullptr && client.phase == Phase::loading) {
            client.request = *slot_request;
            set_phase(client, Phase::ready);
        } else if (desync_report != nullptr && client.phase != Phase::desynced) {
            handle_desync_report(client, desync_report->tick);
        } else if (!std::holds_alternative<NetRedirect>(*message)) {
            constexpr std::array phase_names{"loading", "ready", "playing", "desynced"};
            throw Error{describe_unexpected_message(*message, *client.connection,
                                                    phase_names.at(static_cast<std::size_t>(client.phase)))};
        }
    }
}

void Host::handle_input(ClientState& client, const NetInput& input) {
    const TickNumber max_tick = session_.log.get_committed_tick() + prediction_window + 1;
    if (input.tick <= client.final_input_tick || input.tick > max_tick) {
        throw Error{format_text("received input for tick {}, outside {} to {}", input.tick, client.final_input_tick + 1,
                                max_tick)};
    }
    client.validator.validate(*session_.game, client.player, input.commands);
    client.final_input_tick = input.tick;
    session_.synchronizer.add_remote_input(client.player, input);
    forward_input(client.player, input);
}

// The client compares the two worlds, so the host never decodes a world from a client.
void Host::handle_desync_report(ClientState& client, TickNumber tick) {
    const bool had_slot = client.phase == Phase::playing;
    set_phase(client, Phase::desynced);
    if (had_slot) {
        append(NetRemovePlayer{client.player});
    }
    const Snapshot* world = session_.synchronizer.find_confirmed_snapshot(tick);
    send_world(*client.connection, world != nullptr ? encode_save(*world, Compression::full) : "");
    session_.bus.post(KeepRecording{});
}

bool Host::was_recently_suspended() const {
    const Milliseconds now = session_.get_time();
    const auto wake_time = session_.transport.get_wake_time();
    return wake_time && now - *wake_time <= disconnect_timeout;
}

void Host::probe_clients() {
    std::vector<const Connection*> connections;
    for (const ClientState& client : clients_) {
        if (client.phase == Phase::playing && !shutdown_time_ && was_recently_suspended()) {
            connections.push_back(client.connection.get());
        }
    }
    liveness_probe_.poll(session_, connections);
}

void Host::disconnect_stalled_clients() {
    const TickNumber committed_tick = session_.log.get_committed_tick();
    if (session_.synchronizer.get_final_input_tick() <= committed_tick || shutdown_time_) {
        last_progress_time_ = session_.get_time();
    }
    for (const ClientState& client : clients_) {
        if (client.phase != Phase::playing) {
            if (session_.get_time() - client.phase_start_time > join_timeout) {
                client.connection->close(
                    format_text("this machine could not catch up with the game in {} s", join_timeout / 1000));
            }
        } else if (client.final_input_tick <= committed_tick &&
                   session_.get_time() - std::max(last_progress_time_, client.phase_start_time) > stall_timeout) {
            client.connection->close(
                format_text("this machine kept the others waiting for more than {} s", stall_timeout / 1000));
        }
    }
}

void Host::remove_closed_clients() {
    const auto closed = std::ranges::stable_partition(
        clients_, [](const ClientState& state) { return !state.connection->is_disconnected(); });
    const std::vector<ClientState> removed(std::make_move_iterator(closed.begin()),
                                           std::make_move_iterator(closed.end()));
    clients_.erase(closed.begin(), closed.end());
    for (const ClientState& client : removed) {
        const bool had_slot = client.phase == Phase::playing;
        if (!client.connection->get_disconnect_message().empty()) {
            session_.post_notice(
                format_text("{} was dropped: {}",
                            had_slot ? format_player(client.player) : client.connection->get_address().to_string(),
                            client.connection->get_disconnect_message()));
        }
        if (client.connection->get_disconnect_reason() == DisconnectReason::timeout) {
            send_redirect(*client.connection);
        }
        client.connection->close();
        if (had_slot) {
            append(NetRemovePlayer{client.player});
        }
    }
}

void Host::assign_player_slots() {
    for (ClientState& client : clients_) {
        // A crashed player may reconnect before the old connection times out. Waiting for traffic from every player, or
        // for their removal, lets that player regain the same slot.
        const auto may_have_crashed = [&](const ClientState& other) {
            return other.phase == Phase::playing && other.connection->get_last_receive_time() < client.phase_start_time;
        };
        if (client.phase == Phase::ready && std::ranges::none_of(clients_, may_have_crashed)) {
            assign_slot(client);
        }
    }
}

void Host::assign_slot(ClientState& client) {
    try {
        client.player = session_.log.choose_slot(client.request);
    } catch (const Error& error) {
        return client.connection->close(error.what());
    }
    client.final_input_tick = session_.log.get_committed_tick();
    append(NetAddPlayer{client.player, client.connection->get_address(), client.request.owner});
    send_message(*client.connection, NetSlotAssignment{client.player});
    set_phase(client, Phase::playing);
}

void Host::commit_ticks() {
    const PlayerId local_player = session_.synchronizer.get_local_player().value();
    while (last_forwarded_tick_ < session_.synchronizer.get_final_input_tick()) {
        ++last_forwarded_tick_;
        forward_input(local_player,
                      {last_forwarded_tick_, session_.synchronizer.get_input(local_player, last_forwarded_tick_)});
    }
    while (session_.log.has_started() && get_awaited_players() == 0) {
        append(NetTick{session_.synchronizer.get_all_inputs(session_.log.get_committed_tick() + 1)});
        last_progress_time_ = session_.get_time();
    }
}

void Host::forward_input(PlayerId player, const NetInput& input) {
    if (input.commands.empty() || session_.game->lockstep) {
        return;
    }
    for (const ClientState& client : clients_) {
        if (client.phase == Phase::playing && client.player != player) {
            send_message(*client.connection, NetRemoteInput{player, input});
        }
    }
}

void Host::append(const LogEntry& entry) {
    if (shutdown_time_) {
        return;
    }
    session_.append(entry);
    for (const ClientState& client : clients_) {
        if (client.phase != Phase::desynced) {
            send_message(*client.connection, entry, SendMode::batched);
        }
    }
}

void Host::send_heartbeats() {
    last_heartbeat_time_ = session_.get_time();
    const RollbackSynchronizer& synchronizer = session_.synchronizer;
    const TickNumber confirmed = synchronizer.get_confirmed_snapshot().tick();
    for (ClientState& client : clients_) {
        NetHeartbeat heartbeat{
            static_cast<std::int16_t>(synchronizer.get_model_tick() - session_.log.get_committed_tick()),
            static_cast<std::int16_t>(confirmed - session_.log.get_committed_tick()), get_awaited_players()};
        for (TickNumber tick = std::exchange(client.last_hashed_tick, confirmed) + 1; tick <= confirmed; ++tick) {
            if (const Snapshot* world = synchronizer.find_confirmed_snapshot(tick)) {
                heartbeat.hashes.push_back(get_short_hash(*world));
            }
        }
        if (client.phase != Phase::desynced) {
            send_message(*client.connection, heartbeat, SendMode::batched);
        }
    }
}

void Host::shut_down() {
    send_heartbeats();
    shutdown_time_ = session_.get_time();
    for (const ClientState& client : clients_) {
        send_message(*client.connection, NetHostShutdown{});
    }
}

bool Host::has_clients_to_wait_for() const {
    return std::ranges::any_of(clients_, [&](const ClientState& client) {
        return session_.get_time() - shutdown_time_.value() <
               (client.phase == Phase::desynced ? stall_timeout : disconnect_timeout);
    });
}

std::uint8_t Host::get_awaited_players() const {
    const TickNumber committed_tick = session_.log.get_committed_tick();
    unsigned mask = session_.synchronizer.get_final_input_tick() <= committed_tick
                        ? 1U << session_.synchronizer.get_local_player().value()
                        : 0;
    for (const ClientState& client : clients_) {
        if (client.phase == Phase::playing && client.final_input_tick <= committed_tick) {
            mask |= 1U << client.player;
        }
    }
    return static_cast<std::uint8_t>(mask);
}

Milliseconds Host::get_ping() const {
    Milliseconds max_ping = 0;
    for (const ClientState& client : clients_) {
        if (client.phase == Phase::playing) {
            max_ping = std::max(max_ping, client.connection->get_ping());
        }
    }
    return max_ping;
}

}  // namespace pinwheel::network
