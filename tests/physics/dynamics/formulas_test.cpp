#include "physics_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(formulas_test, PhysicsFixture)

BOOST_AUTO_TEST_CASE(free_fall_follows_a_parabola) {
    const pw::Entity box = spawn_box({0, 0});
    const pw::Entity slow = spawn_box({100, 0}, {.gravity_scale = 0.5F});
    world.add(box, pw::Velocity{-2, -3});
    world.add(slow, pw::Acceleration{0.125F, 0});
    step(60);
    BOOST_TEST(is_near(get_position(box), {-120, -180 + gravity * 1800}, 0.01F));
    BOOST_TEST(is_near(get_velocity(box), {-2, -3 + gravity * 60}, 0.001F));
    BOOST_TEST(is_near(get_position(slow), {100 + 0.125F * 1800, gravity * 900}, 0.01F));
}

BOOST_AUTO_TEST_CASE(a_sliding_box_stops_at_the_distance_that_friction_gives) {
    spawn_floor();
    const pw::Entity box = spawn_box({0, -8}, {.friction = 0.4F});
    world.add(box, pw::Velocity{5, 0});
    step(120);
    BOOST_TEST(is_near(get_position(box), {25 / (2 * 0.4F * gravity), -8}, 0.5F));
}

BOOST_AUTO_TEST_CASE(a_box_slides_down_a_slope_only_beyond_the_angle_of_friction) {
    constexpr float angle = 0.4F;
    const pw::Vec2 downhill = pw::direction(angle);
    const pw::Vec2 up = pw::direction(angle - pw::pi / 2);
    world.add(spawn_box({}, {.type = pw::BodyType::fixed, .friction = 1}, {2000, 16}), pw::Heading{angle});
    const pw::Entity rough = spawn_box(up * 16 - downhill * 100, {.friction = 0.25F});
    const pw::Entity smooth = spawn_box(up * 16, {.friction = 0.09F});
    world.add(rough, pw::Heading{angle});
    world.add(smooth, pw::Heading{angle});
    step(60);
    BOOST_TEST(is_near(get_position(rough), up * 16 - downhill * 100, 0.1F));
    BOOST_TEST(
        is_near(get_velocity(smooth), downhill * 60 * gravity * (pw::sin(angle) - 0.3F * pw::cos(angle)), 0.02F));
}

BOOST_AUTO_TEST_CASE(a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed) {
    spawn_floor();
    const pw::Entity disc = spawn_ball({0, -8});
    world.add(disc, pw::Velocity{6, 0});
    step(60);
    BOOST_TEST(is_near(get_velocity(disc), {4, 0}, 0.01F));
    BOOST_TEST(is_near(get_spin(disc), 0.5F, 0.002F));
}

BOOST_AUTO_TEST_CASE(a_bounce_reaches_the_square_of_the_restitution) {
    spawn_floor();
    for (const float restitution : {0.3F, 0.5F, 0.8F, 1.0F}) {
        for (const float height : {100.0F, 203.0F, 377.0F}) {
            const pw::RigidBody material{.restitution = restitution};
            const std::array bodies{spawn_ball({0, -8 - height}, material), spawn_box({50, -8 - height}, material)};
            step(static_cast<int>(std::sqrt(2 * height / gravity)) + 3);
            std::array<float, 2> peaks{};
            for (int tick = 0; tick < 60; ++tick) {
                step();
                peaks = {std::max(peaks[0], -8 - get_position(bodies[0]).y),
                         std::max(peaks[1], -8 - get_position(bodies[1]).y)};
            }
            for (const float peak : peaks) {
                BOOST_TEST(is_near(peak, restitution * restitution * height, 0.005F * height));
            }
            BOOST_TEST(is_near(get_angle(bodies[1]), 0, 0.01F));
            world.destroy_all<pw::RigidBody>();
        }
    }
}

BOOST_AUTO_TEST_CASE(an_elastic_collision_conserves_momentum_and_energy) {
    disable_gravity();
    const pw::Entity light = spawn_ball({0, 0}, {.restitution = 1});
    const pw::Entity heavy = spawn_ball({101, 0}, {.density = 3});
    world.add(light, pw::Velocity{8, 0});
    step(30);
    BOOST_TEST(is_near(get_velocity(light), {-4, 0}, 0.01F));
    BOOST_TEST(is_near(get_velocity(heavy), {4, 0}, 0.01F));
}

BOOST_AUTO_TEST_CASE(a_pendulum_has_the_period_that_its_length_gives) {
    constexpr float rod_length = 100;
    constexpr float amplitude = 0.2F;
    const pw::Vec2 start = pw::direction(pw::pi / 2 - amplitude) * rod_length;
    const pw::Entity bob = spawn_ball(start);
    pw::spawn_joint(world, pw::DistanceJoint{.b = bob}, {}, start);
    std::vector<float> crossings;
    for (int tick = 0; tick < 700; ++tick) {
        const float before = get_position(bob).x;
        step();
        if (const float after = get_position(bob).x; before > 0 && after <= 0) {
            crossings.push_back(tick + before / (before - after));
        }
    }
    BOOST_REQUIRE(crossings.size() > 5U);
    const float period = 2 * pw::pi * std::sqrt(rod_length / gravity) * (1 + amplitude * amplitude / 16);
    BOOST_TEST(is_near((crossings[5] - crossings[0]) / 5, period, 0.002F * period));
}

BOOST_AUTO_TEST_CASE(damping_decays_exponentially) {
    disable_gravity();
    const pw::Entity box = spawn_box({}, {.linear_damping = 0.01F, .angular_damping = 0.02F});
    world.add(box, pw::Velocity{10, 0});
    world.add(box, pw::Spin{1});
    step(100);
    BOOST_TEST(is_near(get_velocity(box).x, 10 * std::exp(-1.0F), 0.01F));
    BOOST_TEST(is_near(get_spin(box), std::exp(-2.0F), 0.001F));
}

BOOST_AUTO_TEST_CASE(mass_properties_follow_from_the_shapes) {
    const auto measure = [&](auto shape) {
        return pw::get_mass_properties(world, world.spawn(pw::Position{}, shape, pw::RigidBody{.density = 2}));
    };
    const pw::MassProperties box = measure(pw::Collider::box({6, 4}).moved({5, 1}));
    BOOST_TEST(is_near(box.mass, 48, 1e-4F));
    BOOST_TEST(is_near(box.inertia, 48 * 52 / 12.0F, 1e-2F));
    BOOST_TEST(is_near(box.centre, {5, 1}, 1e-4F));
    BOOST_TEST(is_near(measure(pw::Collider::circle(3)).inertia, 81 * pw::pi, 1e-3F));

    const pw::MassProperties capsule = measure(pw::ConvexCollider::capsule({-5, 0}, {5, 0}, 2));
    BOOST_TEST(is_near(capsule.mass, 80 + 8 * pw::pi, 1e-3F));
    BOOST_TEST(is_near(capsule.inertia, 80 * 116 / 12.0F + 8 * pw::pi * (2 + 25 + 80 / (3 * pw::pi)), 1e-2F));
    const auto rounded = pw::ConvexCollider::polygon({{0, 0}, {4, 0}, {4, 4}, {0, 4}}, 1);
    BOOST_TEST(is_near(measure(rounded).mass, 2 * (32 + pw::pi), 1e-3F));
    BOOST_TEST(is_near(measure(rounded).centre, {2, 2}, 1e-4F));
    const pw::CompoundCollider with_sensor{pw::ConvexCollider::box({2, 2}), pw::ConvexCollider::circle(9).as_sensor()};
    BOOST_TEST(is_near(measure(with_sensor).mass, 8, 1e-4F));
}

BOOST_AUTO_TEST_CASE(forces_and_impulses_follow_newtons_second_law) {
    disable_gravity();
    const pw::Entity pushed = spawn_box({0, 0});
    const pw::Entity struck = spawn_box({0, 100});
    const pw::Entity upright = spawn_box({0, 200}, {.fixed_rotation = true});
    const pw::MassProperties mass = pw::get_mass_properties(world, pushed);
    pw::apply_force(world, pushed, {mass.mass, 0});
    pw::apply_force(world, pushed, {mass.mass, 0}, pw::Vec2{0, -2});
    pw::apply_torque(world, pushed, 0.1F * mass.inertia);
    pw::apply_impulse(world, struck, {mass.mass, 0}, pw::Vec2{0, 104});
    pw::apply_angular_impulse(world, struck, 0.25F * mass.inertia);
    pw::apply_impulse(world, upright, {mass.mass, 0}, pw::Vec2{0, 204});
    step(3);
    BOOST_TEST(is_near(get_velocity(pushed), {2, 0}, 1e-4F));
    BOOST_TEST(is_near(get_spin(pushed), 0.1F + 2 * mass.mass / mass.inertia, 1e-4F));
    BOOST_TEST(is_near(get_velocity(struck), {1, 0}, 1e-4F));
    BOOST_TEST(is_near(get_spin(struck), 0.25F - 4 * mass.mass / mass.inertia, 1e-4F));
    BOOST_TEST(get_spin(upright) == 0);
}

BOOST_AUTO_TEST_CASE(a_body_turns_about_its_centre_of_mass) {
    disable_gravity();
    const pw::Entity body =
        world.spawn(pw::Position{}, pw::Collider::box({8, 8}).moved({20, 0}), pw::RigidBody{}, pw::Spin{pw::pi / 10});
    step(10);
    BOOST_TEST(is_near(get_position(body), {40, 0}, 0.001F));
}

BOOST_AUTO_TEST_SUITE_END()
