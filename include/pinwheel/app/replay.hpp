#pragma once

#include <pinwheel/model/game.hpp>
#include <pinwheel/state/recording.hpp>

namespace pinwheel {

/// Plays `recording` with no window and returns its last world. Throws an `Error` that names the tick if it diverges.
Snapshot replay(const Game& game, Recording recording);

/// As above, for the file at `path`. A regression test is `BOOST_CHECK_NO_THROW(pw::replay(game, "bug.rec"))`.
Snapshot replay(const Game& game, const std::string& path);

}  // namespace pinwheel
