#include <pinwheel/model/sim.hpp>
#include "support/check.hpp"
#include "support/display.hpp"
#include "traps.hpp"

BOOST_AUTO_TEST_SUITE(play_test)

namespace {

pw::Game game_with(const bool& traps) {
    pw::Game game = make_game();
    add_traps(game, traps);
    return game;
}

template <bool with_traps>
struct Fixture {
    bool traps = with_traps;
    pw::Sim sim{game_with(traps)};

    void click(pw::Vec2 at, int player = 0) {
        sim.send(pw::Pointed{at, player});
        sim.tap("punch", player);
        sim.step();
    }
    [[nodiscard]] int score() const { return sim.snapshot().resource<Score>().points; }
    [[nodiscard]] pw::Vec2 place(std::uint32_t slot) const { return sim.snapshot().get<pw::Position>({slot, 0}); }
    [[nodiscard]] bool armed(std::uint32_t slot) const { return sim.snapshot().get<Trap>({slot, 0}).armed; }
};

}  // namespace

BOOST_AUTO_TEST_CASE(stunned_monkey_cannot_be_punched_again) {
    pw::Sim sim{make_game()};
    sim.send(pw::Pointed{{30, 30}});
    sim.tap("punch");
    sim.step(60);
    sim.tap("punch");
    sim.step();
    BOOST_TEST(sim.events<Punched>().size() == 1);
    BOOST_TEST(sim.snapshot().resource<Score>().points == 1);
}

BOOST_FIXTURE_TEST_CASE(monkey_walks_two_pixels_a_tick_and_turns_at_each_edge, Fixture<false>) {
    BOOST_TEST((place(0) == pw::Vec2{30, 30}));
    sim.step(170);
    BOOST_TEST(place(0).x == 370);
    sim.step(170);
    BOOST_TEST(place(0).x == 30);
    sim.step();
    BOOST_TEST(place(0).x == 32);
}

BOOST_FIXTURE_TEST_CASE(punch_scores_once_and_stuns_for_120_ticks, Fixture<false>) {
    click({200, 30});
    BOOST_TEST(score() == 0);
    click({40, 30});
    click({40, 30});
    sim.step(118);
    BOOST_TEST(score() == 1);
    BOOST_TEST(place(0).x == 32);
    sim.step();
    BOOST_TEST(place(0).x == 34);
}

BOOST_FIXTURE_TEST_CASE(each_player_punches_at_their_own_pointer, Fixture<false>) {
    sim.send(pw::Pointed{{30, 30}, 0});
    click({300, 30}, 1);
    BOOST_TEST(score() == 0);
    click({30, 30}, 1);
    BOOST_TEST(score() == 1);
}

BOOST_FIXTURE_TEST_CASE(clicks_move_the_traps_in_a_cycle, Fixture<true>) {
    BOOST_TEST(sim.snapshot().field().height == 100);
    BOOST_TEST(sim.snapshot().count<Monkey>() == 3);
    for (std::uint32_t i = 0; i < 4; ++i) {
        const pw::Vec2 to{15 + 40 * static_cast<float>(i), 89};
        click(to);
        BOOST_TEST((place(3 + i % 3) == to));
    }
}

BOOST_FIXTURE_TEST_CASE(trap_springs_once_until_a_click_resets_it, Fixture<true>) {
    click({90, 65});
    sim.step(100);
    BOOST_TEST(score() == 1);
    BOOST_TEST(!armed(3));
    BOOST_TEST(sim.snapshot().count<Stunned>() == 1);
    sim.step(500);
    BOOST_TEST(score() == 1);
    click({92, 68});
    BOOST_TEST((place(3) == pw::Vec2{90, 65}));
    sim.step(340);
    BOOST_TEST(score() == 2);
}

BOOST_AUTO_TEST_CASE(clicking_the_monkey_in_a_real_window_turns_it_red_and_scores) {
    WindowedProcess game{{example("monkey_punch")}};
    const auto pixels_of = [&](pw::Color color) { return count_pixels(game.screenshot(), color); };
    BOOST_REQUIRE(wait_until([&] { return pixels_of(pw::colors::blue) > 1000; }));
    // The monkey walks on while the click travels, so a slow machine may need another.
    BOOST_REQUIRE(wait_until([&] {
        const pw::Pixels seen = game.screenshot();
        const bool red = count_pixels(seen, pw::colors::red) > 1000;
        if (const pw::Vec2 face = find_color_bounds(seen, pw::colors::blue).centre(); !red) {
            game.click(static_cast<int>(face.x), static_cast<int>(face.y));
        }
        return red;
    }));
    const ProcessResult outcome = game.close();
    BOOST_TEST(outcome.out == "Your score was 1\n");
}

BOOST_AUTO_TEST_SUITE_END()
