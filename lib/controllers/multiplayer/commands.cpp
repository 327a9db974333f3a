#include "controllers/multiplayer/commands.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/commands.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {
namespace {

std::size_t count_command_bytes(const Commands& commands) {
    std::size_t bytes = 0;
    for (const NetCommand& command : commands) {
        bytes += command.bytes.size();
    }
    return bytes;
}

}  // namespace

NetCommand encode_command(const GameInfo& game, ValueRef command) {
    game.check_command(command);
    BinaryWriter writer;
    writer.value(command);
    const auto type = std::ranges::find(game.commands, &command.type()) - game.commands.begin();
    return {static_cast<std::uint16_t>(type), std::move(writer.bytes)};
}

Value decode_command(const GameInfo& game, const NetCommand& command) {
    if (command.type >= game.commands.size()) {
        throw Error{format_text("command type {} is not one that this game accepts (it has {} types)", command.type,
                                game.commands.size())};
    }
    if (command.bytes.size() > max_tick_bytes) {
        throw Error{format_text("a command has {} bytes (maximum {})", command.bytes.size(), max_tick_bytes)};
    }
    BinaryReader reader{command.bytes, 64 * max_tick_bytes};
    Value value = reader.value(*game.commands[command.type]);
    if (!reader.left().empty()) {
        throw Error{
            format_text("command {} has {} trailing bytes", game.commands[command.type]->name, reader.left().size())};
    }
    game.check_command(value);
    return value;
}

std::vector<Value> decode_commands(const GameInfo& game, const Commands& commands) {
    std::vector<Value> values;
    values.reserve(commands.size());
    for (const NetCommand& command : commands) {
        values.push_back(decode_command(game, command));
    }
    return values;
}

bool fits_in_tick(const Commands& commands) {
    return commands.size() <= max_tick_commands && count_command_bytes(commands) <= max_tick_bytes;
}

bool is_membership_command(ValueRef command) {
    return command.as<Joined>() != nullptr || command.as<Left>() != nullptr;
}

void CommandValidator::validate(const GameInfo& game, PlayerId player, const Commands& commands) {
    if (!fits_in_tick(commands)) {
        throw Error{
            format_text("player {} sent {} commands of {} bytes in one tick; the limit is {} commands and {} bytes",
                        player, commands.size(), count_command_bytes(commands), max_tick_commands, max_tick_bytes)};
    }
    for (const NetCommand& encoded : commands) {
        const Value command = decode_command(game, encoded);
        if (is_membership_command(command)) {
            throw Error{format_text("player {} sent {}, which is reserved for the host", player, command.name())};
        }
        if (get_command_player(command) != player) {
            throw Error{format_text("player {} sent {} for another player ({})", player, command.name(),
                                    get_command_player(command))};
        }
        if (const auto* pointed = command.as<Pointed>();
            pointed != nullptr && !(std::isfinite(pointed->at.x) && std::isfinite(pointed->at.y))) {
            throw Error{
                format_text("pointer position ({}, {}) is not a number or is infinite", pointed->at.x, pointed->at.y)};
        }
        collect_names(command.type(), command.ref().bytes());
    }
    if (names_.size() > max_names) {
        throw Error{format_text("player {} sent {} different Names (maximum {}); use std::string for free text", player,
                                names_.size(), max_names)};
    }
}

void CommandValidator::collect_names(const Type& type, const std::byte* value) {
    if (type.kind == Kind::name) {
        names_.insert(detail::as<Name>(value));
    }
    for (const Member& member : type.members) {
        collect_names(*member.type, value + member.offset);
    }
    if (type.kind == Kind::grid && !type.elements.type(0).dense) {
        throw Error{format_text("a Grid in a command may hold only numbers, not {}", type.elements.type(0).name)};
    }
    if (type.elements.visit != nullptr) {
        const Type& element = type.elements.type(type.kind == Kind::variant ? type.elements.size(value) : 0);
        type.elements.visit(value, [&](const std::byte* item) { collect_names(element, item); });
    }
}

NetJoinRequest make_join_request(const GameInfo& game) {
    BinaryWriter schema;
    schema.fixed(game.lockstep);
    schema.fixed(game.max_player_count);
    for (const Name action : game.actions) {
        schema.text(action.text());
    }
    for (const Type* command : game.commands) {
        schema.text(command->name);
        for (const Member& member : command->members) {
            schema.text(member.name);
            schema.count(static_cast<std::uint64_t>(member.type->kind));
        }
    }
    return {game.name, game.version, hash_bytes(schema.bytes), game.data_hash()};
}

std::string find_incompatibility(const NetJoinRequest& host, const NetJoinRequest& client) {
    if (host.game != client.game) {
        return format_text(R"(the host is playing "{}", not "{}")", sanitize_text(host.game),
                           sanitize_text(client.game));
    }
    if (host.version != client.version) {
        return format_text(R"(the host has version "{}" of {}, not "{}")", sanitize_text(host.version), host.game,
                           sanitize_text(client.version));
    }
    if (host.schema_hash != client.schema_hash || host.data_hash != client.data_hash) {
        return format_text("the host's {} has other {}; everyone needs the same build", host.game,
                           host.data_hash != client.data_hash ? "data" : "actions or commands");
    }
    return {};
}

}  // namespace pinwheel::network
