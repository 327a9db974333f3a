#pragma once

#include <array>
#include <pinwheel/rules.hpp>

namespace pw = pinwheel;

namespace invaders {

/// Where the ground is. The cannon stands on it.
inline constexpr float ground = 240;

/// The resource that holds the score.
struct Score {
    int points = 0;
};
PINWHEEL_DESCRIBE(Score, points)

/// The resource that holds how wide each wave is.
struct Formation {
    int columns = 11;
};
PINWHEEL_DESCRIBE(Formation, columns)

/// The resource that holds what lasts for one game.
struct Battle {
    int lives = 3;  ///< The cannon in play is one of them.
    int wave = 0;   ///< From 0.
    int shots = 0;
    int ticks = 0;  ///< Of play: it rests while the cannon is dead.
};
PINWHEEL_DESCRIBE(Battle, lives, wave, shots, ticks)

/// The resource that holds how one wave marches. A sweep moves each invader once, in order of rank.
struct Fleet {
    int next_rank = 0;
    float direction = 1;
    bool dropping = false;  ///< This sweep goes down.
    int ticks_empty = 0;    ///< Since the last invader died.
};
PINWHEEL_DESCRIBE(Fleet, next_rank, direction, dropping, ticks_empty)

/// One of the fleet.
struct Invader {
    int points = 10;
    int rank = 0;  ///< From the bottom left, row by row.
    int column = 0;
    pw::Color color{};
};
PINWHEEL_DESCRIBE(Invader, points, rank, column, color)

/// The player.
struct Cannon {};
PINWHEEL_DESCRIBE(Cannon)

/// What the cannon fires.
struct Shot {};
PINWHEEL_DESCRIBE(Shot)

/// What invaders drop.
struct Bomb {
    bool aimed = false;
};
PINWHEEL_DESCRIBE(Bomb, aimed)

/// Crosses the top now and then.
struct Saucer {};
PINWHEEL_DESCRIBE(Saucer)

/// Cover, of which each pixel stands or falls alone.
struct Shield {
    static constexpr int width = 22;
    static constexpr int height = 16;

    std::array<std::uint32_t, height> rows{};  ///< Bit x of row y is that pixel.

    /// Whether a pixel stands. None does outside the shield.
    [[nodiscard]] bool solid(int x, int y) const {
        return x >= 0 && x < width && y >= 0 && y < height && (rows[static_cast<std::size_t>(y)] >> x & 1U) != 0;
    }
};
PINWHEEL_DESCRIBE(Shield, rows)

/// Where something blew up. It lasts for its Lifetime, and what it looks like is up to a view.
struct Explosion {
    static constexpr int ticks = 40;

    float radius = 0;
    pw::Color color{};
    int points = 0;  ///< What to show that it earned, if anything.

    friend bool operator==(const Explosion&, const Explosion&) = default;
};
PINWHEEL_DESCRIBE(Explosion, radius, color, points)

/// The cannon fired.
struct Fired {};
PINWHEEL_DESCRIBE(Fired)

/// The fleet began a sweep.
struct Marched {};
PINWHEEL_DESCRIBE(Marched)

/// A shot hit an invader.
struct InvaderHit {
    int rank = 0;
};
PINWHEEL_DESCRIBE(InvaderHit, rank)

/// A shot hit the saucer.
struct SaucerHit {
    int points = 0;
};
PINWHEEL_DESCRIBE(SaucerHit, points)

/// The cannon was bombed or overrun.
struct CannonLost {};
PINWHEEL_DESCRIBE(CannonLost)

/// The score earned another life.
struct LifeWon {};
PINWHEEL_DESCRIBE(LifeWon)

/// The game. Its screens are "title", "play", "dead", "reborn" and "over".
pw::Game make_game();
/// For setup: sets how many columns each wave has. A number that does not fit the field is an Error.
void set_columns(pw::World& world, int columns);

}  // namespace invaders
