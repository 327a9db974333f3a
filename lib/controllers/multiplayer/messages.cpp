#include "controllers/multiplayer/messages.hpp"
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "state/serialization/chunks.hpp"

namespace pinwheel::network {

static_assert(file_format == 3 && protocol_version == 3,
              "worlds are sent as saves, so a new file_format needs a new protocol_version");

PINWHEEL_DESCRIBE_MESSAGE(NetAddress, ip, port)
PINWHEEL_DESCRIBE_MESSAGE(NetCommand, type, bytes)
PINWHEEL_DESCRIBE_MESSAGE(NetTick, commands)
PINWHEEL_DESCRIBE_MESSAGE(NetAddPlayer, player, address, owner)
PINWHEEL_DESCRIBE_MESSAGE(NetRemovePlayer, player)
PINWHEEL_DESCRIBE_MESSAGE(NetPlayerSlot, is_occupied, address, owner, last_change)
PINWHEEL_DESCRIBE_MESSAGE(NetSessionState, entry_count, digest, tick, required_player_count, slots, pending_commands)
PINWHEEL_DESCRIBE_MESSAGE(NetJoinRequest, game, version, schema_hash, data_hash)
PINWHEEL_DESCRIBE_MESSAGE(NetJoinAccept, state, ticks)
PINWHEEL_DESCRIBE_MESSAGE(NetWorld, size)
PINWHEEL_DESCRIBE_MESSAGE(NetSlotRequest, owner, slot)
PINWHEEL_DESCRIBE_MESSAGE(NetSlotAssignment, player)
PINWHEEL_DESCRIBE_MESSAGE(NetInput, tick, commands)
PINWHEEL_DESCRIBE_MESSAGE(NetRemoteInput, player, input)
PINWHEEL_DESCRIBE_MESSAGE(NetHeartbeat, tick_offset, confirmed_offset, awaited_players, hashes)
PINWHEEL_DESCRIBE_MESSAGE(NetDesyncReport, tick)
PINWHEEL_DESCRIBE_MESSAGE(NetHostShutdown)
PINWHEEL_DESCRIBE_MESSAGE(NetResumeRequest, entry_count, digest, recent_entries)
PINWHEEL_DESCRIBE_MESSAGE(NetResumeAccept, tick)
PINWHEEL_DESCRIBE_MESSAGE(NetRedirect, host)

std::string encode_message(const Message& message) {
    return encode_variant({type_of<Message>(), detail::bytes_of(message)});
}

Message decode_message(std::string_view bytes) {
    Message message;
    decode_variant(bytes, type_of<Message>(), detail::bytes_of(message));
    return message;
}

void send_message(Connection& connection, const Message& message, SendMode mode) {
    connection.send(encode_message(message), mode);
}

void send_world(Connection& connection, std::string_view save) {
    send_message(connection, NetWorld{save.size()});
    connection.send_bulk(save);
}

std::optional<Message> read_message(Connection& connection) {
    try {
        return connection.read_message().transform(decode_message);
    } catch (const Error& error) {
        connection.reject(error.what());
        return std::nullopt;
    }
}

std::string describe_unexpected_message(const Message& message, const Connection& sender, std::string_view state) {
    const auto get_name = []<class T>(const T&) { return std::string_view{type_of<T>().name}; };
    const auto* entry = std::get_if<LogEntry>(&message);
    return format_text("unexpected message {} from {} in state {}",
                       entry != nullptr ? std::visit(get_name, *entry) : std::visit(get_name, message),
                       sender.get_address().to_string(), state);
}

}  // namespace pinwheel::network
