#include "physics_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(contacts_test, PhysicsFixture)

namespace {

using pw::ConvexCollider;

std::vector<ConvexCollider> get_sample_shapes() {
    return {ConvexCollider::circle(8), ConvexCollider::box({16, 16}), ConvexCollider::capsule({-6, 0}, {6, 0}, 8),
            ConvexCollider::polygon({{-6, -6}, {6, -6}, {6, 6}, {-6, 6}}, 2),
            ConvexCollider::polygon({{-8, 8}, {-12, 0}, {-8, -8}, {8, -8}, {12, 0}, {8, 8}})};
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_shape_rests_on_every_other) {
    float x = 0;
    std::vector<std::pair<pw::Entity, float>> bodies;
    for (const ConvexCollider& lower : get_sample_shapes()) {
        for (const ConvexCollider& upper : get_sample_shapes()) {
            world.spawn(pw::Position{x += 64, 8}, lower, pw::Solid{});
            bodies.emplace_back(world.spawn(pw::Position{x, -40}, upper, pw::RigidBody{}), x);
        }
    }
    step(70);
    for (const auto& [body, start_x] : bodies) {
        BOOST_TEST(is_near(get_position(body), {start_x, -8}, 0.1F));
    }
}

BOOST_AUTO_TEST_CASE(nothing_catches_on_the_seams_of_a_chain_tiles_or_boxes) {
    pw::ChainCollider chain;
    for (int index = 0; index <= 60; ++index) {
        chain.points.emplace_back(10.0F * index, -200);
        world.spawn(pw::Position{16.0F * index, -92}, pw::Collider::box({16, 16}), pw::Solid{});
    }
    world.spawn(pw::Position{}, chain, pw::Solid{});
    const std::string row(40, '.');
    world.resource<pw::TileMap>() = pw::parse_tile_map(row + "\n" + row + "\n" + std::string(40, '#'));
    world.resource<pw::TileMap>().open_edges.above = true;
    for (const ConvexCollider& shape : get_sample_shapes()) {
        for (const float floor : {-200.0F, -100.0F, 32.0F}) {
            const pw::Entity body =
                world.spawn(pw::Position{30, floor - 8}, shape, pw::RigidBody{.friction = 0}, pw::Velocity{7, 0});
            step(60);
            BOOST_TEST(is_near(get_position(body), {450, floor - 8}, 0.5F));
            world.destroy(body);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_ball_rolls_down_a_sloped_tile) {
    std::vector<pw::TileKind> kinds = pw::standard_tile_kinds();
    kinds.push_back({.symbols = "s"});
    world.resource<pw::TileMap>() = pw::parse_tile_map("......\n......\ns.....\n######", kinds);
    world.resource<pw::TileShapes>().shapes = {pw::TileShape::slope(2, 1, 0)};
    const pw::Entity ball = spawn_ball({8, 20}, {}, 4);
    step(200);
    BOOST_TEST(is_near(get_position(ball).y, 44, 0.1F));
    BOOST_TEST(get_position(ball).x > 80);
    BOOST_TEST(!events<pw::Impact>().at(0).b);
}

BOOST_AUTO_TEST_CASE(no_body_leaves_a_room_with_thin_walls_at_any_speed) {
    pw::Random random{5};
    for (const int wall_kind : {0, 1, 2}) {
        if (wall_kind == 0) {
            world.spawn(pw::Position{}, pw::ChainCollider{{{16, 16}, {16, 144}, {144, 144}, {144, 16}}, true},
                        pw::Solid{});
        } else if (wall_kind == 1) {
            for (const float edge : {15.5F, 144.5F}) {
                world.spawn(pw::Position{edge, 80}, pw::Collider::box({1, 130}), pw::Solid{});
                world.spawn(pw::Position{80, edge}, pw::Collider::box({130, 1}), pw::Solid{});
            }
        } else {
            std::string map = "##########\n";
            for (int row = 0; row < 8; ++row) {
                map += "#........#\n";
            }
            world.resource<pw::TileMap>() = pw::parse_tile_map(map + "##########");
        }
        std::vector<pw::Entity> bodies;
        for (const ConvexCollider& shape : get_sample_shapes()) {
            const pw::RigidBody body{.density = random.real(0.1F, 10), .restitution = random.real()};
            bodies.push_back(world.spawn(pw::Position{32 + 24.0F * bodies.size(), 80}, shape, body));
        }
        bodies.push_back(spawn_ball({80, 40}, {}, 1));
        bodies.push_back(spawn_box({80, 120}, {}, {40, 2}));
        for (int tick = 0; tick < 300; ++tick) {
            const pw::Entity struck = random.pick(bodies);
            const float speed = random.chance(0.3F) ? random.real(100, 2000) : random.real(0, 60);
            world.add(struck, pw::Velocity{random.direction() * speed});
            world.add(struck, pw::Spin{random.real(-1, 1)});
            step();
            for (const pw::Entity body : bodies) {
                BOOST_REQUIRE_MESSAGE(
                    (pw::Rect{15, 15, 130, 130}.contains(get_position(body))),
                    "wall kind " << wall_kind << ", tick " << tick << ": " << body << " is at " << get_position(body));
            }
        }
        world.destroy_all<pw::Position>();
    }
}

BOOST_AUTO_TEST_CASE(a_bullet_hits_a_dynamic_body_and_misses_one_beside_its_path) {
    disable_gravity();
    const pw::Entity bystander = spawn_box({250, 232});
    const pw::Entity target = spawn_ball({400, 400});
    world.add(spawn_ball({}, {}, 1), pw::Velocity{300, 300});
    step(3);
    BOOST_TEST(is_near(get_velocity(target), pw::Vec2{300, 300} / 65, 0.1F));
    BOOST_TEST(is_near(get_position(bystander), {250, 232}, 0.001F));
}

BOOST_AUTO_TEST_CASE(a_one_way_platform_stops_only_what_lands_on_it) {
    world.spawn(pw::Position{0, 4}, pw::Collider::box({100, 8}), pw::Solid{}, pw::OneWay{});
    const pw::Entity high = spawn_box({-20, 40});
    const pw::Entity low = spawn_box({20, 40});
    world.add(high, pw::Velocity{0, -7});
    world.add(low, pw::Velocity{0, -4.6F});
    step(100);
    BOOST_TEST(is_near(get_position(high), {-20, -8}, 0.1F));
    BOOST_TEST(get_position(low).y > 100);
}

BOOST_AUTO_TEST_CASE(a_stack_rides_a_kinematic_body_or_a_moving_solid) {
    const pw::Entity kinematic = spawn_box({0, 8}, {.type = pw::BodyType::kinematic}, {100, 16});
    const pw::Entity solid = world.spawn(pw::Position{300, 8}, pw::Collider::box({100, 16}), pw::Solid{});
    std::vector<pw::Entity> tops;
    for (const float x : {0.0F, 300.0F}) {
        spawn_box({x, -8});
        tops.push_back(spawn_box({x, -24}));
    }
    step(60);
    BOOST_REQUIRE(is_asleep(tops[0]));
    world.add(kinematic, pw::Velocity{0.25F, -2});
    world.add(solid, pw::Velocity{0.25F, -2});
    step(100);
    BOOST_TEST(is_at(kinematic, {25, -192}));
    BOOST_TEST(is_near(get_position(tops[0]), {25, -224}, 0.5F));
    BOOST_TEST(is_near(get_position(tops[1]), {325, -224}, 0.5F));
}

BOOST_AUTO_TEST_CASE(an_impact_is_reported_once_with_its_impulse) {
    const pw::Entity floor = spawn_floor();
    for (int trial = 0; trial < 20; ++trial) {
        const float height = 50 + 0.37F * trial;
        const pw::Entity box = spawn_box({0, -8 - height});
        step(100);
        BOOST_REQUIRE(events<pw::Impact>().size() == 1U);
        BOOST_TEST(events<pw::Collided>().size() == 1U);
        const pw::Impact impact = events<pw::Impact>()[0];
        const float speed = std::sqrt(2 * gravity * height);
        BOOST_TEST((impact.a == box && impact.b == floor));
        BOOST_TEST(is_near(impact.normal, {0, -1}, 1e-4F));
        BOOST_TEST(is_near(impact.point, {0, 0}, 0.01F));
        BOOST_TEST(is_near(impact.speed, speed, 0.01F));
        BOOST_TEST(is_near(impact.impulse, 256 * speed, 256 * 1.1F * gravity));
        world.destroy(box);
    }
}

BOOST_AUTO_TEST_CASE(a_resting_contact_lasts_through_sleep_and_carries_the_weight) {
    const pw::Entity floor = spawn_floor();
    world.add(floor, pw::Touching{});
    const pw::Entity box = spawn_box({0, -20});
    spawn_box({0, -40});
    step(200);
    BOOST_REQUIRE(is_asleep(box));
    BOOST_TEST(events<pw::ContactBegan>().size() == 1U);
    BOOST_TEST(events<pw::ContactEnded>().empty());
    BOOST_TEST(world.get<pw::Touching>(floor).others == std::vector{box});
    BOOST_TEST(pw::get_body_contacts(world, box).size() == 2U);
    BOOST_TEST(is_near(pw::get_body_contacts(world, floor).at(0).impulse, 512 * gravity, 0.5F));
    world.destroy(box);
    step();
    BOOST_TEST(events<pw::ContactEnded>().size() == 1U);
}

BOOST_AUTO_TEST_CASE(sensors_and_other_layers_do_not_stop_a_body) {
    const pw::Entity trigger = world.spawn(pw::Position{0, 30}, pw::Collider::box({40, 4}), pw::Touching{});
    const pw::Entity sensor = spawn_box({0, 80}, {.type = pw::BodyType::fixed});
    world.add(sensor, pw::Sensor{});
    world.add(sensor, pw::Touching{});
    world.spawn(pw::Position{0, 130}, pw::Collider::box({40, 4}).against(2), pw::Solid{});
    const pw::Entity box = spawn_box({});
    step(40);
    BOOST_TEST(is_near(get_position(box).y, gravity * 800, 0.01F));
    BOOST_REQUIRE(events<pw::ContactBegan>().size() == 2U);
    BOOST_TEST(events<pw::ContactBegan>()[0].a == trigger);
    BOOST_TEST(events<pw::ContactBegan>()[1].a == sensor);
    BOOST_TEST(events<pw::Impact>().empty());
}

BOOST_AUTO_TEST_CASE(a_character_pushes_a_crate_and_stops_one_that_falls_on_it) {
    spawn_floor();
    const pw::Entity character = world.spawn(pw::Position{0, -16}, pw::Collider::box({16, 32}), pw::Blockable{},
                                             pw::Velocity{}, pw::Acceleration{0, gravity});
    const pw::Entity hat = spawn_box({0, -100});
    const pw::Entity crate = spawn_box({40, -16}, {.density = 0.25F, .friction = 0.3F}, {32, 32});
    step(90);
    BOOST_TEST(is_near(get_position(hat), {0, -40}, 0.1F));
    world.destroy(hat);
    for (int tick = 0; tick < 100; ++tick) {
        world.get<pw::Velocity>(character).x = 1;
        step();
    }
    BOOST_TEST(get_position(crate).x > 100);
    BOOST_TEST(is_near(get_position(crate) - get_position(character), {24, 0}, 1.5F));
}

BOOST_AUTO_TEST_CASE(an_invalid_body_or_setting_is_an_error_that_names_the_value) {
    const auto get_error = [&](auto... components) {
        const pw::Entity body = world.spawn(pw::Position{}, pw::Collider::box({8, 8}), components...);
        const std::string error = get_step_error();
        world.destroy(body);
        return error;
    };
    BOOST_TEST(contains(get_error(pw::RigidBody{.density = 0}), "entity 0:0: RigidBody.density is 0"));
    BOOST_TEST(contains(get_error(pw::RigidBody{.friction = -1}), "RigidBody.friction is -1"));
    BOOST_TEST(contains(get_error(pw::RigidBody{}, pw::Velocity{NAN, 0}), "Velocity is nan"));
    BOOST_TEST(contains(get_error(pw::RigidBody{}, pw::Spin{INFINITY}), "Spin.angle is inf"));
    BOOST_TEST(contains(get_error(pw::RigidBody{}, pw::Blockable{}), "both a RigidBody and a Blockable"));
    BOOST_TEST(
        contains(get_error(pw::RigidBody{}, pw::ChainCollider{{{0, 0}, {9, 0}}}), "cannot have a ChainCollider"));
    BOOST_TEST(contains(error_of([&] { pw::apply_impulse(world, spawn_box({}), {0, NAN}); }), "apply_impulse is nan"));
    BOOST_TEST(contains(error_of([&] { pw::apply_torque(world, world.spawn(), 1); }), "RigidBody"));
    world.resource<pw::PhysicsSettings>().substep_count = 0;
    BOOST_TEST(contains(get_step_error(), "PhysicsSettings.substep_count is 0, but must be from 1 to 64"));
}

BOOST_AUTO_TEST_CASE(too_many_bodies_on_one_point_are_an_error) {
    for (int index = 0; index < 30000; ++index) {
        spawn_box({});
    }
    BOOST_TEST(contains(get_step_error(), "max_contact_count"));
}

BOOST_AUTO_TEST_CASE(motion_beside_physics_moves_a_body_once) {
    for (const auto& [first, second] : {std::pair{pw::motion, pw::physics}, std::pair{pw::physics, pw::motion}}) {
        WorldFixture fixture{first, second};
        const pw::Entity body = fixture.world.spawn(pw::RigidBody{.gravity_scale = 0}, pw::Velocity{2, 0});
        fixture.step(10);
        BOOST_TEST(fixture.is_at(body, {20, 0}));
    }
}

BOOST_AUTO_TEST_SUITE_END()
