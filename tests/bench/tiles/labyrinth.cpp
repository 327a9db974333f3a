// The labyrinth tool as a whole process, from its start until its file is on the disk.

#include <algorithm>
#include "compare.hpp"
#include "support/process.hpp"

namespace {

double seconds_for(const TempDir& directory, const std::string& side) {
    const std::vector<std::string> arguments{example("labyrinth"), directory / side, side, side, "--seed", "1"};
    return bench::timed([&] { bench::expect_equal("the tool's exit status", run_program(arguments).status, 0); });
}

double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

}  // namespace

int main() {
    const TempDir directory;
    std::vector<double> small;
    std::vector<double> large;
    for (int round = 0; round < 7; ++round) {
        small.push_back(seconds_for(directory, "2000"));
        large.push_back(seconds_for(directory, "6325"));
    }
    bench::report("Labyrinth, 2000x2000, whole process", median(small) * 1000, "ms", 100);
    bench::report("Labyrinth, ten times the area", median(large) / median(small), "times as long", 12);
}
