#include "controllers/multiplayer/client.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/tools.hpp>
#include <pinwheel/state/changes.hpp>
#include <pinwheel/state/save.hpp>
#include "controllers/multiplayer/commands.hpp"
#include "core/format.hpp"

namespace pinwheel::network {

Client::Client(SessionContext& session, NetAddress host, const NetSlotRequest& request)
    : session_{session}, connection_{session.connection_manager.connect(host)}, slot_request_{request} {
    connection_->set_timeout(loading_timeout);
    connection_->expect_bulk();
    send_message(*connection_, make_join_request(*session.game));
}

Client::Client(SessionContext& session, ConnectionPtr connection, PlayerId host, TickNumber committed_tick)
    : session_{session},
      connection_{std::move(connection)},
      host_{host},
      is_accepted_{true},
      has_requested_slot_{true},
      last_sent_tick_{committed_tick},
      host_tick_{session.synchronizer.get_model_tick()},
      last_heartbeat_time_{session.get_time()} {}

void Client::poll() {
    try {
        read_messages();
    } catch (const Error& error) {
        connection_->reject(error.what());
    }
    if (desync_) {
        return report_desync();
    }
    if (!session_.synchronizer.is_running()) {
        throw_if_disconnected();
        return load_initial_snapshot();
    }
    verify_hashes();
    if (desync_) {
        return;
    }
    throw_if_disconnected();
    if (session_.synchronizer.get_local_player()) {
        liveness_probe_.poll(session_, {connection_.get()});
    }
    request_slot();
    send_inputs();
}

// A client that is no faster than the host never catches up. Once it has a slot, the other players wait for it.
void Client::request_slot() {
    constexpr float max_tick_lag = 6;
    model_start_time_ = model_start_time_.value_or(session_.get_time());
    if (!has_requested_slot_ &&
        (get_tick_lag() < max_tick_lag || session_.get_time() - *model_start_time_ > catch_up_timeout)) {
        has_requested_slot_ = true;
        send_message(*connection_, slot_request_);
    }
}

void Client::read_messages() {
    while (const auto message = read_message(*connection_)) {
        if (!desync_) {
            throw_if_redirect(*connection_, *message);
        }
        const auto throw_unexpected = [&] {
            throw Error{describe_unexpected_message(*message, *connection_, is_accepted_ ? "accepted" : "connecting")};
        };
        if (is_accepted_ == std::holds_alternative<NetJoinAccept>(*message)) {
            throw_unexpected();
        }
        std::visit(Overloaded{[&](const LogEntry& entry) { session_.append(entry); },
                              [&](const NetWorld& world) { world_size_ = world.size; },
                              [&](const NetHostShutdown&) { is_host_shutting_down_ = true; },
                              [&](const NetJoinAccept& accept) { handle_message(accept); },
                              [&](const NetSlotAssignment& assignment) { handle_message(assignment); },
                              [&](const NetRemoteInput& remote) { handle_message(remote); },
                              [&](const NetHeartbeat& heartbeat) { handle_message(heartbeat); },
                              [&](const auto&) { throw_unexpected(); }},
                   *message);
    }
}

void Client::handle_message(const NetJoinAccept& accept) {
    const std::vector<PlayerId> players = ReplicatedLog{*session_.game, accept.state}.get_players();
    if (players.empty()) {
        throw Error{format_text("the session state of tick {} has no players", accept.state.tick)};
    }
    host_ = players.front();
    NetSessionState state = accept.state;
    // The first host does not know its own external address.
    state.slots.at(host_).address = connection_->get_address();
    session_.log = ReplicatedLog{*session_.game, std::move(state)};
    for (const Commands& commands : accept.ticks) {
        decode_commands(*session_.game, commands);
        session_.synchronizer.commit_tick(commands);
    }
    is_accepted_ = true;
    host_tick_ = session_.log.get_committed_tick();
    last_heartbeat_time_ = session_.get_time();
}

void Client::handle_message(const NetSlotAssignment& assignment) {
    if (!has_requested_slot_ || session_.synchronizer.get_local_player() ||
        std::ranges::count(session_.log.get_players(), assignment.player) == 0) {
        throw Error{format_text("unexpected assignment of slot {}: it was not requested, or is not in the log",
                                assignment.player)};
    }
    session_.synchronizer.set_local_player(assignment.player);
    session_.post_notice(format_text("you are {}", format_player(assignment.player)));
    last_sent_tick_ = session_.log.get_committed_tick();
    connection_->set_timeout(disconnect_timeout);
}

void Client::handle_message(const NetRemoteInput& remote) {
    if (remote.player >= max_players || remote.player == session_.synchronizer.get_local_player() ||
        !fits_in_tick(remote.input.commands) ||
        remote.input.tick > session_.log.get_committed_tick() + 2 * TickNumber{prediction_window}) {
        throw Error{format_text("invalid remote input: player {}, tick {}, {} commands (last committed tick {})",
                                remote.player, remote.input.tick, remote.input.commands.size(),
                                session_.log.get_committed_tick())};
    }
    decode_commands(*session_.game, remote.input.commands);
    session_.synchronizer.add_remote_input(remote.player, remote.input);
}

void Client::handle_message(const NetHeartbeat& heartbeat) {
    if (heartbeat.confirmed_offset > 0 || heartbeat.hashes.size() > max_confirmed_snapshots) {
        throw Error{format_text("invalid heartbeat: confirmed tick offset {} (maximum 0), {} hashes (maximum {})",
                                heartbeat.confirmed_offset, heartbeat.hashes.size(), max_confirmed_snapshots)};
    }
    host_tick_ = session_.log.get_committed_tick() + heartbeat.tick_offset;
    last_heartbeat_time_ = session_.get_time();
    awaited_players_ = heartbeat.awaited_players;
    TickNumber tick = session_.log.get_committed_tick() + heartbeat.confirmed_offset - std::ssize(heartbeat.hashes);
    for (const ShortHash hash : heartbeat.hashes) {
        host_hashes_[++tick] = hash;
    }
}

std::optional<std::string> Client::take_world() {
    auto save = world_size_ ? connection_->take_bulk(*world_size_) : std::nullopt;
    if (save) {
        world_size_.reset();
    }
    return save;
}

void Client::load_initial_snapshot() {
    if (const auto save = take_world()) {
        initial_snapshot_ = decode_save(*save, session_.game, max_world_bytes);
        last_verified_tick_ = initial_snapshot_->tick();
        const TickNumber expected_tick =
            session_.log.get_committed_tick() - std::ssize(session_.synchronizer.get_unconfirmed_ticks());
        if (last_verified_tick_ != expected_tick) {
            throw Error{format_text("the host sent the world of tick {}, expected tick {}", last_verified_tick_,
                                    expected_tick)};
        }
    }
}

void Client::verify_hashes() {
    while (!host_hashes_.empty() &&
           host_hashes_.begin()->first <= session_.synchronizer.get_confirmed_snapshot().tick()) {
        const auto [tick, hash] = *host_hashes_.begin();
        host_hashes_.erase(host_hashes_.begin());
        if (const Snapshot* local_snapshot = session_.synchronizer.find_confirmed_snapshot(tick);
            local_snapshot != nullptr && get_short_hash(*local_snapshot) != hash) {
            desync_ = Desync{*local_snapshot, session_.get_time()};
            connection_->set_timeout(loading_timeout);
            connection_->expect_bulk();
            send_message(*connection_, NetDesyncReport{tick});
            session_.bus.post(KeepRecording{});
            return;
        }
        last_verified_tick_ = tick;
    }
}

void Client::report_desync() {
    const auto save = take_world();
    if (!save && !connection_->is_disconnected() && session_.get_time() - desync_->detection_time < join_timeout) {
        return;
    }
    std::string difference = "the host's snapshot of that tick is unavailable";
    if (save && !save->empty()) {
        const Snapshot host_snapshot = decode_save(*save, session_.game, max_world_bytes);
        difference = first_difference(desync_->local_snapshot, host_snapshot).value_or("only the hashes differ");
    }
    const auto player = session_.synchronizer.get_local_player();
    const std::string message = format_text(
        "{}'s world differs from the host's at tick {}: {}; a rule is not deterministic (try --check), or the builds "
        "differ",
        player ? format_player(*player) : "a joining client", desync_->local_snapshot.tick(), difference);
    connection_->close(message);
    throw Error{message};
}

void Client::throw_if_disconnected() const {
    const auto cause = connection_->get_disconnect_reason();
    const bool has_slot = session_.synchronizer.get_local_player().has_value();
    const std::string host = connection_->get_address().to_string();
    if (cause == DisconnectReason::timeout && !connection_->is_authenticated()) {
        throw Error{
            format_text("no answer from {}; check that the host is running, and that UDP can reach that port", host)};
    }
    if (cause == DisconnectReason::rejected) {
        throw Error{format_text("{} {}: {}", has_slot ? "dropped by" : "cannot join", host,
                                connection_->get_disconnect_message())};
    }
    if (cause == DisconnectReason::protocol_error) {
        throw Error{format_text("cannot play with {}: {}", host, connection_->get_disconnect_message())};
    }
    if (!has_slot && is_host_lost()) {
        throw Error{format_text("the host at {} left before this machine had joined", host)};
    }
}

void Client::send_inputs() {
    const RollbackSynchronizer& synchronizer = session_.synchronizer;
    while (synchronizer.get_local_player() && last_sent_tick_ < synchronizer.get_final_input_tick()) {
        ++last_sent_tick_;
        const NetInput input{last_sent_tick_,
                             synchronizer.get_input(*synchronizer.get_local_player(), last_sent_tick_)};
        if (!input.commands.empty()) {
            send_message(*connection_, input);
        } else if (last_sent_tick_ == synchronizer.get_final_input_tick()) {
            send_message(*connection_, input, SendMode::batched);
        }
    }
}

// A host that was only suspended would take a normal close for a quit, and continue alone.
void Client::disconnect_from_host() {
    if (connection_->get_disconnect_reason() == DisconnectReason::timeout) {
        send_redirect(*connection_);
    }
}

bool Client::is_host_lost() const {
    return !desync_ && (connection_->is_disconnected() ||
                        (is_host_shutting_down_ && (host_hashes_.empty() || !session_.synchronizer.is_running())));
}

bool Client::are_hashes_verified() const {
    return !desync_ && (last_verified_tick_ >= session_.synchronizer.get_confirmed_snapshot().tick() ||
                        is_host_shutting_down_ || connection_->is_disconnected());
}

float Client::get_tick_lag() const {
    const TickNumber committed_tick = session_.log.get_committed_tick();
    const bool lockstep = session_.game->lockstep;
    const Milliseconds heartbeat_age = session_.get_time() - last_heartbeat_time_ + connection_->get_ping() / 2;
    const float estimate =
        static_cast<float>(host_tick_ - committed_tick) + static_cast<float>(heartbeat_age * ticks_per_second) / 1000;
    const float max_prediction = session_.log.has_started() && !lockstep ? prediction_window : 0;
    return static_cast<float>(committed_tick - session_.synchronizer.get_model_tick()) +
           std::min(estimate, max_prediction);
}

float Client::get_speed() const {
    constexpr float lag_tolerance = 2;       // A smaller lag, in ticks, is not corrected.
    constexpr float convergence_ticks = 20;  // The lag falls to 1/e in this many ticks.
    const float lag = get_tick_lag();
    return std::abs(lag) < lag_tolerance ? 1 : std::clamp(1 + lag / convergence_ticks, 0.5F, 4.0F);
}

std::uint8_t Client::get_awaited_players() const {
    constexpr Milliseconds heartbeat_timeout = 500;
    return session_.get_time() - last_heartbeat_time_ > heartbeat_timeout ? static_cast<std::uint8_t>(1U << host_)
                                                                          : awaited_players_;
}

}  // namespace pinwheel::network
