#include <pinwheel/events/run.hpp>
#include <pinwheel/model/sim.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(model_test)

namespace {

struct CallLog {
    std::string text;
};
PINWHEEL_DESCRIBE(CallLog, text)

struct Say {
    std::string word;
    int player = 0;
};
PINWHEEL_DESCRIBE(Say, word, player)

struct Echo {
    int depth = 0;
};
PINWHEEL_DESCRIBE(Echo, depth)

void write(pw::World& world, const std::string& word) {
    world.resource<CallLog>().text += word + " ";
}

struct Fixture {
    Fixture() {
        game.actions({"fire", "jump"});
        game.accept<Say>();
        game.on<Say>([](pw::World& world, const Say& say) { write(world, say.word); });
    }
    static std::string diary(const pw::Sim& sim) { return sim.snapshot().resource<CallLog>().text; }

    pw::Game game{"test", {100, 50}};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(model, Fixture)

BOOST_AUTO_TEST_CASE(commands_run_by_player_then_as_sent_and_before_the_tick_rules) {
    game.on<pw::Tick>([](pw::World& world) { write(world, "tick" + std::to_string(world.tick())); });
    game.on<pw::Joined>([](pw::World& world) { write(world, "joined"); });
    pw::Sim sim{game};
    sim.send(Say{"c", 1});
    sim.send(Say{"a", 0});
    sim.send(Say{"b", 0});
    sim.step(2);
    BOOST_TEST(diary(sim) == "joined a b c tick1 tick2 ");
    BOOST_TEST(sim.snapshot().field().width == 100);
}

BOOST_AUTO_TEST_CASE(what_a_rule_emits_is_delivered_before_the_next_rule) {
    game.on<pw::Tick>([](pw::World& world) {
        world.emit(Echo{1});
        world.emit(Echo{5});
        write(world, "first");
    });
    game.on<pw::Tick>([](pw::World& world) { write(world, "second"); });
    game.on<Echo>([](pw::World& world, const Echo& echo) {
        write(world, std::to_string(echo.depth));
        if (echo.depth == 1) {
            world.emit(Echo{2});
        }
    });
    pw::Sim sim{game};
    sim.step();
    BOOST_TEST(diary(sim) == "first 1 2 5 second ");
    BOOST_TEST(sim.events<Echo>().size() == 3);
}

BOOST_AUTO_TEST_CASE(rules_that_feed_each_other_get_an_error) {
    game.on<Echo>([](pw::World& world) { world.emit(Echo{}); });
    BOOST_TEST(contains(error_of([&] { return game.apply({}, Echo{}); }), "keep emitting Echo"));
}

BOOST_AUTO_TEST_CASE(model_never_takes_its_own_posts_as_commands) {
    game.on_press("fire", [](pw::World& world) { world.emit(Say{"once"}); });
    pw::Sim sim{game};
    sim.tap("fire");
    sim.step(3);
    BOOST_TEST(diary(sim) == "once ");
}

BOOST_AUTO_TEST_CASE(tap_within_a_tick_is_pressed_and_released_but_not_held) {
    pw::Sim sim{game};
    sim.tap("fire");
    sim.send(pw::Pressed{.action = "jump", .player = 1});
    sim.step();
    const pw::Snapshot first = sim.snapshot();
    BOOST_TEST((first.input(0).pressed("fire") && first.input(0).released("fire") && !first.input(0).held("fire")));
    BOOST_TEST(first.input().axis("fire", "jump") == 1);
    BOOST_TEST(!first.input(0).held("jump"));
    sim.send(pw::Left{1});
    sim.step();
    BOOST_TEST(!sim.snapshot().input().pressed("fire"));
    BOOST_TEST(sim.snapshot().input(1).released("jump"));
}

BOOST_AUTO_TEST_CASE(unknown_actions_and_commands_are_errors_that_list_the_known_ones) {
    game.on<Echo>([](pw::World&) {});
    pw::Sim sim{game};
    BOOST_TEST(error_of([&] { sim.tap("fier"); }) == R"(unknown action "fier"; this game has: fire, jump)");
    BOOST_TEST(contains(error_of([&] { return sim.snapshot().input().held("fier"); }), "unknown action"));
    BOOST_TEST(contains(error_of([&] { sim.send(Say{"", 8}); }), "players are 0 to 7"));
    sim.bus().post(Echo{});
    BOOST_TEST(contains(error_of([&] { sim.step(); }), R"(unknown command "Echo")"));
    game.on_press("fier", [](pw::World&) {});
    BOOST_TEST(contains(error_of([&] { const pw::Sim other{game}; }), "model_test.cpp:"));
}

BOOST_AUTO_TEST_CASE(throwing_rule_leaves_the_world_as_it_was) {
    game.on_press("fire", [](pw::World& world) {
        world.spawn(CallLog{});
        world.each([](CallLog&) { throw pw::Error{"jammed"}; });
    });
    pw::Sim sim{game};
    sim.step();
    const pw::Snapshot before = sim.snapshot();
    sim.tap("fire");
    BOOST_TEST(contains(error_of([&] { sim.step(); }), "jammed"));
    BOOST_TEST(sim.snapshot().hash() == before.hash());
    sim.step();
    BOOST_TEST(sim.snapshot().tick() == 2);
    BOOST_TEST(sim.snapshot().count() == 0);
}

BOOST_AUTO_TEST_CASE(apply_is_pure_and_sees_the_games_data) {
    game.data(Echo{7});
    game.on<Echo>([](pw::World& world) { write(world, std::to_string(world.data<Echo>().depth)); });
    const pw::Snapshot before = pw::Sim{game}.snapshot();
    const pw::Snapshot after = game.apply(before, Echo{});
    BOOST_TEST(after.resource<CallLog>().text == "7 ");
    BOOST_TEST(before.resource<CallLog>().text.empty());
    BOOST_TEST(game.apply(before, Echo{}).hash() == after.hash());
}

BOOST_AUTO_TEST_CASE(amending_a_past_tick_gives_what_a_plain_run_would_and_posts_no_event_twice) {
    game.on<pw::Tick>([](pw::World& world) { world.emit(Echo{static_cast<int>(world.tick())}); });
    pw::Sim plain{game};
    plain.step(2);
    plain.send(Say{"late"});
    plain.step(6);

    pw::Sim driven{game, {.mode = pw::PlayMode::replay, .memory = 0}};
    int echoes = 0;
    const auto count = driven.bus().on<Echo>([&](const Echo&) { ++echoes; });
    driven.bus().post(pw::Amend{1, {pw::Joined{}}});
    driven.bus().post(pw::Allow{8});
    driven.send(Say{"ignored"});
    driven.step(20);
    BOOST_TEST(driven.events<Echo>().empty());
    driven.bus().post(pw::Amend{3, {Say{"late"}}});
    driven.bus().post(pw::Confirm{8});
    driven.step(0);
    BOOST_TEST(driven.snapshot().hash() == plain.snapshot().hash());
    BOOST_TEST(echoes == 8);
    BOOST_TEST(driven.events<Echo>().size() == 8);
}

BOOST_AUTO_TEST_CASE(seeking_gives_each_tick_as_it_was) {
    game.on<pw::Tick>([](pw::World& world) { world.random().next(); });
    pw::Sim sim{game};
    std::vector<std::uint64_t> hashes{sim.snapshot().hash()};
    pw::Random random{3};
    for (int i = 0; i < 400; ++i) {
        if (random.chance(0.1F)) {
            sim.send(Say{"x"});
        }
        sim.step();
        hashes.push_back(sim.snapshot().hash());
    }
    for (int i = 0; i < 50; ++i) {
        const int tick = random.integer(0, 400);
        sim.bus().post(pw::Seek{tick});
        sim.step(0);
        BOOST_REQUIRE(sim.snapshot().hash() == hashes[tick]);
    }
}

BOOST_AUTO_TEST_CASE(playing_on_after_a_rewind_forgets_the_old_future) {
    pw::Sim sim{game};
    sim.step(5);
    sim.send(Say{"undone"});
    sim.step(5);
    sim.bus().post(pw::Seek{2});
    sim.step();
    sim.bus().post(pw::Seek{10});
    sim.step(0);
    BOOST_TEST(sim.snapshot().tick() == 3);
    BOOST_TEST(diary(sim) == "");
}

BOOST_AUTO_TEST_CASE(command_sent_before_an_edit_still_runs) {
    pw::Sim sim{game};
    sim.send(Say{"sent"});
    sim.edit([](pw::World& world) { write(world, "edited"); });
    sim.step(2);
    BOOST_TEST(diary(sim) == "edited sent ");
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE_END()
