#pragma once

#include <pinwheel/rules.hpp>
#include "events.hpp"

namespace arena {

inline constexpr int most_monsters = 100'000;

/// The command line's options.
struct Options {
    std::string map{};           ///< A text map for the first stage.
    std::string size = "90x64";  ///< Of a generated stage, in tiles.
    int monsters = -1;           ///< On each stage, or -1 to follow the area.
};

/// Builds the game. Its setup reads `options`, which must outlive the setup.
pw::Game make_game(const Options& options);
pw::Game make_game(const Options&& options) = delete;

}  // namespace arena
