#pragma once

// The arena's components and resources.

#include <pinwheel/rules.hpp>
#include "catalog.hpp"

namespace pw = pinwheel;

namespace arena {

/// The glory of the leading party.
struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

/// The command-line options, and whether the campaign is lost.
struct Campaign {
    std::optional<pw::TileMap> first_map{};
    pw::Cell size{};                ///< Of a generated stage.
    std::optional<int> monsters{};  ///< On each stage. Without it, the number follows the area.
    bool lost = false;              ///< The last hero has died, so the next one starts from the first stage.
};
PINWHEEL_DESCRIBE(Campaign, first_map, size, monsters, lost)

struct StageSettings {
    int monsters = 0;
    int items = 0;
    int toughness = 100;  ///< Of monsters' health, damage and worth, in per cent.
};
PINWHEEL_DESCRIBE(StageSettings, monsters, items, toughness)

/// The stage in play. Its tiles are the pw::TileMap, and its pools are the entities with an Agent or an Item.
struct Stage {
    int number = 0;
    std::string label{};
    StageSettings settings{};
    pw::Cell start{};
    std::vector<pw::Cell> exits{};
    pw::TickNumber began_on = 0;
};
PINWHEEL_DESCRIBE(Stage, number, label, settings, start, exits, began_on)

/// The kinds of tile, after pw::floor_tile and pw::wall_tile.
inline constexpr pw::TileId bedrock_tile = 2;
inline constexpr pw::TileId rubble_tile = 3;
inline constexpr pw::TileId exit_tile = 4;

struct Health {
    int points = 1;
    int most = 1;
    pw::TickNumber hurt_on = -1000;
};
PINWHEEL_DESCRIBE(Health, points, most, hurt_on)

/// Taken off each blow, down to 1.
struct Hardness {
    int points = 0;
};
PINWHEEL_DESCRIBE(Hardness, points)

/// A hero or a monster.
struct Agent {
    pw::Vec2 facing{1, 0};
    pw::TickNumber ready_on = 0;  ///< When it may next attack.
};
PINWHEEL_DESCRIBE(Agent, facing, ready_on)

/// The box of every agent, small enough to turn in a corridor.
inline constexpr pw::Vec2 agent_size{10, 10};

/// Three throws of three dice.
struct Dice {
    int strength = 10;
    int agility = 10;
    int vitality = 10;
};
PINWHEEL_DESCRIBE(Dice, strength, agility, vitality)

struct Hero {
    int player = 0;
    int party = 0;
    std::string name{};
    Calling calling = Calling::warrior;
    Dice dice{};
    int level = 1;
    int experience = 0;  ///< Towards the next level.
    int kills = 0;
    int weapon = 0;  ///< The power of what is wielded.
    int armour = 0;
    int potions = 1;

    [[nodiscard]] int damage() const { return stats_of(calling).damage + dice.strength / 4 + weapon + level / 2; }
    [[nodiscard]] int hardness() const { return stats_of(calling).hardness + armour; }
    [[nodiscard]] int most_health() const { return stats_of(calling).health + 2 * dice.vitality + 6 * (level - 1); }
    [[nodiscard]] int cooldown() const { return stats_of(calling).cooldown - dice.agility / 3; }
    [[nodiscard]] float speed() const { return stats_of(calling).speed + static_cast<float>(dice.agility) / 50; }
};
PINWHEEL_DESCRIBE(Hero, player, party, name, calling, dice, level, experience, kills, weapon, armour, potions)

struct Monster {
    Species species = Species::rat;
};
PINWHEEL_DESCRIBE(Monster, species)

/// A monster that has seen nobody.
struct Roaming {
    pw::Vec2 step{};
};
PINWHEEL_DESCRIBE(Roaming, step)

/// A monster that is pursuing the heroes.
struct Hunting {
    int wind_up = 0;  ///< Ticks until its blow lands, or 0.
};
PINWHEEL_DESCRIBE(Hunting, wind_up)

struct Item {
    enum class Kind : std::uint8_t { weapon, armour, potion };

    Kind kind = Kind::potion;
    int power = 1;

    [[nodiscard]] std::string name() const;
};
PINWHEEL_DESCRIBE(Item, kind, power)

/// A wall tile that has been struck. The others cost no entity.
struct Wall {
    pw::Cell cell{};
};
PINWHEEL_DESCRIBE(Wall, cell)

/// A mage's spell in flight.
struct Bolt {
    pw::Entity caster{};
    pw::Vec2 velocity{};
    int damage = 0;
    int ticks_left = 0;
};
PINWHEEL_DESCRIBE(Bolt, caster, velocity, damage, ticks_left)

struct Grave {};
PINWHEEL_DESCRIBE(Grave)

/// What the members of a party share.
struct Party {
    int glory = 0;
    pw::TileFog fog{};
};
PINWHEEL_DESCRIBE(Party, glory, fog)

struct Parties {
    std::array<Party, party_names.size()> all{};

    [[nodiscard]] Party& of(int party) { return all.at(static_cast<std::size_t>(party)); }
    [[nodiscard]] const Party& of(int party) const { return all.at(static_cast<std::size_t>(party)); }
};
PINWHEEL_DESCRIBE(Parties, all)

/// The state of one player, with or without a living hero.
struct Seat {
    pw::Entity hero{};
    Hero sheet{};                             ///< The hero being rolled, or as they died or left.
    std::optional<Health> away{};             ///< Kept for a player who left with a living hero.
    std::optional<pw::TickNumber> died_on{};  ///< Until the next hero is rolled.
    std::string killer{};
};
PINWHEEL_DESCRIBE(Seat, hero, sheet, away, died_on, killer)

struct Seats {
    std::array<Seat, pw::max_players> all{};

    [[nodiscard]] Seat& of(int player) { return all.at(static_cast<std::size_t>(player)); }
    [[nodiscard]] const Seat& of(int player) const { return all.at(static_cast<std::size_t>(player)); }
};
PINWHEEL_DESCRIBE(Seats, all)

struct Message {
    std::string text{};
    std::optional<int> player{};  ///< Without it, for everyone.
    pw::TickNumber tick = 0;
};
PINWHEEL_DESCRIBE(Message, text, player, tick)

/// The latest messages, oldest first.
struct MessageLog {
    std::vector<Message> messages{};
};
PINWHEEL_DESCRIBE(MessageLog, messages)

/// The party that a player is in, or was last in.
template <class AnyWorld>
const Party& party_of(const AnyWorld& world, int player) {
    return world.template resource<Parties>().of(world.template resource<Seats>().of(player).sheet.party);
}

}  // namespace arena
