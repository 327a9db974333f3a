#include "controllers/multiplayer/rollback_synchronizer.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/commands.hpp>
#include <pinwheel/events/network.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include "controllers/multiplayer/commands.hpp"
#include "core/format.hpp"

namespace pinwheel::network {

RollbackSynchronizer::RollbackSynchronizer(Bus& bus, const GameInfo& game, const ReplicatedLog& log)
    : bus_{bus}, game_{game}, log_{log} {
    subscriptions_.push_back(bus.on<Restored>([this](const Restored& restored) {
        if (!is_running()) {
            confirmed_snapshots_.push_back(restored.snapshot);
            model_tick_ = submitted_final_tick_ = restored.snapshot.tick();
            if (local_player_) {
                bus_.post(Seated{*local_player_});
            }
        }
    }));
    subscriptions_.push_back(
        bus.on<Confirmed>([this](const Confirmed& tick) { store_confirmed_snapshot(tick.snapshot); }));
    for (const Type* type : game.commands) {
        subscriptions_.push_back(bus.on(*type, [this](const AnyEvent& command) { queue_local_command(command); }));
    }
}

void RollbackSynchronizer::handle_step(TickNumber tick) {
    model_tick_ = std::max(model_tick_, tick);
    update_model();
}

void RollbackSynchronizer::queue_local_command(ValueRef command) {
    if (bus_.get_event_origin() == EventOrigin::rule || is_rejoining_ || is_membership_command(command)) {
        return;
    }
    if (const NetCommand encoded = encode_command(game_, command); encoded.bytes.size() > max_tick_bytes) {
        throw Error{format_text("a {} of {} bytes is too large for a network game: the limit is {} bytes",
                                command.name(), encoded.bytes.size(), max_tick_bytes)};
    }
    // The queue holds only delayed commands, so consecutive pointer positions are merged into the latest.
    if (command.as<Pointed>() != nullptr && !queued_commands_.empty() &&
        queued_commands_.back().as<Pointed>() != nullptr) {
        queued_commands_.pop_back();
    }
    if (queued_commands_.size() == max_queued_commands) {
        throw Error{format_text("{} commands are queued: a network game sends at most {} a tick",
                                queued_commands_.size(), max_tick_commands)};
    }
    queued_commands_.emplace_back(command);
    update_model();
}

void RollbackSynchronizer::store_confirmed_snapshot(const Snapshot& world) {
    if (!is_running()) {
        return;  // It was posted before `reset`.
    }
    confirmed_snapshots_.push_back(world);
    if (confirmed_snapshots_.size() > max_confirmed_snapshots) {
        confirmed_snapshots_.pop_front();
    }
    unconfirmed_ticks_.pop_front();
}

const Snapshot* RollbackSynchronizer::find_confirmed_snapshot(TickNumber tick) const {
    const bool is_retained =
        is_running() && tick >= confirmed_snapshots_.front().tick() && tick <= confirmed_snapshots_.back().tick();
    return is_retained ? &confirmed_snapshots_[static_cast<std::size_t>(tick - confirmed_snapshots_.front().tick())]
                       : nullptr;
}

void RollbackSynchronizer::commit_tick(Commands commands) {
    unconfirmed_ticks_.push_back(std::move(commands));
    inputs_.erase(inputs_.begin(), inputs_.upper_bound(log_.get_committed_tick()));
}

void RollbackSynchronizer::add_remote_input(PlayerId player, const NetInput& input) {
    if (input.tick > log_.get_committed_tick() && !input.commands.empty()) {
        inputs_[input.tick].at(player) = input.commands;
    }
}

void RollbackSynchronizer::remove_player(PlayerId player) {
    for (auto& [tick, players] : inputs_) {
        players.at(player).clear();
    }
}

void RollbackSynchronizer::set_local_player(PlayerId player) {
    local_player_ = player;
    final_input_tick_ = log_.get_committed_tick();
    is_rejoining_ = false;
    if (is_running()) {  // Otherwise the Restored listener posts it, when the views have subscribed.
        bus_.post(Seated{player});
    }
}

void RollbackSynchronizer::reset() {
    allowed_tick_ = -1;
    bus_.post(Allow{allowed_tick_});
    is_rejoining_ = is_rejoining_ || is_running();
    local_player_.reset();
    queued_commands_.clear();
    inputs_.clear();
    unconfirmed_ticks_.clear();
    submitted_commands_.clear();
    confirmed_snapshots_.clear();
}

void RollbackSynchronizer::set_ping(Milliseconds ping) {
    constexpr int send_delay_ticks = 6;  // The ticks that a message may wait for a datagram, at both ends together.
    input_delay_ = std::min(prediction_window, static_cast<int>(ping * ticks_per_second / 1000) + send_delay_ticks);
}

Commands RollbackSynchronizer::get_input(PlayerId player, TickNumber tick) const {
    const auto found = inputs_.find(tick);
    return found != inputs_.end() ? found->second.at(player) : Commands{};
}

Commands RollbackSynchronizer::get_all_inputs(TickNumber tick) const {
    Commands all;
    if (const auto found = inputs_.find(tick); found != inputs_.end()) {
        for (const Commands& commands : found->second) {
            all.insert(all.end(), commands.begin(), commands.end());
        }
    }
    return all;
}

void RollbackSynchronizer::update_model() {
    if (!is_running()) {
        return;
    }
    finalize_local_input();
    const TickNumber committed_tick = log_.get_committed_tick();
    const bool has_new_commits = submitted_final_tick_ < committed_tick;
    while (submitted_final_tick_ < committed_tick) {
        ++submitted_final_tick_;
        amend_tick(submitted_final_tick_, unconfirmed_ticks_.at(static_cast<std::size_t>(
                                              submitted_final_tick_ - get_confirmed_snapshot().tick() - 1)));
        submitted_commands_.erase(submitted_final_tick_);
    }
    if (!game_.lockstep) {
        submit_predictions();
    }
    const TickNumber allowed_tick = committed_tick + (log_.has_started() && !game_.lockstep ? prediction_window : 0);
    if (std::exchange(allowed_tick_, allowed_tick) != allowed_tick) {
        bus_.post(Allow{allowed_tick});
    }
    if (has_new_commits) {
        bus_.post(Confirm{committed_tick});
    }
}

void RollbackSynchronizer::finalize_local_input() {
    if (!local_player_) {
        return;
    }
    if (!game_.lockstep) {
        final_input_tick_ = std::max(final_input_tick_, model_tick_);
    }
    assign_queued_commands();
    if (game_.lockstep && log_.has_started()) {
        final_input_tick_ = std::max(final_input_tick_, model_tick_ + input_delay_);
    }
}

void RollbackSynchronizer::assign_queued_commands() {
    for (; !queued_commands_.empty(); queued_commands_.pop_front()) {
        set_player(queued_commands_.front(), *local_player_);
        Commands& open_commands = inputs_[final_input_tick_ + 1].at(*local_player_);
        open_commands.push_back(encode_command(game_, queued_commands_.front()));
        if (!fits_in_tick(open_commands)) {
            open_commands.pop_back();
            return;
        }
    }
}

// The prediction is that remote players have no commands other than those already received.
void RollbackSynchronizer::submit_predictions() {
    const TickNumber next = log_.get_committed_tick() + 1;
    Commands first = log_.get_state().pending_commands;
    std::ranges::move(get_all_inputs(next), std::back_inserter(first));
    amend_tick(next, first);
    for (auto known = inputs_.upper_bound(next); known != inputs_.end(); ++known) {
        amend_tick(known->first, get_all_inputs(known->first));
    }
}

void RollbackSynchronizer::amend_tick(TickNumber tick, const Commands& commands) {
    if (Commands& submitted = submitted_commands_[tick]; submitted != commands) {
        submitted = commands;
        max_rollback_ = std::max(max_rollback_, static_cast<int>(model_tick_ - tick + 1));
        bus_.post(Amend{tick, decode_commands(game_, commands)});
    }
}

}  // namespace pinwheel::network
