#pragma once

#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

namespace invaders {

/// Draws the sky, the shields, the scores and each screen's words. A view with no state needs no class.
void draw_screens(const pw::Paint& paint, int best);

}  // namespace invaders
