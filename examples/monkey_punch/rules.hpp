#pragma once

#include <pinwheel/rules.hpp>

namespace pw = pinwheel;

inline constexpr pw::Vec2 monkey_size{60, 60};

struct Monkey {
    float speed = 2;
};
PINWHEEL_DESCRIBE(Monkey, speed)

struct Stunned {
    int ticks_left = 2 * pw::ticks_per_second;
};
PINWHEEL_DESCRIBE(Stunned, ticks_left)

struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

struct Punched {
    pw::Entity monkey;
};
PINWHEEL_DESCRIBE(Punched, monkey)

pw::Game make_game();
