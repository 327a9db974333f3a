#pragma once

#include <pinwheel/reflection/value.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// Players are numbered from 0 to one less than this.
inline constexpr int max_players = 8;

/// Maps a name in older files to its replacement. A name is "Type", "Type.field", "Enum.enumerator", "Enum.number" or
/// "Type.field[labels]". An empty `to` is a removal. See docs/migrations.md.
struct Migration {
    std::string from;
    std::string to;
};

/// A game's metadata: everything except its rules and its state. Views and controllers see a game through this.
struct GameInfo {
    std::string name;
    std::string version;
    std::vector<Name> actions;
    std::vector<Name> screens;
    std::vector<const Type*> commands;  ///< The built-in commands, then those that the game accepts.
    std::vector<Value> data;
    std::vector<Migration> migrations;
    bool lockstep = false;
    int min_player_count = 1;
    int max_player_count = max_players;

    /// Throws `Error`, which lists the actions, unless `action` is one of them.
    void check_action(Name action) const;
    /// Throws `Error`, which lists the screens, unless `screen` is one of them.
    void check_screen(Name screen) const;
    /// Throws `Error` unless `command` has an accepted type, a player from 0 to 7 and, if it has one, a known action.
    void check_command(ValueRef command) const;
    /// Returns the accepted command named `type_name`, preferring the game's to a built-in one unless the name starts
    /// with "pw::". Throws `Error`, which lists the commands, if there is none.
    [[nodiscard]] const Type& command(std::string_view type_name) const;
    /// Returns the value of `type` that was given to Game::data. Throws `Error` if there is none.
    [[nodiscard]] ValueRef get_data(const Type& type) const;
    /// A hash of all the data.
    [[nodiscard]] std::uint64_t data_hash() const;
};

/// Returns the `player` field of `command`. Throws `Error` if it has no `int player`.
int get_command_player(ValueRef command);
/// Sets the `player` field of `command`. Throws `Error` if it has no `int player`.
void set_player(Value& command, int player);

}  // namespace pinwheel
