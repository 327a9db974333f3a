#include <limits>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include <pinwheel/tiles/tile_map.hpp>
#include "support/world_fixture.hpp"

BOOST_AUTO_TEST_SUITE(collision_test)

using pw::Collided;
using pw::Collider;
using pw::Entity;
using pw::Position;
using pw::Vec2;
using pw::Velocity;

namespace {

struct Bullet {};
PINWHEEL_DESCRIBE(Bullet)
struct Rock {
    int hits = 0;
};
PINWHEEL_DESCRIBE(Rock, hits)

void bullets_hit_rocks(pw::Game& game) {
    game.on<pw::Between<Bullet, Rock>>([](pw::World& world, const Collided& hit) {
        world.destroy(hit.a);
        ++world.get<Rock>(hit.b).hits;
    });
}

struct ContactFixture : WorldFixture {
    ContactFixture() : WorldFixture{pw::motion, pw::collision, bullets_hit_rocks} {}

    template <class... More>
    Entity box(Position at, Vec2 size, More... more) {
        return world.spawn(at, Collider::box(size), more...);
    }
    /// A box that falls.
    template <class... More>
    Entity spawn_falling_box(Position at, Velocity velocity = {}, More... more) {
        return box(at, {12, 12}, velocity, pw::Acceleration{0, 0.5F}, pw::Blockable{}, more...);
    }
    pw::TileMap& set_tiles(std::string_view tiles) {
        return world.resource<pw::TileMap>() =
                   pw::parse_tile_map(tiles, {{".", true}, {"#"}, {.symbols = "=", .one_way = true}});
    }
    pw::BoxSides blocked(Entity mover) { return world.get<pw::Blockable>(mover).blocked; }
    std::size_t count_collisions(int ticks) {
        step(ticks);
        return events<Collided>().size();
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(collision, ContactFixture)

BOOST_AUTO_TEST_CASE(collision_gives_the_way_out_the_depth_and_the_place) {
    const Entity left = box({100, 100}, {20, 20});
    world.spawn(Position{113, 104}, Collider::circle(5));
    BOOST_REQUIRE(count_collisions(1) == 1U);
    const Collided hit = events<Collided>()[0];
    BOOST_TEST((hit.a == left && hit.normal == Vec2{-1, 0} && hit.depth == 2 && hit.point == Vec2{108, 104}));
}

BOOST_AUTO_TEST_CASE(crossed_boxes_collide_and_those_that_only_touch_do_not) {
    box({100, 100}, {100, 4});
    box({100, 100}, {4, 100});
    box({160, 100}, {20, 20});
    BOOST_TEST(count_collisions(1) == 1U);
}

BOOST_AUTO_TEST_CASE(bullet_inside_two_rocks_hits_once) {
    const Entity first = box({100, 100}, {20, 20}, Rock{});
    const Entity second = box({104, 100}, {20, 20}, Rock{});
    box({102, 100}, {4, 4}, Bullet{});
    step();
    BOOST_TEST(world.get<Rock>(first).hits == 1);
    BOOST_TEST(world.get<Rock>(second).hits == 0);
}

BOOST_AUTO_TEST_CASE(entity_has_a_different_hit_box_for_each_layer) {
    world.spawn(Position{100, 100}, Collider::box({40, 40}).against(2),
                pw::MoreColliders{Collider::box({64, 64}).against(4)});
    world.spawn(Position{70, 100}, Collider::box({2, 2}).on(2));
    const Entity shot = world.spawn(Position{130, 100}, Collider::box({2, 2}).on(4));
    BOOST_REQUIRE(count_collisions(1) == 1U);
    BOOST_TEST((events<Collided>()[0].b == shot));
}

BOOST_AUTO_TEST_CASE(swarm_on_one_spot_meets_only_its_target) {
    world.spawn(Position{100, 100}, Collider::circle(9).on(2).against(1));
    for (int i = 0; i < 20'000; ++i) {
        world.spawn(Position{100, 100}, Collider::circle(2).against(2));
    }
    BOOST_TEST(count_collisions(1) == 20'000U);
}

BOOST_AUTO_TEST_CASE(thing_on_a_wrapping_corner_collides_in_all_four) {
    box({0, 0}, {20, 20}, pw::Wraps{});
    for (const Vec2 at : {Vec2{5, 5}, {795, 5}, {5, 595}, {795, 595}}) {
        box(at, {2, 2});
    }
    BOOST_TEST(count_collisions(1) == 4U);
}

BOOST_AUTO_TEST_CASE(bullet_at_50_px_a_tick_hits_the_nearer_of_two_walls_2_px_thick) {
    for (int start = 0; start < 50; ++start) {
        const Entity far = box({795, 100}, {2, 50}, Rock{});
        const Entity near = box({790, 100}, {2, 50}, Rock{});
        box({static_cast<float>(700 + start), 100}, {1, 1}, Velocity{50, 0}, pw::Swept{}, pw::DiesOffField{}, Bullet{});
        step(3);
        BOOST_TEST(world.get<Rock>(near).hits == 1);
        BOOST_TEST(world.get<Rock>(far).hits == 0);
        world.destroy(near);
        world.destroy(far);
    }
}

BOOST_AUTO_TEST_CASE(swept_movers_collide_only_if_they_are_there_at_the_same_time) {
    box({0, 100}, {2, 2}, Velocity{100, 0}, pw::Swept{});
    box({20, 20}, {2, 2}, Velocity{0, 100}, pw::Swept{});
    const Entity punctual = box({50, 50}, {2, 2}, Velocity{0, 100}, pw::Swept{});
    BOOST_REQUIRE(count_collisions(1) == 1U);
    BOOST_TEST((events<Collided>()[0].b == punctual));
    BOOST_TEST(events<Collided>()[0].time == 0.48F);
}

BOOST_AUTO_TEST_CASE(neither_a_teleport_nor_a_wrap_sweeps_the_field) {
    box({400, 100}, {10, 100});
    const Entity jumper = box({100, 100}, {2, 2}, pw::Swept{});
    box({780, 110}, {2, 2}, Velocity{15, 0}, pw::Swept{}, pw::Wraps{});
    step();
    pw::teleport(world, jumper, {700, 100});
    BOOST_TEST(count_collisions(3) == 0U);
}

BOOST_AUTO_TEST_CASE(entity_that_a_rule_moves_is_swept_from_its_first_tick) {
    pw::Game game{"by_hand", {800, 600}};
    game.on<pw::Tick>([](pw::World& scene) { scene.each([](Position& at, const Bullet&) { at.x += 50; }); });
    game.use(pw::collision);
    WorldFixture fixture{game};
    fixture.world.spawn(Position{0, 0}, Collider::circle(1), Bullet{}, pw::Swept{});
    fixture.world.spawn(Position{25, 0}, Collider::box({2, 9}));
    fixture.step();
    BOOST_TEST(fixture.events<Collided>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(contact_begins_once_and_ends_once_even_across_a_restore) {
    const Entity zone = box({100, 100}, {20, 20}, pw::Touching{});
    const Entity walker = box({80, 100}, {2, 2}, Velocity{5, 0}, pw::Touching{});
    step(3);
    BOOST_TEST(events<pw::ContactBegan>().size() == 1U);
    BOOST_TEST((world.get<pw::Touching>(zone).others == std::vector{walker}));
    const pw::Snapshot inside = world.snapshot();
    for (int round = 0; round < 2; ++round) {
        step(9);
        BOOST_TEST(events<pw::ContactBegan>().empty());
        BOOST_TEST(events<pw::ContactEnded>().size() == 1U);
        world.restore(inside);
    }
    world.destroy(walker);
    step();
    BOOST_TEST((events<pw::ContactEnded>().at(0).b == walker));
}

BOOST_AUTO_TEST_CASE(mover_slides_over_the_seams_of_a_floor_and_stops_at_a_wall) {
    for (int i = 0; i < 40; ++i) {
        box({static_cast<float>(i) * 16.1F, 208}, {16.1F, 16}, pw::Solid{});
    }
    box({501, 100}, {2, 300}, pw::Solid{});
    const Entity hero = box({20, 150}, {10, 20}, Velocity{3.3F, 0}, pw::Acceleration{0, 0.7F}, pw::Blockable{});
    step(100);
    BOOST_TEST(world.get<Velocity>(hero).x == 3.3F);
    BOOST_TEST(world.get<Position>(hero).x == 350, boost::test_tools::tolerance(0.001F));
    step(100);
    BOOST_TEST(is_at(hero, {495, 190}));
    BOOST_TEST((world.get<Velocity>(hero) == Vec2{}));
}

BOOST_AUTO_TEST_CASE(bounce_loses_no_distance_and_hits_what_is_on_the_way_to_the_wall) {
    box({101, 100}, {2, 300}, pw::Solid{});
    const Entity coin = box({90, 100}, {2, 2});
    const Entity ball =
        world.spawn(Position{50, 100}, Collider::circle(5), Velocity{80, 0}, pw::Blockable{.bounce = 1});
    BOOST_REQUIRE(count_collisions(1) == 2U);
    BOOST_TEST((events<Collided>()[0].a == coin));
    BOOST_TEST((events<Collided>()[1].normal == Vec2{1, 0}));
    BOOST_TEST(is_at(ball, {60, 100}));
    BOOST_TEST(world.get<Velocity>(ball).x == -80);
}

BOOST_AUTO_TEST_CASE(solid_pushes_a_mover_that_it_runs_into) {
    box({80, 100}, {20, 20}, Velocity{2, 0}, pw::Solid{});
    const Entity crate = box({100, 100}, {10, 10}, pw::Blockable{});
    step(10);
    BOOST_TEST(is_at(crate, {115, 100}));
}

BOOST_AUTO_TEST_CASE(two_solid_movers_meet_and_stay_side_by_side) {
    const Entity left = box({100, 100}, {10, 10}, Velocity{7, 0}, pw::Solid{}, pw::Blockable{});
    const Entity right = box({150, 100}, {10, 10}, Velocity{-7, 0}, pw::Solid{}, pw::Blockable{});
    step(10);
    BOOST_TEST(is_at(right, world.get<Position>(left) + Vec2{10, 0}));
}

BOOST_AUTO_TEST_CASE(solid_stops_a_mover_across_a_wrapping_edge) {
    box({11, 100}, {2, 50}, pw::Solid{});
    const Entity mover = box({780, 100}, {4, 4}, Velocity{50, 0}, pw::Blockable{}, pw::Wraps{});
    step(2);
    BOOST_TEST(is_at(mover, {8, 100}));
}

BOOST_AUTO_TEST_CASE(mover_walks_over_tiles_bumps_each_once_and_knows_what_blocks_it) {
    set_tiles("...#\n...#\n####");
    const Entity hero = spawn_falling_box({8, 20}, {0.25F, 0});
    step(200);
    BOOST_TEST(is_at(hero, {42, 26}));
    BOOST_TEST(world.get<Velocity>(hero) == Velocity{});
    BOOST_TEST((blocked(hero).below && !blocked(hero).above && !blocked(hero).left));
    std::vector<pw::Cell> bumped;
    for (const pw::TileBumped& bump : events<pw::TileBumped>()) {
        bumped.push_back(bump.tile);
    }
    BOOST_TEST((bumped == std::vector<pw::Cell>{{0, 2}, {1, 2}, {2, 2}, {3, 1}}));
    world.get<Velocity>(hero) = {1, -3};
    step();
    BOOST_TEST((blocked(hero).right && !blocked(hero).below));
}

BOOST_AUTO_TEST_CASE(every_bounce_between_close_walls_is_a_bump) {
    set_tiles("#..#");
    world.spawn(Position{32, 8}, Collider::circle(3), Velocity{60, 0}, pw::Blockable{.bounce = 1});
    step(5);
    std::string walls;
    for (const pw::TileBumped& bump : events<pw::TileBumped>()) {
        walls += bump.tile.x == 0 ? 'L' : 'R';
    }
    BOOST_TEST(walls == "RLRLRLRLRLRL");  // It goes 300 pixels: 13 to the first wall, and 26 to each other.
}

BOOST_AUTO_TEST_CASE(ball_that_loses_speed_comes_to_rest_and_bumps_no_more) {
    set_tiles(".\n.\n#");
    for (const float bounce : {0.3F, 0.5F, 0.8F, 0.95F}) {
        const Entity ball = box({8, 8}, {4, 4}, Velocity{}, pw::Acceleration{0, 0.5F}, pw::Blockable{bounce});
        step(300);
        BOOST_TEST(events<pw::TileBumped>().size() > 1U);
        step(100);
        BOOST_TEST(events<pw::TileBumped>().empty());
        BOOST_TEST(is_at(ball, {8, 30}));
        BOOST_TEST(blocked(ball).below);
    }
}

BOOST_AUTO_TEST_CASE(mover_that_starts_in_the_floor_comes_up_and_one_over_a_pit_falls_out) {
    set_tiles("....\n##.#\n##.#").open_edges = {.below = true};
    const Entity tall = box({16, 8}, {12, 16}, Velocity{}, pw::Acceleration{0, 0.5F}, pw::Blockable{});
    world.get<Position>(tall).y += 10;
    const Entity snug = box({40, 8}, {16, 16}, Velocity{}, pw::Acceleration{0, 0.5F}, pw::Blockable{});
    step(30);
    BOOST_TEST(is_at(tall, {16, 8}));
    BOOST_TEST(is_at(snug, {40, 240.5F}));
}

BOOST_AUTO_TEST_CASE(no_mover_at_any_speed_crosses_a_wall_of_tiles) {
    pw::Random random{3};
    const pw::TileMap map = set_tiles("....#..\n.#..#..\n....#..\n#####..\n.......");
    for (int i = 0; i < 40; ++i) {
        const float size = random.real(0.01F, 16);
        world.spawn(Position{8, 8}, (i % 2 == 0 ? Collider::box({size, size}) : Collider::circle(size / 2)).against(0),
                    Velocity{}, pw::Blockable{static_cast<float>(i % 3) / 2});
    }
    for (int tick = 0; tick < 200; ++tick) {
        world.each([&](Velocity& velocity) {
            const float speed = random.pick(std::array{0.002F, 1.F, 8.F, 5000.F});
            velocity = random.chance(0.5F) ? random.direction() : Vec2{1, random.chance(0.5F) ? 1.F : 0.F};
            velocity *= speed;
        });
        step();
        world.each([&](const Position& at, const Collider& collider) {
            BOOST_REQUIRE(at.x < 64 && at.y < 48);
            BOOST_REQUIRE(map.fits(at, collider.size * (collider.round ? 0.7F : 1) - Vec2{0.01F, 0.01F}));
        });
    }
}

BOOST_AUTO_TEST_CASE(mover_jumps_up_through_one_way_tiles_and_solids_and_lands_on_them) {
    set_tiles("....\n....\n....\n=...\n....\n....");
    box({40, 52}, {16, 8}, pw::Solid{}, pw::OneWay{});
    const std::array heroes{spawn_falling_box({8, 90}, {0, -8}), spawn_falling_box({40, 90}, {0, -8})};
    step(60);
    BOOST_TEST(is_at(heroes[0], {8, 42}));
    BOOST_TEST(is_at(heroes[1], {40, 42}));
    pw::teleport(world, heroes[0], {8, 43});
    step(60);
    BOOST_TEST(is_at(heroes[0], {8, 90}));
}

BOOST_AUTO_TEST_CASE(solid_carries_what_stands_on_it_in_every_direction) {
    for (const Vec2 way : {Vec2{2, 0}, {0, 3}, {0, -3}, {-1.3F, 0.7F}, {1, -9}}) {
        for (const bool one_way : {false, true}) {
            const Entity lift = box({300, 300}, {40, 4}, Velocity{}, pw::Solid{});
            if (one_way) {
                world.add(lift, pw::OneWay{});
            }
            const Entity rider = spawn_falling_box({310, 290});
            step(5);
            world.get<Velocity>(lift) = way;
            for (int tick = 0; tick < 20; ++tick) {
                step();
                BOOST_REQUIRE(blocked(rider).below);
            }
            BOOST_TEST(is_at(rider, world.get<Position>(lift) + Vec2{10, -8}));
            world.destroy(lift);
            world.destroy(rider);
        }
    }
}

BOOST_AUTO_TEST_CASE(rising_one_way_solid_picks_up_a_falling_mover) {
    const Entity lift = box({300, 300}, {40, 4}, Velocity{0, -3}, pw::Solid{}, pw::OneWay{});
    std::vector<Entity> riders;
    for (int i = 0; i < 20; ++i) {
        riders.push_back(spawn_falling_box({300, 250 + static_cast<float>(i) * 0.9F}));
    }
    step(30);
    for (const Entity rider : riders) {
        BOOST_TEST(is_at(rider, world.get<Position>(lift) + Vec2{0, -8}));
    }
}

BOOST_AUTO_TEST_CASE(solid_neither_pushes_nor_carries_a_mover_through_a_wall) {
    set_tiles("....#...\n....#...\n....#...\n....#...\n########");
    box({30, 56}, {8, 16}, Velocity{1.5F, 0}, pw::Solid{});
    box({30, 20}, {40, 4}, Velocity{1.5F, 0}, pw::Solid{});
    const std::array movers{spawn_falling_box({50, 58}), spawn_falling_box({30, 12})};
    for (int tick = 0; tick < 80; ++tick) {
        step();
        for (const Entity mover : movers) {
            BOOST_REQUIRE(world.get<Position>(mover).x < 58.01F);
            BOOST_REQUIRE(world.get<Position>(mover).y < 58.01F);
            BOOST_REQUIRE(world.get<Velocity>(mover).y < 8);
        }
    }
}

BOOST_AUTO_TEST_CASE(mover_that_drops_on_the_edge_of_another_meets_its_top) {
    for (int start = 0; start < 14; ++start) {
        const Entity hero = spawn_falling_box({111, 50 + static_cast<float>(start) / 2}, {0, 7});
        const Entity enemy = box({100, 100}, {12, 12});
        while (count_collisions(1) == 0) {
        }
        const Collided hit = events<Collided>()[0];
        BOOST_TEST((hit.a == hero ? hit : hit.swapped()).normal == Vec2(0, -1));
        world.destroy(hero);
        world.destroy(enemy);
    }
}

BOOST_AUTO_TEST_CASE(queries_see_a_change_made_a_moment_ago) {
    const Entity crate = box({100, 100}, {20, 20});
    step();
    Position& at = world.get<Position>(crate);
    BOOST_TEST(pw::entities_at(world, {100, 100}).size() == 1U);
    at.x = 300;
    BOOST_TEST(pw::entities_at(world, {100, 100}).empty());
    BOOST_TEST(pw::entities_in(world, {280, 80, 11, 11}).size() == 1U);
    BOOST_TEST(pw::entities_near(world, {280, 80}, 14).empty());
    const pw::RayHit hit = pw::cast_ray(world, {{34, 100}, {546, 100}}).value();
    BOOST_TEST(
        (hit.entity == crate && hit.distance == 256 && hit.point == Vec2{290, 100} && hit.normal == Vec2{-1, 0}));
    BOOST_TEST(!pw::cast_ray(world, {.from = {300, 100}, .to = {0, 0}, .ignore = crate}).has_value());
}

BOOST_AUTO_TEST_CASE(neither_a_point_nor_a_ray_slips_down_the_seam_between_two_boxes) {
    box({90, 100}, {20, 20});
    box({110, 100}, {20, 20});
    BOOST_TEST(pw::entities_at(world, {100, 100}).size() == 1U);
    BOOST_TEST(pw::cast_ray(world, {{100, 0}, {100, 300}}).has_value());
}

BOOST_AUTO_TEST_CASE(collider_with_no_real_place_or_size_is_an_error_that_names_its_entity) {
    const Entity lost = box({std::numeric_limits<float>::quiet_NaN(), 0}, {2, 2});
    BOOST_TEST(contains(error_of([&] { step(); }), "entity 0:0 has a collider"));
    world.destroy(lost);
    box({0, 0}, {-2, 2});
    BOOST_TEST(contains(error_of([&] { pw::overlaps(world); }), "must not be negative"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE_END()
