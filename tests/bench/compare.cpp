#include "compare.hpp"
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace bench {

double timed(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void compare(const std::string& work, double items, const std::vector<Side>& sides, int rounds) {
    std::vector<std::vector<double>> times(sides.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t side = 0; side < sides.size(); ++side) {
            times[side].push_back(sides[side].run() / items);
        }
    }
    const auto median = [](std::vector<double>& samples) {
        std::ranges::sort(samples);
        return samples[samples.size() / 2];
    };
    const double ours = median(times[0]);
    const auto [scale, unit] = ours < 1e-6   ? std::pair{1e9, "ns"}
                               : ours < 1e-3 ? std::pair{1e6, "us"}
                                             : std::pair{1e3, "ms"};
    std::printf("%s\n    %-44s %10.2f %s\n", work.c_str(), sides[0].name.c_str(), ours * scale, unit);
    for (std::size_t side = 1; side < sides.size(); ++side) {
        const double theirs = median(times[side]);
        std::printf("    %-44s %10.2f %s %8.2fx", sides[side].name.c_str(), theirs * scale, unit, theirs / ours);
        if (const double target = sides[side].target; target > 0) {
            std::printf("   target %.2fx: %s", target, theirs / ours >= target ? "met" : "MISSED");
        }
        std::printf("\n");
    }
    std::fflush(stdout);
}

void report(const std::string& work, double value, const std::string& unit, double most) {
    std::printf("%s\n    %-44s %10.2f %s", work.c_str(), "pinwheel", value, unit.c_str());
    if (most > 0) {
        std::printf("   target at most %.2f: %s", most, value <= most ? "met" : "MISSED");
    }
    std::printf("\n");
    std::fflush(stdout);
}

void expect_equal(const std::string& work, double ours, double theirs) {
    if (ours != theirs) {
        std::fprintf(stderr, "%s: pinwheel got %.17g and the peer got %.17g\n", work.c_str(), ours, theirs);
        std::exit(1);
    }
}

}  // namespace bench
