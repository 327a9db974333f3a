#pragma once

// Screens are declared with `game.screens`, and get their rules through `game.screen`.

#include <pinwheel/components/screen.hpp>
#include <pinwheel/model/game.hpp>

namespace pinwheel {

/// Changes screen when this tick ends, so that all the rules of one tick see one screen. The last call wins.
/// Going to the screen that is showing starts it again.
void go_to(World& world, Name screen);

}  // namespace pinwheel
