#pragma once

#include <deque>
#include <pinwheel/state/snapshot.hpp>
#include "controllers/multiplayer/messages.hpp"

namespace pinwheel::network {

/// Returns the state of a session that starts from `world`. Its players who do not join leave on the first tick.
NetSessionState make_initial_state(const GameInfo& game, const Snapshot& world);

/// One peer's replica of the log: the derived state and the most recent entries.
class ReplicatedLog {
public:
    /// Throws `Error` if `state` is out of range or has a command that `game` does not accept.
    ReplicatedLog(const GameInfo& game, NetSessionState state);

    /// Throws `Error`, with no effect, if `entry` is not a valid next entry.
    void append(const LogEntry& entry);

    [[nodiscard]] const NetSessionState& get_state() const { return state_; }
    [[nodiscard]] TickNumber get_committed_tick() const { return state_.tick; }
    /// Whether the players that the first tick waits for have joined.
    [[nodiscard]] bool has_started() const { return state_.required_player_count == 0; }
    /// The current players, in the order in which they joined.
    [[nodiscard]] std::vector<PlayerId> get_players() const;
    [[nodiscard]] std::optional<PlayerId> find_player_at(NetAddress address) const;
    /// Returns, in order of preference, the requested slot, the owner's previous slot, a slot that the loaded world
    /// reserves, or the least recently used one. Throws `Error` if no acceptable slot is free or the choice is
    /// ambiguous.
    [[nodiscard]] PlayerId choose_slot(const NetSlotRequest& request) const;

    /// Describes the position of this log for a new host.
    [[nodiscard]] NetResumeRequest make_resume_request() const;
    /// Returns the entries that `other` lacks, or nothing if `other` is not a recent prefix of this log.
    [[nodiscard]] std::optional<std::vector<LogEntry>> get_entries_missing_from(const NetResumeRequest& other) const;
    /// Returns the entries that this log lacks. The result is empty unless this log is a prefix of `other`.
    [[nodiscard]] std::vector<LogEntry> get_extension_from(const NetResumeRequest& other) const;

private:
    struct LogRecord {
        std::uint64_t digest_before = 0;
        LogEntry entry;
    };

    void apply(const NetTick& tick);
    void apply(const NetAddPlayer& addition);
    void apply(const NetRemovePlayer& removal);
    NetPlayerSlot& change_slot(PlayerId player, bool is_occupied);
    /// Whether the session has not started, the loaded world has `player`, and that slot is unoccupied.
    [[nodiscard]] bool is_reserved(PlayerId player) const;

    const GameInfo* game_;
    NetSessionState state_;
    std::deque<LogRecord> records_;
};

}  // namespace pinwheel::network
