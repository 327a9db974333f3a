#include "rules.hpp"
#include <bit>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/state/changes.hpp>
#include "explosions_view.hpp"
#include "fleet.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(rules_test)

using namespace invaders;

namespace {

pw::Game game_of(int columns) {
    pw::Game game = make_game();
    game.setup([columns](pw::World& world) { set_columns(world, columns); });
    return game;
}

void destroy_bombs(pw::World& world) {
    world.each([&](pw::Entity bomb, const Bomb&) { world.destroy(bomb); });
}

struct Play {
    explicit Play(const pw::Game& game = make_game()) : sim{game, {.seed = 1}} { tap("start"); }

    pw::Sim sim;

    [[nodiscard]] pw::Snapshot world() const { return sim.snapshot(); }
    [[nodiscard]] std::string screen() const { return world().resource<pw::Screen>().name.text(); }
    [[nodiscard]] int score() const { return world().resource<Score>().points; }
    [[nodiscard]] int lives() const { return world().resource<Battle>().lives; }
    /// Where the first entity that has a Kind is.
    template <class Kind>
    [[nodiscard]] pw::Vec2 place() const {
        return world().get<pw::Position>(world().first<Kind>());
    }
    [[nodiscard]] int shield_pixels() const {
        int pixels = 0;
        world().each([&](const Shield& shield) {
            for (const std::uint32_t row : shield.rows) {
                pixels += std::popcount(row);
            }
        });
        return pixels;
    }

    void tap(pw::Name action) {
        sim.tap(action);
        sim.step();
    }
    template <class Kind>
    void put(pw::Vec2 at) {
        sim.edit([&](pw::World& scene) { pw::teleport(scene, scene.first<Kind>(), at); });
    }
    void put_bomb(pw::Vec2 at) {
        sim.edit([&](pw::World& scene) { add_bomb(scene, at, false); });
    }
    void keep_invaders(int count) {
        sim.edit([&](pw::World& scene) {
            scene.each([&](pw::Entity entity, const Invader& invader) {
                if (invader.rank >= count) {
                    scene.destroy(entity);
                }
            });
        });
    }
    void shoot(pw::Vec2 at) {
        tap("fire");
        put<Shot>(at + pw::Vec2{0, 4});
        sim.step();
    }
    void set_ticks(int ticks) {
        sim.edit([&](pw::World& scene) { scene.resource<Battle>().ticks = ticks; });
    }
};

/// A game whose bombs vanish as they are dropped.
struct Unbombed : Play {
    Unbombed()
        : Play{[] {
              pw::Game game = make_game();
              game.on<pw::Tick>(destroy_bombs);
              return game;
          }()} {}
};

}  // namespace

BOOST_AUTO_TEST_CASE(title_has_a_score_and_no_cannon) {
    pw::Sim sim{make_game()};
    BOOST_TEST(contains(sim.snapshot().json(), "\"Score\""));
    sim.tap("fire");
    sim.step(60);
    BOOST_TEST(sim.snapshot().resource<pw::Screen>().name.text() == "title");
    BOOST_TEST((sim.snapshot().field().size() == pw::Vec2{224, 256}));
    BOOST_TEST(sim.snapshot().count() == 0U);
}

BOOST_FIXTURE_TEST_CASE(fleet_is_five_rows_of_eleven_16_apart_and_worth_more_higher_up, Play) {
    BOOST_TEST(world().count<Invader>() == 55U);
    world().each([](const Invader& invader, const pw::Position& at) {
        const int row = invader.rank / 11;
        BOOST_TEST(at.x == 32 + 16 * (invader.rank % 11));
        BOOST_TEST(at.y == 136 - 16 * row);
        BOOST_TEST(invader.points == (std::array{10, 10, 20, 20, 30}.at(static_cast<std::size_t>(row))));
    });
}

BOOST_AUTO_TEST_CASE(ten_columns_give_fifty_and_too_many_are_refused) {
    BOOST_TEST(Play{game_of(10)}.world().count<Invader>() == 50U);
    BOOST_TEST(contains(error_of([] { Play{game_of(13)}; }), "from 1 to 12"));
    BOOST_TEST(contains(error_of([] { Play{game_of(0)}; }), "from 1 to 12"));
}

BOOST_FIXTURE_TEST_CASE(one_invader_moves_two_pixels_each_tick, Unbombed) {
    for (int tick = 0; tick < 120; ++tick) {
        const pw::Snapshot before = world();
        sim.step();
        const auto changed = pw::changes<Invader, pw::Position>(before, world()).changed;
        const std::vector<pw::Entity> moved{changed.begin(), changed.end()};
        BOOST_REQUIRE(moved.size() == 1U);
        BOOST_TEST(world().get<Invader>(moved[0]).rank == tick % 55);
        BOOST_TEST((world().get<pw::Position>(moved[0]) - before.get<pw::Position>(moved[0]) == pw::Vec2{2, 0}));
    }
}

BOOST_FIXTURE_TEST_CASE(thin_fleet_is_faster_and_drops_eight_and_turns_at_each_edge, Unbombed) {
    keep_invaders(1);
    const auto is_at_after = [&](int ticks, pw::Vec2 at) {
        sim.step(ticks);
        return place<Invader>() == at;
    };
    BOOST_TEST(is_at_after(90, {212, 136}));
    BOOST_TEST(is_at_after(1, {212, 144}));
    BOOST_TEST(is_at_after(100, {12, 144}));
    BOOST_TEST(is_at_after(1, {12, 152}));
    BOOST_TEST(is_at_after(1, {14, 152}));
}

BOOST_FIXTURE_TEST_CASE(whole_fleet_drops_together, Unbombed) {
    sim.step(55 * 10);
    const pw::Snapshot before = world();
    sim.step(55);
    before.each([&](pw::Entity invader, const Invader&, const pw::Position& at) {
        BOOST_TEST((world().get<pw::Position>(invader) == at + pw::Vec2{0, 8}));
    });
}

BOOST_FIXTURE_TEST_CASE(landing_ends_the_game_whatever_lives_are_left, Unbombed) {
    keep_invaders(1);
    put<Invader>({210, 224});
    sim.step();
    BOOST_TEST(screen() == "play");
    sim.step();
    BOOST_TEST(screen() == "over");
    BOOST_TEST(world().count<Cannon>() == 0U);
}

BOOST_FIXTURE_TEST_CASE(each_wave_starts_at_its_height, Unbombed) {
    for (const int height : {120, 96, 80, 72, 72, 72, 64, 64, 64, 120}) {
        BOOST_TEST(world().count<Invader>() == 55U);
        BOOST_TEST(place<Invader>().y == 256 - height);
        keep_invaders(0);
        sim.step(60);
    }
}

BOOST_FIXTURE_TEST_CASE(cannon_starts_at_the_centre_and_moves_one_pixel_a_tick_inside_the_field, Unbombed) {
    BOOST_TEST(place<Cannon>().x == 112);
    sim.send(pw::Pressed{"right"});
    sim.step(10);
    BOOST_TEST(place<Cannon>().x == 122);
    sim.send(pw::Released{"right"});
    sim.send(pw::Pressed{"left"});
    sim.step(22);
    BOOST_TEST(place<Cannon>().x == 100);
    sim.step(120);
    BOOST_TEST(place<Cannon>().x == 7);
}

BOOST_FIXTURE_TEST_CASE(one_shot_flies_at_a_time_at_four_pixels_a_tick_clear_of_the_shields, Unbombed) {
    const int pixels = shield_pixels();
    tap("fire");
    const pw::Vec2 from = place<Shot>();
    for (int tick = 0; tick < 15; ++tick) {
        tap("fire");
    }
    BOOST_TEST(world().count<Shot>() == 1U);
    BOOST_TEST((place<Shot>() == from - pw::Vec2{0, 60}));
    sim.step(10);
    BOOST_TEST(shield_pixels() == pixels);
    BOOST_TEST(world().count<Invader>() == 54U);
    BOOST_TEST(score() == 10);
}

BOOST_FIXTURE_TEST_CASE(shot_that_misses_ends_at_the_top, Unbombed) {
    put<Cannon>({10, 236});
    tap("fire");
    sim.step(60);
    tap("fire");
    BOOST_TEST(sim.events<Fired>().size() == 2U);
}

BOOST_FIXTURE_TEST_CASE(three_lives_pass_through_dead_and_reborn_and_then_start_begins_again, Play) {
    shoot(place<Invader>());
    for (const int left : {2, 1, 0}) {
        BOOST_TEST(screen() == "play");
        BOOST_TEST(place<Cannon>().x == 112);
        put<Cannon>({20, 236});
        put_bomb({20, 232});
        put_bomb({20, 232});
        sim.step();
        const pw::Snapshot fallen = world();
        BOOST_TEST(screen() == "dead");
        BOOST_TEST(lives() == left);
        BOOST_TEST(world().count<Cannon>() + world().count<Bomb>() == 0U);
        sim.step(90);
        BOOST_TEST(screen() == (left > 0 ? "reborn" : "over"));
        sim.step(60);
        BOOST_TEST((pw::changes<Invader, pw::Position>(fallen, world()).changed.empty()));
        BOOST_TEST(score() == 10);
    }
    BOOST_TEST(world().count<Cannon>() == 0U);
    tap("start");
    BOOST_TEST(lives() == 3);
    BOOST_TEST(score() == 0);
    BOOST_TEST(world().count() == 55U + 4 + 1);
}

BOOST_FIXTURE_TEST_CASE(one_more_life_comes_at_1500_points, Unbombed) {
    sim.edit([](pw::World& scene) { scene.resource<Score>().points = 1480; });
    for (const int expected : {3, 4, 4}) {
        shoot(place<Invader>());
        BOOST_TEST(lives() == expected);
    }
    BOOST_TEST(score() == 1510);
}

BOOST_FIXTURE_TEST_CASE(up_to_three_bombs_fall_and_one_is_aimed, Play) {
    sim.edit([](pw::World& scene) {
        scene.remove<pw::Collider>(scene.single<Cannon>());
        pw::teleport(scene, scene.single<Cannon>(), {70, 236});
        // From higher up they fall for longer, so that the limit is what stops a fourth.
        scene.each([](const Invader&, pw::Position& at) { at.y -= 60; });
    });
    std::size_t most = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const pw::Snapshot before = world();
        sim.step();
        int aimed = 0;
        world().each([&](pw::Entity entity, const Bomb& bomb, const pw::Position& at) {
            aimed += bomb.aimed ? 1 : 0;
            BOOST_TEST((!bomb.aimed || before.alive(entity) || (at.x >= 61 && at.x <= 79)));
        });
        BOOST_TEST(aimed <= 1);
        BOOST_TEST((world().count<Bomb>() < 3 || aimed == 1));
        most = std::max(most, world().count<Bomb>());
    }
    BOOST_TEST(most == 3U);
}

BOOST_AUTO_TEST_CASE(bombs_fall_four_pixels_every_third_tick_or_five_with_eight_invaders) {
    for (const auto& [invaders, fall] : {std::pair{9, 4}, std::pair{8, 5}}) {
        Play game;
        game.keep_invaders(invaders);
        game.put_bomb({10, 50});
        for (int tick = 1; tick <= 12; ++tick) {
            game.sim.step();
            BOOST_TEST(game.place<Bomb>().y == 50 + tick / 3 * fall);
        }
    }
}

BOOST_FIXTURE_TEST_CASE(four_shields_wear_away_until_a_shot_gets_through, Unbombed) {
    BOOST_TEST(world().count<Shield>() == 4U);
    BOOST_TEST((world().get<pw::Collider>(world().first<Shield>()).size == pw::Vec2{22, 16}));
    put<Cannon>({place<Shield>().x, 236});
    int stopped = 0;
    for (; stopped < 20; ++stopped) {
        const int pixels = shield_pixels();
        tap("fire");
        sim.step(10);
        if (world().count<Shot>() == 1) {
            BOOST_TEST(shield_pixels() == pixels);
            break;
        }
        BOOST_TEST(shield_pixels() < pixels);
        BOOST_TEST(shield_pixels() > pixels - 40);
    }
    BOOST_TEST((stopped >= 3 && stopped < 12));
}

BOOST_FIXTURE_TEST_CASE(bombs_and_invaders_wear_a_shield_from_above, Play) {
    const int whole = shield_pixels();
    put_bomb(place<Shield>() - pw::Vec2{0, 20});
    sim.step(12);
    const Shield bombed = world().get<Shield>(world().first<Shield>());
    BOOST_TEST(world().count<Bomb>() == 0U);
    BOOST_TEST((!bombed.solid(9, 0) && bombed.solid(9, 6)));

    const int worn = shield_pixels();
    put<Invader>({89, 212});
    sim.step();
    BOOST_TEST(worn < whole);
    BOOST_TEST(shield_pixels() == worn - 12 * 8);
}

BOOST_FIXTURE_TEST_CASE(saucer_crosses_every_1536_ticks, Unbombed) {
    sim.step(1535);
    BOOST_TEST(world().count<Saucer>() == 0U);
    sim.step();
    BOOST_TEST(place<Saucer>().x < 0);
    sim.step(232);
    BOOST_TEST(place<Saucer>().x > 224);
    sim.step(1535 - 232);
    BOOST_TEST(world().count<Saucer>() == 0U);
    sim.step();
    BOOST_TEST(world().count<Saucer>() == 1U);
}

BOOST_AUTO_TEST_CASE(saucer_needs_eight_invaders) {
    for (const int invaders : {7, 8}) {
        Play game;
        game.keep_invaders(invaders);
        game.set_ticks(1535);
        game.sim.step();
        BOOST_TEST(game.world().count<Saucer>() == (invaders == 8 ? 1U : 0U));
    }
}

BOOST_FIXTURE_TEST_CASE(worth_of_the_saucer_follows_the_count_of_shots, Unbombed) {
    // The shot that hits is counted, so the first is worth the table's second entry.
    for (const int worth : {50, 50, 100, 150, 100, 100, 50, 300, 100, 100, 100, 50, 150, 100, 100, 50}) {
        const int before = score();
        set_ticks(1535);
        sim.step();
        put<Saucer>({112, 36});
        shoot({112, 36});
        BOOST_TEST(score() - before == worth);
    }
}

BOOST_FIXTURE_TEST_CASE(explosions_view_is_right_at_any_rate_and_after_a_rewind, Play) {
    pw::Bus bus;
    ExplosionsView often{bus};
    ExplosionsView seldom{bus};
    const auto matches = [](ExplosionsView& view, const pw::Snapshot& snapshot) {
        view.catch_up(snapshot);
        pw::Bus other_bus;
        ExplosionsView fresh{other_bus};
        fresh.catch_up(snapshot);
        return view.clouds().size() == snapshot.count<Explosion>() && view.clouds() == fresh.clouds();
    };
    std::vector<pw::Snapshot> past;
    sim.send(pw::Pressed{"fire"});
    sim.send(pw::Pressed{"left"});
    for (int tick = 0; tick < 250; ++tick) {
        sim.step();
        BOOST_TEST(matches(often, world()));
        if (tick % 7 == 0) {
            BOOST_TEST(matches(seldom, world()));
            past.push_back(world());
        }
    }
    BOOST_TEST(score() > 0);
    for (; !past.empty(); past.pop_back()) {
        BOOST_TEST(matches(often, past.back()));
    }
}

BOOST_AUTO_TEST_SUITE_END()
