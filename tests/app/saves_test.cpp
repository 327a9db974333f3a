// When a save is written, and which world it holds.

#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include <pinwheel/pinwheel.hpp>
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(saves_test)

namespace {

struct CheckpointReached {};
PINWHEEL_DESCRIBE(CheckpointReached)

/// A game that reaches a checkpoint at tick 10.
struct CheckpointFixture {
    CheckpointFixture() {
        setenv("XDG_DATA_HOME", (directory / "data").c_str(), 1);
        game.on<pw::Tick>([](pw::World& world) {
            if (world.tick() == 10) {
                world.emit(CheckpointReached{});
            }
        });
    }

    void post(auto event, int count = 1) {
        for (; count > 0; --count) {
            bus.post(event);
            bus.drain();
        }
    }
    [[nodiscard]] pw::TickNumber read_tick(const std::string& save_path) const {
        return std::filesystem::exists(save_path) ? pw::read_save(save_path, game.info()).tick() : -1;
    }
    static int run_headless(pw::App& app, const std::vector<std::string>& flags) {
        std::vector<const char*> arguments{"quest", "--headless"};
        for (const std::string& flag : flags) {
            arguments.push_back(flag.c_str());
        }
        return app.run(static_cast<int>(arguments.size()), arguments.data());
    }

    TempDir directory;
    std::string path = directory / "a.sav";
    std::string quick_save_path = directory / "data/quest/quick.sav";
    pw::Game game{"quest", {1, 1}};
    pw::Bus bus;
    pw::Subscription checkpoint = bus.on<CheckpointReached>([this](const auto&) { bus.post(pw::SaveGame{}); });
    std::string notice;
    pw::Subscription notices = bus.on<pw::Notice>([this](const pw::Notice& event) { notice = event.text; });
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(replay_saves_at_no_checkpoint, CheckpointFixture) {
    pw::App recorded{game};
    BOOST_REQUIRE(run_headless(recorded, {"--ticks", "20", "--record", directory / "a.rec"}) == 0);
    pw::write_save(path, game.start(0).snapshot());
    pw::App replayed{game};
    replayed.on<CheckpointReached>([&](const auto&) { replayed.bus().post(pw::SaveGame{path}); });
    BOOST_TEST(run_headless(replayed, {"--replay", directory / "a.rec", "--save", directory / "end.sav"}) == 0);
    BOOST_TEST(read_tick(path) == 0);
    BOOST_TEST(read_tick(directory / "end.sav") == 20);
}

BOOST_FIXTURE_TEST_CASE(quick_save_key_saves_nothing_in_a_replay, CheckpointFixture) {
    const pw::Saves saves{bus};
    const pw::TimeKeys keys{bus};
    post(pw::Started{.game = game.info(), .headless = false, .replaying = true});
    const pw::Model model{bus, game, {.mode = pw::PlayMode::replay}};
    bus.drain();
    post(pw::KeyDown{pw::Key::f5});
    BOOST_TEST(notice == "saving is off in a replay");
    BOOST_TEST(read_tick(quick_save_path) == -1);
}

BOOST_FIXTURE_TEST_CASE(only_the_key_replaces_the_quick_save_in_a_scripted_run, CheckpointFixture) {
    const pw::Saves saves{bus};
    const pw::TimeKeys keys{bus};
    post(pw::Started{.game = game.info(), .headless = false});
    const pw::Script script{bus, *game.info(), directory.write("script", "")};
    const pw::Model model{bus, game};
    post(pw::Tick{}, 12);
    BOOST_TEST(read_tick(quick_save_path) == -1);
    post(pw::KeyDown{pw::Key::f5});
    BOOST_TEST(read_tick(quick_save_path) == 12);
}

BOOST_FIXTURE_TEST_CASE(online_checkpoint_saves_its_own_tick_once_that_is_confirmed, CheckpointFixture) {
    const pw::Saves saves{bus};
    post(pw::Started{.game = game.info(), .headless = false});
    const pw::Model model{bus, game, {.mode = pw::PlayMode::network}};
    post(pw::Allow{20});
    post(pw::Confirm{7});
    post(pw::Tick{}, 15);
    BOOST_TEST(read_tick(quick_save_path) == -1);
    post(pw::Confirm{13});
    BOOST_TEST(read_tick(quick_save_path) == 10);
    BOOST_TEST(notice == "saved tick 10");
}

BOOST_FIXTURE_TEST_CASE(request_that_is_pending_at_the_end_saves_the_last_confirmed_tick, CheckpointFixture) {
    {
        const pw::Saves saves{bus};
        post(pw::Started{.game = game.info(), .headless = false});
        const pw::Model model{bus, game, {.mode = pw::PlayMode::network}};
        post(pw::Allow{20});
        post(pw::Confirm{7});
        post(pw::Tick{}, 15);
        post(pw::SaveGame{path});
    }
    BOOST_TEST(read_tick(path) == 7);
    BOOST_TEST(read_tick(quick_save_path) == -1);  // The checkpoint of tick 10 was never confirmed.
}

BOOST_FIXTURE_TEST_CASE(checkpoint_that_a_rollback_finds_saves_its_own_tick_and_a_mispredicted_one_nothing,
                        CheckpointFixture) {
    game.actions({"touch"});
    game.on_press("touch", [](pw::World& world) { world.emit(CheckpointReached{}); });
    const pw::Saves saves{bus};
    post(pw::Started{.game = game.info(), .headless = false});
    const pw::Model model{bus, game, {.mode = pw::PlayMode::network}};
    post(pw::Allow{9});
    post(pw::Amend{2, {pw::Pressed{"touch"}}});
    post(pw::Tick{}, 9);
    post(pw::Amend{2, {}});
    post(pw::Confirm{3});
    BOOST_TEST(read_tick(quick_save_path) == -1);

    post(pw::Amend{5, {pw::Pressed{"touch"}}});
    post(pw::Confirm{8});
    BOOST_TEST(read_tick(quick_save_path) == 5);
}

BOOST_FIXTURE_TEST_CASE(campaign_survives_a_quick_load_before_the_exit_save, CheckpointFixture) {
    pw::Sim campaign{game};
    campaign.step(500);
    pw::write_save(path, campaign.snapshot());
    pw::write_save(directory / "quick.sav", game.start(0).snapshot());
    pw::App app{game};
    app.on<pw::Stepped>([&](const pw::Stepped& step) {
        step.snapshot.tick() > 500 ? app.bus().post(pw::LoadGame{directory / "quick.sav"}) : app.bus().post(pw::Quit{});
    });
    BOOST_TEST(run_headless(app, {"--load", path, "--save", path}) == 0);
    BOOST_TEST(read_tick(path) == 1);
    BOOST_TEST(read_tick(path + ".bak") == 500);
}

BOOST_FIXTURE_TEST_CASE(rule_that_throws_leaves_the_last_confirmed_tick_and_a_crash_recording, CheckpointFixture) {
    for (const pw::TickNumber failing_tick : {1, 30}) {
        pw::Game failing{"quest", {1, 1}};
        failing.data(pw::Vec2{static_cast<float>(failing_tick), 0});
        failing.on<pw::Tick>([](pw::World& world) {
            if (static_cast<float>(world.tick()) == world.data<pw::Vec2>().x) {
                throw pw::Error{"expected failure"};
            }
        });
        pw::App app{failing};
        BOOST_TEST(run_headless(app, {"--save", path, "--record", directory / "a.rec"}) == 1);
        BOOST_TEST(read_tick(path) == (failing_tick == 1 ? -1 : 29));
        BOOST_TEST(error_of([&] { pw::replay(failing, directory / "a.rec"); }) == "expected failure");
    }
}

BOOST_FIXTURE_TEST_CASE(controller_that_throws_exits_or_terminates_leaves_a_save, CheckpointFixture) {
    const std::array<void (*)(), 3> failures{[] { throw pw::Error{"the connection was lost"}; }, [] { std::exit(3); },
                                             [] {
                                                 std::signal(SIGABRT, [](int) { std::_Exit(4); });
                                                 std::terminate();
                                             }};
    for (const auto fail : failures) {
        std::filesystem::remove(path);
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            pw::App app{game};
            int poll_count = 0;
            app.on<pw::Poll>([&](const pw::Poll&) {
                if (++poll_count == 25) {
                    fail();
                }
            });
            std::_Exit(run_headless(app, {"--save", path, "--record", directory / "a.rec"}));
        }
        waitpid(child, nullptr, 0);
        BOOST_TEST(read_tick(path) == 24);
        BOOST_TEST(pw::replay(game, directory / "a.rec").tick() == 24);
    }
}

BOOST_AUTO_TEST_SUITE_END()
