#pragma once

#include <map>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/state/snapshot.hpp>
#include "controllers/multiplayer/replicated_log.hpp"

namespace pinwheel::network {

/// Queues local commands, predicts remote input, and drives the model by posting Amend, Allow and Confirm.
class RollbackSynchronizer {
public:
    RollbackSynchronizer(Bus& bus, const GameInfo& game, const ReplicatedLog& log);

    /// Adds the complete commands of the tick that the log has just committed.
    void commit_tick(Commands commands);
    /// Sets the commands of `player` for an uncommitted tick.
    void add_remote_input(PlayerId player, const NetInput& input);
    /// Discards the uncommitted input of `player`.
    void remove_player(PlayerId player);
    /// Attributes all later local commands to `player`.
    void set_local_player(PlayerId player);
    /// Stops the model and discards all state, before a rejoin. The next Restored starts it again.
    void reset();
    /// Derives the input delay of a lockstep game from the round-trip time.
    void set_ping(Milliseconds ping);
    /// Posts the changes since the last call to the model.
    void update_model();
    /// Records that the model has stepped to `tick`, and calls `update_model`.
    void handle_step(TickNumber tick);

    /// Whether the model has posted its first Restored.
    [[nodiscard]] bool is_running() const { return !confirmed_snapshots_.empty(); }
    [[nodiscard]] std::optional<PlayerId> get_local_player() const { return local_player_; }
    [[nodiscard]] TickNumber get_model_tick() const { return model_tick_; }
    /// The last tick for which the local commands can no longer change.
    [[nodiscard]] TickNumber get_final_input_tick() const { return final_input_tick_; }
    /// The known commands of `player` for the uncommitted `tick`.
    [[nodiscard]] Commands get_input(PlayerId player, TickNumber tick) const;
    /// The known commands of all players for the uncommitted `tick`, in player order.
    [[nodiscard]] Commands get_all_inputs(TickNumber tick) const;

    /// The last confirmed snapshot. Requires `is_running()`.
    [[nodiscard]] const Snapshot& get_confirmed_snapshot() const { return confirmed_snapshots_.back(); }
    /// Returns null if `tick` is not confirmed or no longer retained.
    [[nodiscard]] const Snapshot* find_confirmed_snapshot(TickNumber tick) const;
    /// The commands of the committed ticks that the model has not yet confirmed.
    [[nodiscard]] const std::deque<Commands>& get_unconfirmed_ticks() const { return unconfirmed_ticks_; }
    /// Returns the maximum rollback depth, in ticks, since the last call.
    int take_max_rollback() { return std::exchange(max_rollback_, 0); }

private:
    void queue_local_command(ValueRef command);
    void store_confirmed_snapshot(const Snapshot& world);
    void finalize_local_input();
    void assign_queued_commands();
    void submit_predictions();
    void amend_tick(TickNumber tick, const Commands& commands);

    Bus& bus_;
    const GameInfo& game_;
    const ReplicatedLog& log_;

    std::optional<PlayerId> local_player_;
    bool is_rejoining_ = false;  // From `reset` until `set_local_player`. Local commands are discarded meanwhile.
    std::deque<Value> queued_commands_;
    TickNumber final_input_tick_ = 0;
    int input_delay_ = 1;
    std::map<TickNumber, std::array<Commands, max_players>> inputs_;
    std::deque<Commands> unconfirmed_ticks_;

    std::map<TickNumber, Commands> submitted_commands_;  // As last posted, for ticks after `submitted_final_tick_`.
    TickNumber submitted_final_tick_ = 0;
    TickNumber allowed_tick_ = -1;
    TickNumber model_tick_ = 0;
    int max_rollback_ = 0;
    std::deque<Snapshot> confirmed_snapshots_;
    std::vector<Subscription> subscriptions_;
};

}  // namespace pinwheel::network
