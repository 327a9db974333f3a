#pragma once

#include <pinwheel/rules.hpp>
#include "rules.hpp"

namespace invaders {

/// Replaces the shields with four intact ones.
void raise_shields(pw::World& world);
/// If `hit.a` covers a pixel of the shield `hit.b`, clears an irregular hole around the first such pixel and returns
/// its position. `downward` is the direction in which `hit.a` moves.
std::optional<pw::Vec2> chip_shield(pw::World& world, const pw::Collided& hit, bool downward);
/// Clears every pixel of the shield `hit.b` that `hit.a` covers.
void trample_shield(pw::World& world, const pw::Collided& hit);

}  // namespace invaders
