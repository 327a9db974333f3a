#pragma once

#include <cstddef>
#include <cstdint>
#include <pinwheel/core/vec2.hpp>
#include <utility>

namespace pinwheel {

/// Random numbers that are the same on every machine (SplitMix64). A world has one: `world.random()`.
/// Draw once in a statement, or inside braces: compilers evaluate a call's arguments in different orders.
struct Random {
    std::uint64_t state = 0;  ///< Any number is a good seed.

    /// 64 random bits.
    constexpr std::uint64_t next() {
        std::uint64_t bits = state += 0x9E37'79B9'7F4A'7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EB;
        return bits ^ (bits >> 31);
    }

    /// An integer from `low` to `high`, both included. Throws `Error` if `low` exceeds `high`.
    int integer(int low, int high);
    /// A number from `low` up to, but not, `high`.
    float real(float low = 0, float high = 1);
    /// True with that probability.
    bool chance(float probability) { return real() < probability; }
    /// A vector of length 1.
    Vec2 direction();
    /// A point inside a rectangle.
    Vec2 point_in(const Rect& area);

    /// A copy of one element of a vector or array. Throws `Error` if `range` is empty.
    template <class Range>
    auto pick(const Range& range) {
        return range[index_below(range.size())];
    }
    /// Puts a vector or array in a random order.
    template <class Range>
    void shuffle(Range& range) {
        for (std::size_t left = range.size(); left > 1; --left) {
            std::swap(range[left - 1], range[index_below(left)]);
        }
    }

private:
    std::size_t index_below(std::size_t size) {
        return static_cast<std::size_t>(integer(0, static_cast<int>(size) - 1));
    }
};
PINWHEEL_DESCRIBE_BUILTIN(Random, state)

}  // namespace pinwheel
