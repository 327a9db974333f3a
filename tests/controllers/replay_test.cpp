#include <pinwheel/app/replay.hpp>
#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/controllers/replay.hpp>
#include <pinwheel/controllers/saves.hpp>
#include <pinwheel/controllers/time_keys.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/views/recorder.hpp>
#include "fixtures/pond.hpp"
#include "fixtures/reseal.hpp"
#include "platform/files.hpp"
#include "state/serialization/recording_reader.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(replay_test)

namespace {

/// A live game with its tools, recorded to a file and to memory.
struct RecordingFixture {
    explicit RecordingFixture(const pw::Game& game = pond::game(), pw::ModelOptions options = {.seed = 5})
        : model{bus, game, std::move(options)} {
        bus.drain();
    }

    template <class Event>
    void post(Event event) {
        bus.post(std::move(event));
        bus.drain();
    }

    /// Makes ticks with random commands.
    void play(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            const int player = random.integer(0, pw::max_players - 1);
            if (const int choice = random.integer(0, 15); choice < 2) {
                bus.post(pw::Pressed{choice == 0 ? "hop" : "hatch", player});
            } else if (choice < 4) {
                bus.post(pw::Released{choice == 2 ? "hop" : "hatch", player});
            } else if (choice == 4) {
                bus.post(pond::Mark{"mark " + std::to_string(i % 5), player});
            }
            post(pw::Tick{});
        }
    }

    void frames(int count) {
        for (int i = 0; i < count; ++i) {
            clock.turn(1.0 / 60);
        }
    }

    std::string finish() {
        post(pw::Stopped{model.snapshot()});
        return pw::read_file(path);
    }

    [[nodiscard]] pw::TickNumber tick() const { return model.snapshot().tick(); }

    TempDir directory;
    std::string path = directory / "run.rec";
    pw::Random random{9};
    pw::Bus bus;
    pw::Recorder to_file{bus, path};
    pw::Recorder in_memory{bus};
    pw::Saves saves{bus};
    pw::Clock clock{bus};
    std::string notice;
    pw::Subscription notices = bus.on<pw::Notice>([this](const pw::Notice& event) { notice = event.text; });
    pw::Model model;
};

/// A replay as it runs behind a window.
struct PlaybackFixture {
    PlaybackFixture(const pw::Recording& recording, std::size_t memory, const pw::Game& game = pond::game())
        : replay{bus, recording},
          model{bus, game, {.start = recording.takes[0].start, .mode = pw::PlayMode::replay, .memory = memory}} {
        bus.drain();
    }

    pw::Snapshot scrub(pw::TickNumber position) {
        bus.post(pw::Scrub{position});
        bus.drain();
        return model.snapshot();
    }

    pw::Bus bus;
    pw::Replay replay;
    pw::Clock clock{bus};
    bool quit = false;
    pw::Subscription quitting = bus.on<pw::Quit>([this](const pw::Quit&) { quit = true; });
    pw::Model model;
};

pw::Recording decode_pond_recording(const std::string& bytes) {
    static const auto game = pond::game().info();
    return pw::decode_recording(bytes, game);
}

std::uint64_t replay_to_hash(const std::string& bytes, const pw::Game& game = pond::game()) {
    return pw::replay(game, pw::decode_recording(bytes, game.info())).hash();
}

int step_count = 0;

pw::Game changed_at_tick_77() {
    pw::Game game = pond::game();
    game.on<pw::Tick>([](pw::World& world) {
        if (world.tick() == 77) {
            world.spawn();
        }
    });
    return game;
}

/// A run that is long enough for key frames, though some were rewound.
pw::Recording make_long_recording(std::vector<std::uint64_t>& hashes) {
    RecordingFixture live;
    live.play(1800);
    BOOST_REQUIRE(!decode_pond_recording(live.to_file.bytes()).takes[0].key_frames.empty());
    live.post(pw::Seek{0});
    for (hashes = {live.model.snapshot().hash()}; live.tick() < 3000; hashes.push_back(live.model.snapshot().hash())) {
        live.play(1);
    }
    return decode_pond_recording(live.finish());
}

}  // namespace

BOOST_AUTO_TEST_CASE(recording_matches_through_rewinds_and_loads) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        RecordingFixture live{pond::game(), {.seed = seed}};
        pw::Random random{seed};
        std::vector<pw::Snapshot> saves{pond::game().start(seed + 100).snapshot()};
        for (int round = 0; round < 8; ++round) {
            live.play(random.integer(0, 1) * random.integer(0, 130));
            saves.push_back(live.model.snapshot());
            if (random.chance(0.6F)) {
                live.post(pw::Seek{live.tick() - random.integer(-5, 100)});
            } else if (random.chance(0.7F)) {
                live.post(pw::Load{random.pick(saves)});
            }
        }
        const std::uint64_t hash = live.model.snapshot().hash();
        BOOST_TEST(replay_to_hash(live.in_memory.bytes()) == hash);
        BOOST_TEST(replay_to_hash(live.to_file.bytes()) == hash);
        BOOST_TEST(replay_to_hash(live.finish()) == hash);
    }
}

BOOST_AUTO_TEST_CASE(rewound_ticks_leave_a_recording_and_those_before_a_load_stay) {
    RecordingFixture live;
    live.play(100);
    live.post(pw::Seek{30});
    live.play(10);
    live.post(pw::Load{pond::game().start(8).snapshot()});
    live.play(7);
    const pw::Recording recording = decode_pond_recording(live.finish());
    BOOST_REQUIRE(recording.takes.size() == 2U);
    BOOST_TEST(recording.takes[0].last_tick() == 40);
    BOOST_TEST(recording.takes[1].last_tick() == 7);
}

BOOST_AUTO_TEST_CASE(loading_a_save_of_the_same_run_keeps_the_play_since_it) {
    RecordingFixture live;
    live.play(20);
    const pw::Snapshot saved = live.model.snapshot();
    live.play(80);
    live.post(pw::Load{saved});
    live.play(5);
    const pw::Recording recording = decode_pond_recording(live.finish());
    BOOST_REQUIRE(recording.takes.size() == 2U);
    BOOST_TEST(recording.takes[0].last_tick() == 100);
    BOOST_TEST(recording.takes[1].last_tick() == 25);
}

BOOST_AUTO_TEST_CASE(ticks_read_on_demand_equal_those_read_at_once) {
    RecordingFixture live;
    for (const int rewind_tick_count : {0, 45, 60, 1, 130}) {
        live.play(700);
        live.post(pw::Seek{live.tick() - rewind_tick_count});
    }
    const pw::Take expected = decode_pond_recording(live.finish()).takes.at(0);
    const pw::Take actual = pw::open_recording(live.path, pond::game().info()).takes.at(0);
    BOOST_TEST(actual.ticks.empty());
    BOOST_REQUIRE(actual.last_tick() == live.tick());
    for (pw::TickNumber tick = actual.last_tick(); tick > 0; --tick) {
        BOOST_REQUIRE((actual.at(tick).commands == expected.at(tick).commands));
        BOOST_REQUIRE(actual.at(tick).hash == expected.at(tick).hash);
    }
    BOOST_TEST(actual.at(live.tick()).hash == live.model.snapshot().hash());
    BOOST_TEST((actual.read_key_frame(actual.key_frames.at(0)) == expected.key_frames.at(0).save));
    BOOST_TEST(contains(error_of([&] { std::ignore = actual.at(0); }), "tick 0 is outside 1 to"));
}

BOOST_AUTO_TEST_CASE(replay_that_diverges_says_at_which_tick) {
    RecordingFixture live;
    live.play(200);
    const std::string sparsely_hashed = live.in_memory.bytes();
    live.finish();
    BOOST_TEST(contains(error_of([&] { pw::replay(changed_at_tick_77(), live.path); }),
                        "run.rec: the replay diverges at tick 77;"));
    BOOST_TEST(
        contains(error_of([&] { replay_to_hash(sparsely_hashed, changed_at_tick_77()); }), "between ticks 61 and 120"));
}

BOOST_AUTO_TEST_CASE(replay_is_seen_from_the_seat_that_recorded_it) {
    RecordingFixture live;
    live.post(pw::Seated{3});
    live.play(5);
    live.post(pw::Seek{2});
    live.play(5);
    for (const std::string& bytes : {live.in_memory.bytes(), live.finish()}) {
        pw::Bus bus;
        int seat = 0;
        const pw::Subscription seated = bus.on<pw::Seated>([&](const pw::Seated& event) { seat = event.player; });
        const pw::Replay replay{bus, decode_pond_recording(bytes)};
        bus.drain();
        BOOST_TEST(seat == 3);
    }
}

BOOST_AUTO_TEST_CASE(recording_is_written_as_it_goes) {
    RecordingFixture live;
    live.play(120);
    const std::uint64_t hash = live.model.snapshot().hash();
    live.play(59);
    const std::string so_far = pw::read_file(live.path);
    BOOST_TEST((decode_pond_recording(so_far).ending == pw::Recording::Ending::killed));
    BOOST_TEST(replay_to_hash(so_far) == hash);
    BOOST_TEST(contains(error_of([&] { replay_to_hash(so_far.substr(0, so_far.size() - 3)); }),
                        "truncated, and plays only up to tick 60"));
}

BOOST_AUTO_TEST_CASE(no_truncated_or_damaged_recording_passes_for_a_whole_one) {
    RecordingFixture live;
    live.play(70);
    const std::string bytes = live.finish();
    for (std::size_t i = 0; i < bytes.size(); i += i < 40 || i + 300 > bytes.size() ? 1 : 23) {
        const std::string error = error_of([&] {
            BOOST_REQUIRE(decode_pond_recording(bytes.substr(0, i)).ending != pw::Recording::Ending::finished);
        });
        BOOST_REQUIRE(error.empty() || contains(error, i == 0 ? "empty" : "truncated"));
        std::string flipped = bytes;
        flipped[i] ^= 0x10;
        BOOST_REQUIRE(contains(error_of([&] { decode_pond_recording(flipped); }), i < 8 ? "not a pinwheel recording"
                                                                                  : i < preamble_size ? "newer"
                                                                                                      : "damaged"));
    }
    BOOST_TEST(contains(error_of([&] { decode_pond_recording(bytes + sealed("\4")); }), "follows its end"));
}

BOOST_AUTO_TEST_CASE(recording_of_other_data_or_lost_actions_is_refused) {
    RecordingFixture live;
    live.play(70);
    const std::string bytes = live.finish();
    pw::Game with_data = pond::game();
    with_data.data(pond::Frog{});
    BOOST_TEST(contains(error_of([&] { replay_to_hash(bytes, with_data); }), "other game data"));
    pw::Game bare{"pond", {400, 300}};
    bare.accept<pond::Mark>();
    BOOST_TEST(contains(error_of([&] { replay_to_hash(bytes, bare); }), "unknown action"));
}

BOOST_AUTO_TEST_CASE(recording_reproduces_a_rule_that_throws_and_survives_one_that_was_caught) {
    RecordingFixture live;
    live.play(70);
    live.bus.post(pw::Pressed{"croak"});
    BOOST_CHECK_THROW(live.post(pw::Tick{}), std::runtime_error);
    for (const std::string& bytes : {live.in_memory.bytes(), pw::read_file(live.path)}) {
        BOOST_CHECK_EXCEPTION(replay_to_hash(bytes), std::runtime_error,
                              [](const auto& error) { return error.what() == std::string{"the frog croaked"}; });
    }
    live.play(5);
    BOOST_TEST(replay_to_hash(live.finish()) == live.model.snapshot().hash());
}

BOOST_AUTO_TEST_CASE(scrubbing_reaches_any_position_with_any_memory) {
    RecordingFixture live;
    std::vector<std::uint64_t> hashes;
    for (int position = 0; position <= 400; ++position) {
        if (position == 250) {
            live.post(pw::Load{pond::game().start(8).snapshot()});
        }
        hashes.push_back(live.model.snapshot().hash());
        live.play(position < 400 ? 1 : 0);
    }
    const pw::Recording recording = decode_pond_recording(live.finish());
    for (const std::size_t memory : {0, 60'000, 1 << 28}) {
        PlaybackFixture playback{recording, memory};
        pw::Random random{memory};
        for (int round = 0; round < 20; ++round) {
            const int position = round == 0 ? 250 : random.integer(0, 398);
            BOOST_REQUIRE(playback.scrub(position).hash() == hashes[static_cast<std::size_t>(position)]);
            playback.clock.turn(1.0 / 60);
            BOOST_REQUIRE(playback.model.snapshot().hash() == hashes[static_cast<std::size_t>(position) + 1]);
        }
        BOOST_TEST(playback.scrub(9999).hash() == hashes.back());
        playback.clock.turn(1.0 / 60);
        BOOST_TEST(!playback.quit);
    }
}

BOOST_AUTO_TEST_CASE(watched_replay_looks_ahead_so_that_a_jump_runs_under_a_second_of_ticks) {
    pw::Game counting = pond::game();
    counting.on<pw::Tick>([](pw::World&) { ++step_count; });
    RecordingFixture live;
    live.play(600);
    PlaybackFixture playback{decode_pond_recording(live.finish()), 1 << 28, counting};
    playback.bus.post(pw::Pace{0});
    for (int frame = 0; frame < 600; ++frame) {
        playback.clock.turn(1.0 / 60);
    }
    BOOST_TEST(playback.model.snapshot().tick() == 0);
    step_count = 0;
    BOOST_TEST(playback.scrub(599).tick() == 599);
    BOOST_TEST(step_count < 60);
}

BOOST_AUTO_TEST_CASE(jump_goes_on_from_a_key_frame_and_the_skipped_ticks_are_run_later) {
    pw::Game counting = pond::game();
    counting.on<pw::Tick>([](pw::World&) { ++step_count; });
    std::vector<std::uint64_t> hashes;
    const pw::Recording recording = make_long_recording(hashes);
    const std::vector<pw::KeyFrame>& key_frames = recording.takes[0].key_frames;
    BOOST_REQUIRE(key_frames.size() >= 2U);
    for (const std::size_t memory : {0, 1 << 28}) {
        PlaybackFixture playback{recording, memory, counting};
        step_count = 0;
        BOOST_TEST(playback.scrub(3000).hash() == hashes[3000]);
        BOOST_TEST(step_count == 3000 - key_frames.back().tick);
        for (const pw::TickNumber tick : {key_frames[0].tick + 7, key_frames[0].tick, key_frames[0].tick - 1}) {
            BOOST_TEST(playback.scrub(tick).hash() == hashes[static_cast<std::size_t>(tick)]);
        }
        playback.bus.post(pw::Stopped{playback.model.snapshot()});
        playback.bus.drain();
        BOOST_TEST(step_count >= 3000);
    }
}

BOOST_AUTO_TEST_CASE(jump_over_a_divergence_does_not_hide_it) {
    std::vector<std::uint64_t> hashes;
    const pw::Recording recording = make_long_recording(hashes);
    const auto error_after_jump = [&](auto event) {
        PlaybackFixture playback{recording, 1 << 28, changed_at_tick_77()};
        BOOST_TEST(playback.scrub(2999).hash() == hashes[2999]);
        return error_of([&] {
            for (int frame = 0; frame < 3000; ++frame) {
                playback.bus.post(event);
                playback.bus.drain();
            }
        });
    };
    BOOST_TEST(contains(error_after_jump(pw::Frame{}), "the replay diverges by tick"));
    BOOST_TEST(contains(error_after_jump(pw::Stopped{}), "the replay diverges by tick"));
    BOOST_TEST(contains(error_after_jump(pw::Load{recording.takes[0].start}), "the replay diverges by tick"));
}

BOOST_AUTO_TEST_CASE(time_keys_pause_step_slow_down_speed_up_and_rewind) {
    RecordingFixture live;
    const pw::TimeKeys keys{live.bus};
    const auto after = [&](pw::Key key, int frames) {
        live.post(pw::KeyDown{key});
        live.frames(frames);
        live.post(pw::KeyUp{key});
        return live.tick();
    };
    BOOST_TEST(after(pw::Key::a, 100) == 100);
    BOOST_TEST(after(pw::Key::f2, 10) == 100);
    BOOST_TEST(after(pw::Key::f4, 10) == 101);
    BOOST_TEST(after(pw::Key::f3, 10) == 100);
    BOOST_TEST(after(pw::Key::f7, 20) == 105);
    BOOST_TEST(after(pw::Key::f8, 10) == 145);
    BOOST_TEST(after(pw::Key::f8, 5) == 150);
    BOOST_TEST(after(pw::Key::f6, 50) == 50);
    BOOST_TEST(after(pw::Key::a, 10) == 60);
    live.post(pw::KeyDown{pw::Key::f6});
    live.frames(50);
    live.post(pw::FocusLost{});
    live.frames(3);
    BOOST_TEST(live.tick() == 3);
    BOOST_TEST(replay_to_hash(live.finish()) == live.model.snapshot().hash());
}

BOOST_AUTO_TEST_CASE(time_keys_only_give_a_notice_in_a_network_game) {
    RecordingFixture live;
    const pw::TimeKeys keys{live.bus, true};
    live.post(pw::KeyDown{pw::Key::f2});
    live.post(pw::KeyDown{pw::Key::f6});
    live.frames(10);
    BOOST_TEST(live.tick() == 10);
    BOOST_TEST(contains(live.notice, "off in a network game"));
}

BOOST_AUTO_TEST_CASE(rewind_reaches_as_far_back_as_its_memory_allows) {
    RecordingFixture live{pond::game(), {.memory = 100'000}};
    live.play(1500);
    live.post(pw::Seek{0});
    BOOST_TEST((live.tick() > 0 && live.tick() < 1440));
}

BOOST_AUTO_TEST_CASE(load_that_fails_leaves_the_world_as_it_was) {
    RecordingFixture live;
    const std::string path = live.directory / "a.sav";
    live.play(10);
    const std::uint64_t saved = live.model.snapshot().hash();
    live.post(pw::SaveGame{path});
    live.play(10);
    const std::uint64_t later = live.model.snapshot().hash();
    live.post(pw::LoadGame{live.directory.write("cut.sav", pw::read_file(path).substr(0, 99))});
    BOOST_TEST(contains(live.notice, "cut.sav: it is truncated"));
    live.post(pw::SaveGame{});
    BOOST_TEST(contains(live.notice, "a headless run has no quick save"));
    BOOST_TEST(live.model.snapshot().hash() == later);
    live.post(pw::LoadGame{path});
    BOOST_TEST(live.model.snapshot().hash() == saved);
}

BOOST_AUTO_TEST_CASE(check_names_a_hidden_state_that_reaches_only_an_event) {
    pw::Game game = pond::game();
    game.on_release("hop", [](pw::World& world) { world.emit(pond::Frog{.hops = ++step_count}); });
    pw::Sim sim{game, {.check = true}};
    sim.step(50);
    sim.tap("hop");
    BOOST_TEST(contains(error_of([&] { sim.step(); }), "tick 51 ran twice and came out differently: event 1: Frog"));
}

BOOST_AUTO_TEST_CASE(files_of_format_1_still_open) {
    const std::string fixtures = PINWHEEL_SOURCE_DIR "/tests/fixtures/";
    const pw::Snapshot saved = pw::read_save(fixtures + "format1.sav", pond::game().info());
    BOOST_TEST(saved.tick() == 150);
    BOOST_TEST(saved.resource<pond::Water>().marks.at("lily") == 40);
    BOOST_TEST(saved.resource<pond::Water>().depth.get({0, 1}) == 9);
    BOOST_TEST(saved.get<pond::Diary>(saved.first<pond::Diary>()).words == "a long day in the pond, é");
    BOOST_TEST(pw::replay(pond::game(), fixtures + "format1.rec").hash() == saved.hash());
}

BOOST_AUTO_TEST_CASE(recording_of_format_2_still_opens_with_its_key_frame) {
    const std::string path = PINWHEEL_SOURCE_DIR "/tests/fixtures/format2.rec";
    BOOST_TEST(pw::replay(pond::game(), path).hash() == 0x35BB'C8F8'50D2'75A8U);
    const pw::Take take = pw::read_recording(path, pond::game().info()).takes.at(0);
    const pw::KeyFrame& key = take.key_frames.at(0);
    BOOST_TEST(take.at(key.tick).matches(pw::decode_save(key.save, pond::game().info())));
}

BOOST_AUTO_TEST_SUITE_END()
