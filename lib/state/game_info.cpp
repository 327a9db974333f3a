#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/game_info.hpp>
#include "core/format.hpp"
#include "reflection/json.hpp"
#include "reflection/type_names.hpp"

namespace pinwheel {
namespace {

std::string quote_name(std::string_view text) {
    std::string out;
    append_json_string(out, text);
    return out;
}

std::size_t get_player_offset(const Type& type) {
    const Member* member = type.member("player");
    if (member == nullptr || member->type != &type_of<int>()) {
        throw Error{format_text("{} is not a command: it has no field `int player`", type.display_name)};
    }
    return member->offset;
}

void check_name(const char* kind, Name name, const std::vector<Name>& known) {
    if (std::ranges::find(known, name) == known.end()) {
        std::vector<std::string> names;
        std::ranges::transform(known, std::back_inserter(names), &Name::text);
        throw Error{
            format_text("unknown {} {}; this game has: {}", kind, quote_name(name.text()), list_choices(names))};
    }
}

[[noreturn]] void throw_unknown_command(std::string_view type_name, std::span<const Type* const> commands) {
    std::vector<std::string> names;
    for (const Type* type : commands) {
        names.emplace_back(type->display_name);
    }
    throw Error{format_text("unknown command {}; this game accepts: {} (game.accept adds one)", quote_name(type_name),
                            list_choices(names))};
}

}  // namespace

void GameInfo::check_action(Name action) const {
    check_name("action", action, actions);
}

void GameInfo::check_screen(Name screen) const {
    check_name("screen", screen, screens);
}

void GameInfo::check_command(ValueRef value) const {
    const Type& type = value.type();
    if (!std::ranges::contains(commands, &type)) {
        throw_unknown_command(type.display_name, commands);
    }
    if (const int player = get_command_player(value); player < 0 || player >= max_players) {
        throw Error{
            format_text("{} is from player {}; players are 0 to {}", type.display_name, player, max_players - 1)};
    }
    if (type.builtin && (type.name == "Pressed" || type.name == "Released")) {
        check_action(*value.field(*type.member("action")).as<Name>());
    }
}

const Type& GameInfo::command(std::string_view type_name) const {
    const ScopedName scoped = parse_scoped_name(type_name);
    for (const TypeScope scope : {TypeScope::game, TypeScope::builtin}) {
        for (const Type* type : commands) {
            if (type->name == scoped.name && type->builtin == (scope == TypeScope::builtin) &&
                (scoped.scope == scope || scoped.scope == TypeScope::unspecified)) {
                return *type;
            }
        }
    }
    throw_unknown_command(type_name, commands);
}

ValueRef GameInfo::get_data(const Type& type) const {
    const auto found = std::ranges::find_if(data, [&](const Value& value) { return &value.type() == &type; });
    if (found == data.end()) {
        throw Error{format_text("this game has no data of type {}; give it with game.data", type.display_name)};
    }
    return *found;
}

std::uint64_t GameInfo::data_hash() const {
    std::uint64_t sum = 0;
    for (const Value& value : data) {
        sum += value.ref().hash();
    }
    return sum;
}

int get_command_player(ValueRef command) {
    return detail::as<int>(command.bytes() + get_player_offset(command.type()));
}

void set_player(Value& command, int player) {
    detail::as<int>(command.bytes() + get_player_offset(command.type())) = player;
}

}  // namespace pinwheel
