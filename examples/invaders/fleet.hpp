#pragma once

#include "rules.hpp"

namespace invaders {

/// Spawns the invaders of the current wave.
void form_fleet(pw::World& world);
/// Moves one invader.
void march_fleet(pw::World& world);
/// Periodically drops a bomb from the lowest invader of a column.
void drop_bombs(pw::World& world);
/// Adds a bomb.
pw::Entity add_bomb(pw::World& world, pw::Vec2 at, bool aimed);
/// Moves the bombs.
void lower_bombs(pw::World& world);
/// Periodically spawns the saucer.
void launch_saucer(pw::World& world);

}  // namespace invaders
