// These scenes would exhaust the test's timeout or the machine's memory if their cost were not bounded.

#include "physics/collision_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(collision_limits_test, CollisionFixture)

using pw::Collider;
using pw::Position;
using pw::Velocity;

BOOST_AUTO_TEST_CASE(movers_fall_out_of_the_map_at_any_speed_between_its_closed_sides) {
    set_tiles("....\n....").open_edges = {.below = true};
    std::vector<pw::Entity> movers;
    for (const float speed : {0.0F, 1e5F, 1e9F, 1e30F}) {
        for (const float x : {6.0F, 32.0F, 58.0F}) {
            movers.push_back(world.spawn(Position{x, 8}, Collider::box({12, 12}).against(0), Velocity{0, speed},
                                         gravity, pw::Blockable{}));
        }
    }
    step(4000);
    for (std::size_t index = 0; index < movers.size(); ++index) {
        BOOST_TEST(get_position(movers[index]).x == 6 + 26 * static_cast<float>(index % 3));
        BOOST_TEST(get_position(movers[index]).y > 3.9e6F);
    }
}

BOOST_AUTO_TEST_CASE(closed_side_continues_below_an_open_edge) {
    set_tiles("....\n....").open_edges = {.below = true};
    const pw::Entity mover =
        world.spawn(Position{32, 100}, Collider::box({12, 12}), Velocity{40, 4000}, pw::Blockable{});
    step();
    BOOST_TEST(is_near(get_position(mover), {58, 4100}));
}

BOOST_AUTO_TEST_CASE(slide_through_an_open_edge_reaches_any_distance) {
    pw::TileMap& map = set_tiles("....\n....");
    map.open_edges = {.above = true, .below = true};
    for (int repeat = 0; repeat < 1000; ++repeat) {
        BOOST_REQUIRE((map.slide({32, 0}, {8, 8}, {0, 4e9F}).centre == pw::Vec2{32, 4e9F}));
        BOOST_REQUIRE((map.slide({32, 0}, {8, 8}, {100, -4e9F}).centre == pw::Vec2{60, -4e9F}));
    }
}

BOOST_AUTO_TEST_CASE(pile_on_two_layers_that_ignore_each_other_meets_only_its_target) {
    for (int index = 0; index < 40'000; ++index) {
        world.spawn(Position{100, 100}, Collider::box({8, 8}).on(index % 2 == 0 ? 1 : 2).against(4));
    }
    world.spawn(Position{100, 100}, Collider::box({8, 8}).on(4).against(2));
    step();
    BOOST_TEST(events<pw::Collided>().size() == 20'000U);
}

BOOST_AUTO_TEST_CASE(fast_parallel_movers_collide_only_where_one_overtakes_another) {
    for (int index = 0; index < 10'000; ++index) {
        const int row = index / 2500;
        world.spawn(Position{static_cast<float>(index % 2500) * 3, static_cast<float>(row) * 3}, Collider::box({2, 2}),
                    Velocity{index == 7 ? 1002.0F : 1000.0F, 0}, pw::Swept{});
    }
    step();
    BOOST_REQUIRE(events<pw::Collided>().size() == 1U);
    BOOST_TEST(events<pw::Collided>()[0].time == 0.5F);
}

BOOST_AUTO_TEST_CASE(too_many_contacts_are_an_error_from_which_the_world_recovers) {
    std::vector<pw::Entity> pile;
    for (int index = 0; index < 3000; ++index) {
        pile.push_back(world.spawn(Position{100, 100}, Collider::box({8, 8})));
    }
    BOOST_TEST(contains(error_of([&] { step(); }), "more than 1000000 pairs of entities collide"));
    for (const pw::Entity entity : std::span{pile}.subspan(3)) {
        world.destroy(entity);
    }
    step();
    BOOST_TEST(events<pw::Collided>().size() == 3U);
}

BOOST_AUTO_TEST_SUITE_END()
