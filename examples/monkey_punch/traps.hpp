#pragma once

#include "rules.hpp"

inline constexpr pw::Vec2 trap_size{20, 20};

struct Trap {
    bool armed = true;
};
PINWHEEL_DESCRIBE(Trap, armed)

/// The traps, in the order that clicks will move them.
struct TrapCycle {
    std::vector<pw::Entity> traps;
};
PINWHEEL_DESCRIBE(TrapCycle, traps)

struct Trapped {
    pw::Entity monkey;
};
PINWHEEL_DESCRIBE(Trapped, monkey)

/// Adds the rules of traps. `enabled` is read when setup runs, so it may be a command-line option. It changes only the
/// first world, so a save or a recording needs no flag.
void add_traps(pw::Game& game, const bool& enabled);
