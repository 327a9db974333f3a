#include "rules.hpp"
#include <cmath>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/components/motion.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/model/sim.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(rules_test)

using namespace asteroids;

namespace {

bool near(pw::Vec2 a, pw::Vec2 b) {
    return pw::length(a - b) < 0.001F;
}

struct Title {
    pw::Sim sim{make_game(), {.seed = 1}};

    [[nodiscard]] pw::Snapshot world() const { return sim.snapshot(); }
    [[nodiscard]] std::string screen() const { return world().resource<pw::Screen>().name.text(); }
    [[nodiscard]] int score() const { return world().resource<Score>().points; }
    /// A component of the first entity that has a Kind.
    template <class Kind, class T = pw::Position>
    [[nodiscard]] T the() const {
        return world().get<T>(world().first<Kind>());
    }

    void tap(pw::Name action, int player = 0) {
        sim.tap(action, player);
        sim.step();
    }
    void hold(pw::Name action, int ticks, int player = 0) {
        sim.send(pw::Pressed{action, player});
        sim.step(ticks);
        sim.send(pw::Released{action, player});
    }
    void put_rock(pw::Vec2 at, pw::Vec2 velocity = {}) {
        sim.edit([&](pw::World& scene) { add_asteroid(scene, at, velocity); });
    }
    void put_ship(pw::Vec2 at) {
        sim.edit([&](pw::World& scene) { pw::teleport(scene, ship_of(scene, 0), at); });
    }
};

/// A game that has just begun.
struct Play : Title {
    Play() { tap("start"); }
};

/// The same, with no alerts to come.
struct Calm : Play {
    Calm() {
        sim.edit([](pw::World& scene) { scene.resource<Round>().next_alert = 1'000'000; });
    }
};

bool crashes(pw::Vec2 ship, pw::Vec2 rock) {
    Calm game;
    game.put_ship(ship);
    game.put_rock(rock);
    game.sim.step();
    return game.world().count<Ship>() == 0;
}

/// Whether a bullet that is at (410, 300) after its first tick hits a rock in that tick.
bool is_hit(pw::Vec2 rock) {
    Calm game;
    game.put_ship({400, 300});
    game.put_rock(rock);
    game.tap("fire");
    return game.the<Asteroid, Asteroid>().hits == 1;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(title_has_a_score_and_nothing_else_whatever_is_pressed, Title) {
    BOOST_TEST(contains(world().json(), "\"Score\""));
    BOOST_TEST((world().field().size() == pw::Vec2{800, 600}));
    hold("fire", 200);
    BOOST_TEST(screen() == "title");
    BOOST_TEST(world().count() == 0U);
}

BOOST_FIXTURE_TEST_CASE(start_launches_one_ship_at_100_80_facing_right, Play) {
    BOOST_TEST(screen() == "play");
    BOOST_TEST(world().count<Ship>() == 1U);
    BOOST_TEST((the<Ship>() == pw::Vec2{100, 80}));
    BOOST_TEST((the<Ship, pw::Heading>().angle == 0));
}

BOOST_FIXTURE_TEST_CASE(one_crash_ends_the_game_and_start_begins_a_clean_one, Calm) {
    sim.edit([](pw::World& scene) { scene.resource<Score>().points = 7; });
    put_rock({100, 80});
    sim.step();
    BOOST_TEST(screen() == "over");
    BOOST_TEST(world().count<Ship>() == 0U);
    BOOST_TEST(score() == 7);
    tap("start");
    BOOST_TEST(screen() == "play");
    BOOST_TEST(world().count() == 1U);
    BOOST_TEST(score() == 0);
    sim.step(10);
    BOOST_TEST(world().count<Alert>() == 1U);
}

BOOST_FIXTURE_TEST_CASE(start_acts_once_for_each_press_and_not_during_play, Calm) {
    const pw::Entity ship = world().single<Ship>();
    sim.send(pw::Pressed{"start"});
    sim.step(5);
    BOOST_TEST(world().alive(ship));
    put_rock({100, 80});
    sim.step(30);
    BOOST_TEST(screen() == "over");
}

BOOST_FIXTURE_TEST_CASE(ship_turns_six_hundredths_of_a_radian_a_tick, Calm) {
    hold("right", 10);
    BOOST_TEST(std::abs(the<Ship, pw::Heading>().angle - 0.6F) < 1e-5F);
    hold("left", 15);
    BOOST_TEST(std::abs(the<Ship, pw::Heading>().angle + 0.3F) < 1e-5F);
}

BOOST_FIXTURE_TEST_CASE(ship_drifts_without_friction_and_tops_out, Calm) {
    hold("thrust", 10);
    sim.step(100);
    BOOST_TEST(near(the<Ship, pw::Velocity>(), {0.6F, 0}));
    BOOST_TEST(near(the<Ship>(), {100 + 3.3F + 60, 80}));
    hold("thrust", 100);
    BOOST_TEST(near(the<Ship, pw::Velocity>(), {4.8F, 0}));
}

BOOST_FIXTURE_TEST_CASE(new_thrust_takes_the_place_of_the_oldest, Calm) {
    hold("thrust", 80);
    sim.edit([](pw::World& scene) { scene.add(scene.single<Ship>(), pw::Heading{pw::pi / 2}); });
    hold("thrust", 30);
    BOOST_TEST(near(the<Ship, pw::Velocity>(), {50 * 0.06F, 30 * 0.06F}));
}

BOOST_FIXTURE_TEST_CASE(bullet_leaves_the_centre_at_speed_ten_and_ends_off_the_field, Calm) {
    put_ship({700, 80});
    tap("fire");
    BOOST_TEST(near(the<Bullet>(), {710, 80}));
    sim.step(9);
    BOOST_TEST(near(the<Bullet>(), {800, 80}));
    sim.step();
    BOOST_TEST(world().count<Bullet>() == 0U);
}

BOOST_FIXTURE_TEST_CASE(held_key_fires_every_eleven_ticks, Calm) {
    sim.send(pw::Pressed{"fire"});
    for (std::size_t tick = 0; tick < 45; ++tick) {
        sim.step();
        BOOST_TEST(sim.events<Fired>().size() == tick / 11 + 1);
        BOOST_TEST((the<Ship, Ship>().cooldown == 10 - static_cast<int>(tick % 11)));
    }
}

BOOST_FIXTURE_TEST_CASE(letting_go_clears_the_cooldown_and_each_tap_fires, Calm) {
    hold("fire", 2);
    sim.step();
    BOOST_TEST((the<Ship, Ship>().cooldown == 0));
    tap("fire");
    tap("fire");
    BOOST_TEST(world().count<Bullet>() == 3U);
}

BOOST_FIXTURE_TEST_CASE(alerts_begin_on_the_tenth_tick_and_their_gap_shrinks_from_240_to_50, Play) {
    sim.edit([](pw::World& scene) { scene.remove<pw::Position>(scene.single<Ship>()); });  // Out of harm's way.
    std::vector<int> gaps{10};
    for (int gap = 240; gap >= 50; gap -= 10) {
        gaps.push_back(gap);
    }
    gaps.insert(gaps.end(), {50, 50});
    std::size_t alerts = 0;
    for (const int gap : gaps) {
        sim.step(gap - 1);
        BOOST_TEST(sim.events<Alerted>().size() == alerts);
        sim.step();
        BOOST_TEST(sim.events<Alerted>().size() == ++alerts);
    }
}

BOOST_FIXTURE_TEST_CASE(alert_blinks_every_eight_ticks_and_is_an_asteroid_after_110, Play) {
    sim.step(10);
    const pw::Vec2 centre = the<Alert>();
    for (int age = 0; age < 110; ++age) {
        BOOST_TEST((the<Alert, pw::Sprite>().visible == (age % 16 < 8)));
        BOOST_TEST(world().count<Asteroid>() == 0U);
        sim.step();
    }
    BOOST_TEST(world().count<Alert>() == 0U);
    BOOST_TEST((the<Asteroid>() == centre));
    sim.step();
    BOOST_TEST(std::abs(pw::length(pw::wrapped_step(centre, the<Asteroid>(), world().field())) - 2) < 0.001F);
}

BOOST_AUTO_TEST_CASE(place_and_direction_of_an_asteroid_follow_the_seed) {
    const auto first_rock = [](std::uint64_t seed) {
        Title game{pw::Sim{make_game(), {.seed = seed}}};
        game.tap("start");
        game.sim.step(120);
        return std::array<pw::Vec2, 2>{game.the<Asteroid>(), game.the<Asteroid, pw::Velocity>()};
    };
    const auto one = first_rock(1);
    const auto two = first_rock(2);
    BOOST_TEST((one == first_rock(1)));
    BOOST_TEST((one[0] != two[0] && one[1] != two[1]));
}

BOOST_FIXTURE_TEST_CASE(asteroid_takes_five_hits_and_scores_one, Calm) {
    put_rock({200, 80});
    for (int hits = 0; hits < 5; ++hits) {
        BOOST_TEST((the<Asteroid, Asteroid>().hits == hits));
        BOOST_TEST(score() == 0);
        tap("fire");
        sim.step(10);
    }
    BOOST_TEST(world().count() == 1U);
    BOOST_TEST(score() == 1);
}

BOOST_FIXTURE_TEST_CASE(bullet_hits_only_one_of_two_asteroids, Calm) {
    put_rock({200, 80});
    put_rock({200, 80});
    tap("fire");
    sim.step(30);
    BOOST_TEST(sim.events<Chipped>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(ship_is_20_wide_against_an_asteroid_40_wide) {
    BOOST_TEST(crashes({400, 300}, {429.5F, 329.5F}));
    BOOST_TEST(!crashes({400, 300}, {430.5F, 300}));
    BOOST_TEST(!crashes({400, 300}, {400, 269.5F}));
}

BOOST_AUTO_TEST_CASE(bullet_is_10_wide_against_an_asteroid_64_wide) {
    BOOST_TEST(is_hit({446.5F, 336.5F}));
    BOOST_TEST(!is_hit({447.5F, 300}));
    BOOST_TEST(!is_hit({440, 262.5F}));
}

BOOST_FIXTURE_TEST_CASE(wrapping_loses_no_distance, Calm) {
    put_rock({790, 300}, {60, -310});
    put_ship({799.99F, 80});
    hold("thrust", 1);
    BOOST_TEST(near(the<Asteroid>(), {50, 590}));
    BOOST_TEST(near(the<Ship>(), {0.05F, 80}));
}

BOOST_AUTO_TEST_CASE(ship_collides_across_an_edge_and_a_corner) {
    BOOST_TEST(crashes({5, 300}, {790, 300}));
    BOOST_TEST(crashes({5, 5}, {790, 590}));
    BOOST_TEST(!crashes({5, 5}, {770, 590}));
}

BOOST_FIXTURE_TEST_CASE(bullet_hits_the_part_of_an_asteroid_that_has_wrapped, Calm) {
    put_rock({10, 80});
    put_ship({700, 80});
    tap("fire");
    sim.step(10);
    BOOST_TEST(sim.events<Chipped>().size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(boxes_that_cross_with_no_corner_inside_collide, Calm) {
    sim.edit([](pw::World& scene) { scene.get<pw::Collider>(scene.single<Ship>()).size = {200, 2}; });
    put_rock({100, 80});
    sim.step();
    BOOST_TEST(screen() == "over");
}

BOOST_FIXTURE_TEST_CASE(each_player_flies_a_ship_and_all_share_the_score, Title) {
    sim.send(pw::Joined{1});
    tap("start", 1);
    BOOST_TEST(world().count<Ship>() == 2U);
    put_rock({200, 110});
    for (const int player : {0, 1, 0, 1, 1}) {
        tap("fire", player);
    }
    hold("right", 10, 1);
    BOOST_TEST(score() == 1);
    BOOST_TEST(world().get<pw::Heading>(ship_of(world(), 0)).angle == 0);
    BOOST_TEST(world().get<pw::Heading>(ship_of(world(), 1)).angle > 0);
}

BOOST_FIXTURE_TEST_CASE(game_goes_on_until_the_last_ship_is_gone, Calm) {
    put_rock({100, 80});
    sim.send(pw::Joined{3});
    sim.step(2);
    BOOST_TEST(screen() == "play");
    BOOST_TEST((the<Ship, Ship>().player == 3));
    sim.send(pw::Left{3});
    sim.step();
    BOOST_TEST(screen() == "over");
}

BOOST_FIXTURE_TEST_CASE(coming_back_gives_a_new_ship_unless_the_last_one_crashed, Calm) {
    const auto leave_and_return = [&] {
        sim.send(pw::Left{1});
        sim.step();
        sim.send(pw::Joined{1});
        sim.step();
    };
    sim.send(pw::Joined{1});
    leave_and_return();
    BOOST_TEST(world().count<Ship>() == 2U);
    put_rock(world().get<pw::Position>(ship_of(world(), 1)), {0, 25});
    sim.step(3);
    leave_and_return();
    BOOST_TEST(world().count<Ship>() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
