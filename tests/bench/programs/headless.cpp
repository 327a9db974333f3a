// Whole programs with --headless, under random input. Times are processor time, for all threads, from start to exit.

#include <algorithm>
#include "compare.hpp"
#include "games.hpp"

using namespace bench;

namespace {

constexpr double most_growth = 12;  // At ten times the work.

/// The quicker of two runs, which is the one that the machine disturbed least.
ProcessResult quicker(const std::string& game, const Words& flags) {
    const auto once = [&] { return play(game, Words{"--headless"} + flags); };
    return std::ranges::min({once(), once()}, {}, &ProcessResult::processor_seconds);
}

Words playing(const TempDir& directory, const std::string& game, int ticks) {
    const std::string length = std::to_string(ticks);
    const ProcessResult script = run_program({PINWHEEL_SOURCE_DIR "/tests/recordings/random_input", game, "1", length});
    return {"--ticks", length, "--script", directory.write(length + ".txt", script.out)};
}

void time_ticks(const std::string& game, int ticks) {
    const TempDir directory;
    const Words input = playing(directory, game, ticks);
    const std::vector<Words> tools{{}, {"--log", directory / "log"}, {"--record", directory / "run.rec"}, {"--check"}};
    for (const Words& tool : tools) {
        report(game + (tool.empty() ? "" : " " + tool[0]), ticks / quicker(game, input + tool).processor_seconds,
               "ticks/s");
    }
    report(game + " --replay", ticks / quicker(game, {"--replay", directory / "run.rec"}).processor_seconds, "ticks/s");
}

void report_growth(const std::string& work, const ProcessResult& small, const ProcessResult& large) {
    report(work + ", time", 1e3 * large.processor_seconds, "ms");
    report(work + ", time against a tenth of that", large.processor_seconds / small.processor_seconds, "times",
           most_growth);
    report(work + ", peak memory", peak_megabytes(large), "MB");
    report(work + ", peak memory against a tenth of that", peak_megabytes(large) / peak_megabytes(small), "times",
           most_growth);
}

void time_long_run() {
    const TempDir directory;
    const auto run = [&](int ticks) {
        const Words outputs{"--log", directory / "log", "--record", directory / "run.rec"};
        return quicker("asteroids", playing(directory, "asteroids", ticks) + outputs);
    };
    report_growth("an hour of asteroids with --log and --record", run(21'600), run(216'000));
}

void time_large_world() {
    const TempDir directory;
    const auto run = [&](const std::string& flag, const std::string& file, int count) {
        const std::string entities = std::to_string(count);
        return quicker("swarm", {"--ticks", "0", "--count", entities, flag, directory / (entities + file)});
    };
    for (const auto& [flag, file] : {std::pair{"--dump", ".json"}, {"--save", ".sav"}, {"--load", ".sav"}}) {
        report_growth(std::string{"a swarm of 500,000 with "} + flag, run(flag, file, 50'000),
                      run(flag, file, 500'000));
    }
}

}  // namespace

int main() {
    time_ticks("monkey_punch", 50'000);
    time_ticks("breakout", 10'000);
    time_ticks("asteroids", 10'000);
    time_ticks("invaders", 5'000);
    time_ticks("arena", 3'000);
    time_ticks("swarm", 600);
    time_long_run();
    time_large_world();
}
