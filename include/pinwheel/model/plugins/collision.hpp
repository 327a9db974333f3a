#pragma once

#include <pinwheel/components/character.hpp>
#include <pinwheel/components/motion.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/physics/contact_events.hpp>
#include <pinwheel/physics/queries.hpp>
#include <pinwheel/tiles/tile_shapes.hpp>

namespace pinwheel {

/// The plug-in that stops movers at solids and tiles, and emits Collided, ContactBegan, ContactEnded and TileBumped.
/// Use it after whatever moves things.
void collision(Game& game);
inline const bool is_collision_declared = declare_plugin(
    {.plugin = collision,
     .name = "pw::collision",
     .types = list_types<Blockable, Character, Touching, Collided, ContactBegan, ContactEnded, TileBumped>(),
     // A game may move entities by its own rules, and have collision bounce them.
     .shared_types = list_types<Velocity>()});

/// Returns every pair that overlaps now, in slot order, with no events and no change to the world. The span is valid
/// until the next call. Throws `Error` if there are more than `max_contact_count`.
std::span<const Collided> overlaps(World& world);

}  // namespace pinwheel
