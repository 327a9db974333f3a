#include <pinwheel/model/plugins/motion.hpp>
#include <pinwheel/model/plugins/screens.hpp>
#include "support/world_fixture.hpp"

BOOST_AUTO_TEST_SUITE(screens_test)

namespace {

struct ScreenCallLog {
    std::string text;
};
PINWHEEL_DESCRIBE(ScreenCallLog, text)

const pw::Pressed start{.action = "start"};
const pw::Released let_go{.action = "start"};

pw::Game arcade() {
    pw::Game game{"arcade", {800, 600}};
    game.actions({"start"});
    game.screens({"title", "play", "paused", "over"});
    game.screen({"title", "over"}).on_press("start", [](pw::World& world) { pw::go_to(world, "play"); });
    game.screen("play").on_press("start", [](pw::World& world) { pw::go_to(world, "paused"); });
    return game;
}

std::string screen_of(const WorldFixture& stage) {
    return stage.world.resource<pw::Screen>().name.text();
}

void visit(WorldFixture& stage, pw::Name screen) {
    pw::go_to(stage.world, screen);
    stage.step();
}

}  // namespace

BOOST_AUTO_TEST_CASE(game_starts_on_the_first_screen_unless_setup_goes_elsewhere) {
    pw::Game game = arcade();
    BOOST_TEST(screen_of(WorldFixture{game}) == "title");
    game.setup([](pw::World& world) { pw::go_to(world, "play"); });
    BOOST_TEST(screen_of(WorldFixture{game}) == "play");
}

BOOST_AUTO_TEST_CASE(presses_in_one_tick_do_not_fall_through_two_screens) {
    WorldFixture stage{arcade()};
    stage.step(5, {start, let_go, start});
    BOOST_TEST(screen_of(stage) == "play");
    BOOST_TEST(stage.world.resource<pw::Screen>().ticks == 4);
    stage.step(1, {let_go, start});
    BOOST_TEST(screen_of(stage) == "paused");
}

BOOST_AUTO_TEST_CASE(hooks_run_in_order_around_the_removal_of_the_screens_entities) {
    pw::Game game = arcade();
    game.screen("title").on_enter([](pw::World& world) { world.spawn(pw::OnScreen{"title"}); });
    game.screen("title").on<pw::Tick>([](pw::World& world) { world.resource<ScreenCallLog>().text += "title;"; });
    game.screen("title").on_leave([](pw::World& world, const pw::ScreenLeft& left) {
        world.resource<ScreenCallLog>().text += "to " + left.to.text() + " with " + std::to_string(world.count()) + ";";
    });
    game.screen("play").on_enter([](pw::World& world, const pw::ScreenEntered& entered) {
        world.resource<ScreenCallLog>().text +=
            "from " + entered.from.text() + " with " + std::to_string(world.count()) + ";";
    });
    game.screen("play").on<pw::Tick>([](pw::World& world) { world.resource<ScreenCallLog>().text += "play;"; });
    WorldFixture stage{game};
    stage.step(2, {start});
    BOOST_TEST(stage.world.resource<ScreenCallLog>().text == "title;to play with 1;from title with 0;play;");
    BOOST_TEST(stage.events<pw::ScreenEntered>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(entity_and_its_children_last_through_its_screens_but_not_a_restart) {
    WorldFixture stage{arcade()};
    visit(stage, "play");
    const pw::Entity ship = stage.world.spawn(pw::OnScreen{"play", "paused"});
    stage.world.spawn(pw::ChildOf{ship});
    stage.world.spawn(pw::OnScreen{});
    visit(stage, "paused");
    visit(stage, "play");
    BOOST_TEST(stage.world.count() == 2U);
    visit(stage, "play");
    BOOST_TEST(stage.world.count() == 0U);
}

BOOST_AUTO_TEST_CASE(plugin_rests_off_its_screens_and_runs_once_on_each_of_them) {
    pw::Game game = arcade();
    game.screen("play").use(pw::motion);
    game.screen({"play", "over"}).use(pw::motion);
    WorldFixture stage{game};
    const pw::Entity rock = stage.world.spawn(pw::Position{}, pw::Velocity{1, 0});
    for (const char* screen : {"play", "paused", "over", "title", "title"}) {
        visit(stage, screen);
    }
    BOOST_TEST(stage.is_at(rock, {2, 0}));
    game.use(pw::motion);
    WorldFixture always{game};
    const pw::Entity star = always.world.spawn(pw::Position{}, pw::Velocity{1, 0});
    always.step();
    BOOST_TEST(always.is_at(star, {1, 0}));
}

BOOST_AUTO_TEST_CASE(apply_completes_a_change_of_screen) {
    const pw::Game game = arcade();
    BOOST_TEST(game.apply(game.start(1).snapshot(), start).resource<pw::Screen>().name.text() == "play");
}

BOOST_AUTO_TEST_CASE(unknown_screen_is_an_error_that_lists_the_real_ones) {
    const std::string message = "unknown screen \"paly\"; this game has: over, paused, play, title";
    pw::Game mistyped = arcade();
    mistyped.screen("paly").on_enter([](pw::World&) {});
    BOOST_TEST(contains(error_of([&] { (void)mistyped.start(1); }), message));
    WorldFixture stage{arcade()};
    BOOST_TEST(contains(error_of([&] { visit(stage, "paly"); }), message));
    WorldFixture other{arcade()};
    other.world.spawn(pw::OnScreen{"paly"});
    BOOST_TEST(contains(error_of([&] { visit(other, "play"); }), message));
}

BOOST_AUTO_TEST_SUITE_END()
