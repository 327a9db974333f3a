// Ten minutes of asteroids under random input: the size of the recording, the time to seek in it, and rewind's memory.

#include <malloc.h>
#include <algorithm>
#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/controllers/replay.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/tools.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/views/recorder.hpp>
#include "compare.hpp"
#include "rules.hpp"
#include "support/process.hpp"

namespace {

constexpr int ticks = 10 * 60 * pw::ticks_per_second;
constexpr double three_frames = 3 * 1e3 / 60;

/// A dozen keys go down or up each second, which is a frantic player.
void play_a_tick(pw::Bus& bus, const pw::Model& model, pw::Random& random) {
    if (random.chance(0.2F)) {
        const pw::Snapshot world = model.snapshot();
        const pw::Name action = random.pick(world.game().actions);
        world.input().held(action) ? bus.post(pw::Released{action}) : bus.post(pw::Pressed{action});
    }
    bus.post(pw::Tick{});
    bus.drain();
}

/// Gives the hash of each tick.
std::vector<std::uint64_t> record(const pw::Game& game, const std::string& path) {
    pw::Bus bus;
    const pw::Recorder recorder{bus, path};
    const pw::Model model{bus, game, {.seed = 1, .memory = 0}};
    std::vector<std::uint64_t> hashes{model.snapshot().hash()};
    pw::Random random{1};
    for (int tick = 0; tick < ticks; ++tick) {
        play_a_tick(bus, model, random);
        hashes.push_back(model.snapshot().hash());
    }
    bus.post(pw::Stopped{model.snapshot()});
    bus.drain();
    return hashes;
}

/// A paused replay, as it is behind a window.
struct Viewer {
    Viewer(const pw::Game& game, const pw::Recording& recording)
        : replay{bus, recording}, model{bus, game, {.start = recording.takes[0].start, .mode = pw::PlayMode::replay}} {
        bus.post(pw::Pace{0});
        bus.drain();
    }

    double milliseconds_to(pw::TickNumber tick) {
        bus.post(pw::Scrub{tick});
        return 1e3 * bench::timed([&] { bus.drain(); });
    }

    pw::Bus bus;
    pw::Replay replay;
    pw::Clock clock{bus};
    pw::Model model;
};

void report_rewind_memory(const pw::Game& game) {
    const auto megabytes_in_use = [] {
        const struct mallinfo2 heap = mallinfo2();
        return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
    };
    const auto held_after = [&](int length, std::size_t budget) {
        const double before = megabytes_in_use();
        pw::Bus bus;
        const pw::Model model{bus, game, {.seed = 1, .memory = budget}};
        pw::Random random{1};
        for (int tick = 0; tick < length; ++tick) {
            play_a_tick(bus, model, random);
        }
        return megabytes_in_use() - before;
    };
    const std::size_t usual = pw::ModelOptions{}.memory;
    const double short_run = held_after(ticks, usual);
    bench::report("memory held by rewind after ten minutes", short_run, "MB");
    bench::report("after a hundred minutes", held_after(10 * ticks, usual), "MB", 12 * short_run);
    bench::report("after a hundred minutes, on a budget of 10 MB", held_after(10 * ticks, 10'000'000), "MB", 12);
}

}  // namespace

int main() {
    const pw::Game game = asteroids::make_game();
    const TempDir directory;
    const std::string path = directory / "run.rec";
    const std::vector<std::uint64_t> hashes = record(game, path);
    bench::report("a recording of ten minutes of asteroids",
                  static_cast<double>(std::filesystem::file_size(path)) / 1e3, "KB", 200);

    const pw::Recording recording = pw::read_recording(path, game.info());
    bench::report("seek to its end before the first frame", Viewer{game, recording}.milliseconds_to(ticks), "ms",
                  three_frames);
    double slowest_cold = 0;
    for (const pw::KeyFrame& key_frame : recording.takes[0].key_frames) {
        slowest_cold = std::max(slowest_cold, Viewer{game, recording}.milliseconds_to(key_frame.tick - 1));
    }
    bench::report("the slowest seek before the first frame", slowest_cold, "ms", three_frames);

    Viewer viewer{game, recording};
    for (int frame = 0; frame < 3 * 60; ++frame) {
        viewer.clock.turn(1.0 / 60);
    }
    double slowest = 0;
    pw::Random random{2};
    for (int round = 0; round < 300; ++round) {
        const int tick = round == 0 ? ticks : random.integer(0, ticks);
        slowest = std::max(slowest, viewer.milliseconds_to(tick));
        bench::expect_equal("a seek", viewer.model.snapshot().hash() == hashes[static_cast<std::size_t>(tick)], 1);
    }
    bench::report("the slowest of 300 seeks, once it has been open for 3 s", slowest, "ms", three_frames);
    report_rewind_memory(game);
}
