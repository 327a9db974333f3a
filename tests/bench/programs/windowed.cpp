// Whole programs in a real window, drawn in software, with nobody at the keys.

#include <algorithm>
#include "compare.hpp"
#include "games.hpp"
#include "support/display.hpp"

using namespace bench;

int main() {
    const VirtualDisplay display;
    const TempDir cache;  // The driver keeps compiled shaders there, as it does in a player's home.
    const Environment environment = display.environment({{"XDG_CACHE_HOME", cache / ""}});
    for (const std::string game : {"monkey_punch", "breakout", "asteroids", "invaders", "arena", "swarm"}) {
        ProcessResult one_frame;
        const auto start = [&] { return timed([&] { one_frame = play(game, {"--ticks", "1"}, environment); }); };
        const double start_seconds = std::min({start(), start(), start()});
        report(game + ": start, first frame and exit", 1e3 * start_seconds, "ms");

        ProcessResult idle;
        const double seconds = timed([&] { idle = play(game, {"--ticks", "91"}, environment); }) - start_seconds;
        report(game + ": left alone on its first screen",
               100 * (idle.processor_seconds - one_frame.processor_seconds) / seconds, "% of a core");
        report(game + ": peak memory", peak_megabytes(idle), "MB");
    }
}
