#include "controllers/multiplayer/replicated_log.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/commands.hpp>
#include "controllers/multiplayer/commands.hpp"
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {
namespace {

/// The priority of a free slot for a joining player, highest first.
enum class SlotPriority { previously_owned, reserved, unreserved };

}  // namespace

NetSessionState make_initial_state(const GameInfo& game, const Snapshot& world) {
    NetSessionState state{.tick = world.tick()};
    for (int player = 0; player < max_players; ++player) {
        if (world.input(player).joined()) {
            state.pending_commands.push_back(encode_command(game, Left{player}));
        }
    }
    state.required_player_count = static_cast<std::uint8_t>(
        std::clamp(static_cast<int>(state.pending_commands.size()), game.min_player_count, game.max_player_count));
    return state;
}

ReplicatedLog::ReplicatedLog(const GameInfo& game, NetSessionState state) : game_{&game}, state_{std::move(state)} {
    constexpr TickNumber max_tick = TickNumber{1} << 48;
    if (state_.tick < 0 || state_.tick > max_tick || state_.required_player_count > max_players) {
        throw Error{format_text("invalid session state: tick {} (valid: 0 to {}), {} required players (maximum {})",
                                state_.tick, max_tick, state_.required_player_count, max_players)};
    }
    decode_commands(game, state_.pending_commands);
}

void ReplicatedLog::append(const LogEntry& entry) {
    std::visit([&](const auto& alternative) { apply(alternative); }, entry);
    records_.push_back({state_.digest, entry});
    if (records_.size() > max_retained_entries) {
        records_.pop_front();
    }
    BinaryWriter chain;
    chain.fixed(state_.digest);
    chain.raw(encode_message(entry));
    state_.digest = hash_bytes(chain.bytes);
    ++state_.entry_count;
}

void ReplicatedLog::apply(const NetTick& tick) {
    constexpr std::size_t max_command_count = max_players * max_tick_commands;
    if (!has_started()) {
        throw Error{format_text("tick {} received before the session started", state_.tick + 1)};
    }
    if (tick.commands.size() > max_command_count) {
        throw Error{format_text("tick {} has {} commands (maximum {})", state_.tick + 1, tick.commands.size(),
                                max_command_count)};
    }
    decode_commands(*game_, tick.commands);
    state_.pending_commands.clear();
    ++state_.tick;
}

void ReplicatedLog::apply(const NetAddPlayer& addition) {
    NetPlayerSlot& slot = change_slot(addition.player, true);
    slot.address = addition.address;
    slot.owner = addition.owner;
    // A player who resumes a slot of the loaded world gets neither Left nor Joined.
    if (is_reserved(addition.player)) {
        std::erase(state_.pending_commands, encode_command(*game_, Left{addition.player}));
    } else {
        state_.pending_commands.push_back(encode_command(*game_, Joined{addition.player}));
    }
    if (get_players().size() >= state_.required_player_count) {
        state_.required_player_count = 0;
    }
}

void ReplicatedLog::apply(const NetRemovePlayer& removal) {
    change_slot(removal.player, false);
    // A player who leaves before their first tick gets neither Joined nor Left.
    if (std::erase(state_.pending_commands, encode_command(*game_, Joined{removal.player})) == 0) {
        state_.pending_commands.push_back(encode_command(*game_, Left{removal.player}));
    }
}

NetPlayerSlot& ReplicatedLog::change_slot(PlayerId player, bool is_occupied) {
    if (player >= max_players) {
        throw Error{format_text("player {} is out of range (valid: 0 to {})", player, max_players - 1)};
    }
    if (state_.slots.at(player).is_occupied == is_occupied) {
        throw Error{format_text("player {} cannot {}", player,
                                is_occupied ? "join: the slot is occupied" : "leave: the slot is free")};
    }
    NetPlayerSlot& slot = state_.slots.at(player);
    slot.is_occupied = is_occupied;
    slot.last_change = state_.entry_count + 1;
    return slot;
}

std::vector<PlayerId> ReplicatedLog::get_players() const {
    std::vector<PlayerId> result;
    for (PlayerId player = 0; player < max_players; ++player) {
        if (state_.slots.at(player).is_occupied) {
            result.push_back(player);
        }
    }
    std::ranges::sort(result, {}, [&](PlayerId player) { return state_.slots.at(player).last_change; });
    return result;
}

std::optional<PlayerId> ReplicatedLog::find_player_at(NetAddress address) const {
    for (const PlayerId player : get_players()) {
        if (state_.slots.at(player).address == address) {
            return player;
        }
    }
    return std::nullopt;
}

bool ReplicatedLog::is_reserved(PlayerId player) const {
    return !has_started() && std::ranges::count(state_.pending_commands, encode_command(*game_, Left{player})) != 0;
}

PlayerId ReplicatedLog::choose_slot(const NetSlotRequest& request) const {
    const auto get_rank = [&](PlayerId player) {
        const NetPlayerSlot& slot = state_.slots.at(player);
        const bool is_previous_owner = slot.last_change != 0 && slot.owner == request.owner;
        return std::pair{is_previous_owner     ? SlotPriority::previously_owned
                         : is_reserved(player) ? SlotPriority::reserved
                                               : SlotPriority::unreserved,
                         slot.last_change};
    };
    std::vector<PlayerId> free_slots;
    const auto slot_count = static_cast<PlayerId>(game_->max_player_count);
    for (PlayerId player = 0; player < slot_count; ++player) {
        if (!state_.slots.at(player).is_occupied && request.slot.value_or(player) == player) {
            free_slots.push_back(player);
        }
    }
    if (free_slots.empty()) {
        throw Error{request.slot ? format_text("seat {} is taken; join with another --seat, or none", *request.slot)
                                 : format_text("the game is full: it has {} players", game_->max_player_count)};
    }
    const PlayerId best = std::ranges::min(free_slots, {}, get_rank);
    const SlotPriority priority = get_rank(best).first;
    std::erase_if(free_slots, [&](PlayerId player) { return get_rank(player).first != priority; });
    if (priority != SlotPriority::unreserved && free_slots.size() > 1) {
        std::string choices;
        for (const PlayerId player : free_slots) {
            choices += format_text("{}--seat {}", choices.empty() ? "" : " or ", player);
        }
        throw Error{format_text("{}; say which you are with {}",
                                priority == SlotPriority::previously_owned ? "several players left from this computer"
                                                                           : "the saved game has several players",
                                choices)};
    }
    return best;
}

NetResumeRequest ReplicatedLog::make_resume_request() const {
    NetResumeRequest result{state_.entry_count, state_.digest};
    for (const LogRecord& record : records_) {
        result.recent_entries.push_back(record.entry);
    }
    return result;
}

std::optional<std::vector<LogEntry>> ReplicatedLog::get_entries_missing_from(const NetResumeRequest& other) const {
    if (other.entry_count > state_.entry_count || state_.entry_count - other.entry_count > records_.size()) {
        return std::nullopt;
    }
    const std::size_t first = records_.size() - (state_.entry_count - other.entry_count);
    if ((first < records_.size() ? records_[first].digest_before : state_.digest) != other.digest) {
        return std::nullopt;
    }
    std::vector<LogEntry> missing;
    for (std::size_t i = first; i < records_.size(); ++i) {
        missing.push_back(records_[i].entry);
    }
    return missing;
}

std::vector<LogEntry> ReplicatedLog::get_extension_from(const NetResumeRequest& other) const {
    if (other.entry_count <= state_.entry_count ||
        other.entry_count - state_.entry_count > std::min(other.recent_entries.size(), max_retained_entries)) {
        return {};
    }
    const std::vector<LogEntry> extension(
        other.recent_entries.end() - static_cast<std::ptrdiff_t>(other.entry_count - state_.entry_count),
        other.recent_entries.end());
    ReplicatedLog candidate = *this;
    try {
        for (const LogEntry& entry : extension) {
            candidate.append(entry);
        }
    } catch (const Error&) {
        return {};
    }
    return candidate.state_.digest == other.digest ? extension : std::vector<LogEntry>{};
}

}  // namespace pinwheel::network
