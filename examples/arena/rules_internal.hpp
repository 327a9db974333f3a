#pragma once

// The declarations that the source files of the rules share.

#include "rules.hpp"

namespace arena {

inline constexpr std::array<pw::Cell, 4> cardinal_directions{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// players.cpp: joining, rolling a character, parties and death.
void add_player_rules(pw::Game& game);
void add_glory(pw::World& world, int party, int glory);
void add_log_message(pw::World& world, std::string text, std::optional<int> player = {});

// stage.cpp: building stages, exits and sight.
void add_stage_rules(pw::Game& game);
Campaign read_campaign(const Options& options);
void begin_stage(pw::World& world, int number);

// heroes.cpp: walking, attacking and levels.
void add_hero_rules(pw::Game& game);

// monsters.cpp: roaming, seeing, chasing and striking.
void add_monster_rules(pw::Game& game);
pw::Entity spawn_monster(pw::World& world, pw::Vec2 at, Species species);
Species pick_species(pw::World& world);

// items.cpp: finding, wearing and drinking.
void add_item_rules(pw::Game& game);
pw::Entity spawn_item(pw::World& world, pw::Vec2 at, Item item);
Item pick_item(pw::World& world);

// damage.cpp: damage to heroes, monsters, items and walls.
void add_damage_rules(pw::Game& game);
/// Emits Damage for the tile at `cell`, if it is destructible.
void strike_tile(pw::World& world, pw::Cell cell, pw::Entity attacker, int points);

/// Whether `a` and `b` are at most `distance` pixels apart.
constexpr bool within(pw::Vec2 a, pw::Vec2 b, float distance) {
    return pw::dot(a - b, a - b) <= distance * distance;
}

}  // namespace arena
