#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// One side of a comparison.
struct Side {
    std::string name;
    /// Does the work once and gives the seconds that it took: see `timed`. Set-up may come before the timed part.
    std::function<double()> run;
    /// How many times faster than this side pinwheel should be. 0 for pinwheel itself, and for a side that is only
    /// shown.
    double target = 0;
};

/// The seconds that a call takes.
double timed(const std::function<void()>& work);

/// Times the second of two calls, so that no side starts with another's data in the cache.
inline double warm(const std::function<void()>& work) {
    work();
    return timed(work);
}

/// Runs the sides in turn, `rounds` times, and prints each one's median with its ratio to the first, which is pinwheel.
/// Times are shown per item, in a unit that suits them.
void compare(const std::string& work, double items, const std::vector<Side>& sides, int rounds = 15);

/// Prints a figure that has no peer. `most` is its target, or 0.
void report(const std::string& work, double value, const std::string& unit, double most = 0);

/// Ends the program with an error unless both sides got the same result.
void expect_equal(const std::string& work, double ours, double theirs);

}  // namespace bench
