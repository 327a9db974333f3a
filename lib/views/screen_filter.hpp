#pragma once

#include <algorithm>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// Whether `screens` is empty or contains the current screen. Throws `Error` if the game lacks one of them.
inline bool matches_screen_filter(const Snapshot& world, const std::vector<Name>& screens) {
    for (const Name screen : screens) {
        world.game().check_screen(screen);
    }
    return screens.empty() || std::ranges::find(screens, world.resource<Screen>().name) != screens.end();
}

}  // namespace pinwheel
