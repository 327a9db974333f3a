#pragma once

#include <pinwheel/rules.hpp>

namespace pw = pinwheel;

struct Hero {
    int player = 0;
};
PINWHEEL_DESCRIBE(Hero, player)

struct Coin {};
PINWHEEL_DESCRIBE(Coin)

struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

/// Each player steers a hero to the coin.
pw::Game make_game();
