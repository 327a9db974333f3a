#pragma once

#include <array>
#include <pinwheel/rules.hpp>

namespace pw = pinwheel;

namespace asteroids {

/// The resource that holds the score, which all players share.
struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

/// The resource that holds the other state that each game resets.
struct Round {
    int next_alert = 10;  ///< In ticks from now.
    int gap = 240;        ///< From that alert to the one after.
    std::array<bool, pw::max_players> crashed{};
};
PINWHEEL_DESCRIBE(Round, next_alert, gap, crashed)

/// One player's ship.
struct Ship {
    int player = 0;
    int cooldown = 0;
};
PINWHEEL_DESCRIBE(Ship, player, cooldown)

/// A ring of a ship's latest thrusts. Their sum is its velocity, which therefore has a limit without any friction.
struct Engine {
    std::array<pw::Vec2, 80> forces{};
    std::uint32_t next = 0;
};
PINWHEEL_DESCRIBE(Engine, forces, next)

/// What a ship fires.
struct Bullet {};
PINWHEEL_DESCRIBE(Bullet)

/// Marks where an asteroid is about to come.
struct Alert {};
PINWHEEL_DESCRIBE(Alert)

/// A rock.
struct Asteroid {
    int hits = 0;  ///< How many it has taken.
};
PINWHEEL_DESCRIBE(Asteroid, hits)

// A resimulated tick posts only events with new values. So these carry a player or an asteroid's position, which a
// late command does not change, and never a bullet's id or a ship's position, which it can.

/// A ship fired.
struct Fired {
    int player = 0;
};
PINWHEEL_DESCRIBE(Fired, player)

/// A ship met an asteroid.
struct Crashed {
    int player = 0;
};
PINWHEEL_DESCRIBE(Crashed, player)

/// An alert appeared.
struct Alerted {};
PINWHEEL_DESCRIBE(Alerted)

/// An asteroid took a hit and survived.
struct Chipped {
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Chipped, at)

/// An asteroid took its last hit.
struct Shattered {
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Shattered, at)

/// The game. Its screens are "title", "play" and "over".
pw::Game make_game();
/// Returns the ship of `player`, or a null entity.
template <class WorldOrSnapshot>
pw::Entity ship_of(const WorldOrSnapshot& world, int player) {
    pw::Entity found;
    world.each([&](pw::Entity entity, const Ship& ship) { found = ship.player == player ? entity : found; });
    return found;
}
/// Adds an asteroid.
pw::Entity add_asteroid(pw::World& world, pw::Vec2 at, pw::Vec2 velocity);

}  // namespace asteroids
