#pragma once

#include "state.hpp"

namespace arena {

/// A blow at a hero, a monster, an item or a wall, before its Hardness.
struct Damage {
    pw::Entity target{};
    pw::Entity attacker{};
    int points = 0;
};
PINWHEEL_DESCRIBE(Damage, target, attacker, points)

/// The kind of a damaged entity. Events carry it, since the entity may be destroyed before a view receives them.
enum class Victim : std::uint8_t { hero, monster, item, wall };

/// A blow took health.
struct Hurt {
    pw::Entity target{};
    Victim victim = Victim::monster;
    pw::Vec2 at{};
    int points = 0;
};
PINWHEEL_DESCRIBE(Hurt, target, victim, at, points)

/// A blow took the last of something's health. The entity lasts until the rules for this have run.
struct Destroyed {
    pw::Entity target{};
    pw::Entity attacker{};
    Victim victim = Victim::monster;
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Destroyed, target, attacker, victim, at)

/// A hero swung or cast.
struct Attacked {
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Attacked, at)

struct PickedUp {
    int player = 0;
    Item item{};
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(PickedUp, player, item, at)

struct Drank {
    int player = 0;
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Drank, player, at)

struct LevelGained {
    int player = 0;
    int level = 0;
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(LevelGained, player, level, at)

/// A hero reached an exit, and took everyone to this stage.
struct Descended {
    int stage = 0;
};
PINWHEEL_DESCRIBE(Descended, stage)

}  // namespace arena
