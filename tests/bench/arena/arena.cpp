// The arena on a 2000x2000 stage with 10,000 monsters, all of them moving, while bots play.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <numeric>
#include <pinwheel/app/app.hpp>
#include <pinwheel/model/model.hpp>
#include <pinwheel/model/sim.hpp>
#include "compare.hpp"
#include "examples/arena/bot.hpp"
#include "support/display.hpp"
#include "views.hpp"

namespace {

constexpr int ticks = 1200;
constexpr int rollback_ticks = 8;
constexpr double frame_ms = 1000.0 / pw::ticks_per_second;

using Commands = std::vector<pw::Value>;

double mean_ms(const std::vector<double>& seconds) {
    return 1000 * std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
}

/// What the bots did in each tick, and the world that they ended on.
struct Match {
    std::vector<Commands> commands{};
    std::uint64_t hash = 0;
};

Match time_ticks(const pw::Game& game, int players) {
    pw::Bus bus;
    const pw::Model model{bus, game, {.seed = 1, .mode = pw::PlayMode::replay}};
    std::vector<arena::Bot> bots;
    Match match;
    std::vector<double> seconds;
    for (int tick = 1; tick <= ticks; ++tick) {
        Commands& commands = match.commands.emplace_back();
        for (arena::Bot& bot : bots) {
            std::ranges::move(bot.play(model.snapshot()), std::back_inserter(commands));
        }
        if (tick <= players) {
            commands.emplace_back(pw::Joined{tick - 1});
            bots.emplace_back(tick - 1);
        }
        seconds.push_back(bench::timed([&] {
            bus.post(pw::Amend{tick, commands});
            bus.post(pw::Allow{tick});
            bus.post(pw::Tick{});
            bus.post(pw::Confirm{tick});
            bus.drain();
        }));
    }
    bench::expect_equal("arena: ticks made", static_cast<double>(model.snapshot().tick()), ticks);
    bench::report("arena tick with its snapshot, " + std::to_string(players) + " playing", mean_ms(seconds), "ms",
                  frame_ms / 10);
    match.hash = model.snapshot().hash();
    return match;
}

// The first tick of each eight runs on a wrong guess, and is amended after the eighth.
void time_rollbacks(const pw::Game& game, const Match& match) {
    pw::Bus bus;
    const pw::Model model{bus, game, {.seed = 1, .mode = pw::PlayMode::replay}};
    const auto commands_of = [&](int tick) { return match.commands.at(static_cast<std::size_t>(tick - 1)); };
    std::vector<double> seconds;
    for (int first = 1; first <= ticks; first += rollback_ticks) {
        const int last = first + rollback_ticks - 1;
        bus.post(pw::Allow{last});
        for (int tick = first; tick <= last; ++tick) {
            bus.post(pw::Amend{tick, tick == first ? Commands{pw::Pressed{"left"}} : commands_of(tick)});
            bus.post(pw::Tick{});
            bus.drain();
        }
        seconds.push_back(bench::timed([&] {
            bus.post(pw::Amend{first, commands_of(first)});
            bus.post(pw::Confirm{last});
            bus.post(pw::Tick{});
            bus.drain();
        }));
    }
    bench::expect_equal("arena: same world after rollbacks", model.snapshot().hash() == match.hash ? 1 : 0, 1);
    bench::report("arena rollback of 8 ticks, 8 playing", mean_ms(seconds), "ms", frame_ms / 2);
}

void time_window(pw::Game& game) {
    const VirtualDisplay display;
    setenv("DISPLAY", display.name().c_str(), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    std::filesystem::current_path(PINWHEEL_SOURCE_DIR "/examples/arena/assets");

    // The bot's moves are worked out first: planning a route across the stage takes it several frames.
    std::vector<std::vector<pw::Value>> moves(1);
    arena::Bot bot;
    for (pw::Sim sim{game, {.seed = 1}}; moves.size() <= 420;) {
        sim.step();
        for (const pw::Value& command : moves.emplace_back(bot.play(sim.snapshot()))) {
            sim.send(command);
        }
    }

    pw::App app{game};
    arena::attach_views(app);
    app.on<pw::Stepped>([&](const pw::Stepped& stepped) {
        for (const pw::Value& command : moves.at(static_cast<std::size_t>(stepped.snapshot.tick()))) {
            app.bus().post(command);
        }
    });
    std::vector<std::chrono::steady_clock::time_point> frames;
    app.on<pw::Paint>([&](const pw::Paint& paint) {
        if (paint.world.tick() > pw::ticks_per_second) {
            frames.push_back(std::chrono::steady_clock::now());
        }
    });
    const std::array arguments{"arena", "--seed", "1", "--ticks", "420"};
    bench::expect_equal("arena: exit status", app.run(static_cast<int>(arguments.size()), arguments.data()), 0);
    const double seconds = std::chrono::duration<double>(frames.back() - frames.front()).count();
    bench::report("arena window, 1280x720 in software", static_cast<double>(frames.size() - 1) / seconds, "frames/s");
}

}  // namespace

int main() {
    const arena::Options options{.size = "2000x2000", .monsters = 10'000};
    pw::Game game = arena::make_game(options);
    time_ticks(game, 1);
    time_rollbacks(game, time_ticks(game, pw::max_players));
    time_window(game);
    // The X server has gone by now, and the graphics driver's own clean-up would fail without it.
    std::fflush(stdout);
    std::quick_exit(0);
}
