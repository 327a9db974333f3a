#include "physics_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(joints_test, PhysicsFixture)

BOOST_AUTO_TEST_CASE(a_rod_keeps_its_length_and_reports_its_load) {
    const pw::Entity box = spawn_box({0, 50});
    const pw::Entity rod = pw::spawn_joint(world, pw::DistanceJoint{.b = box}, {}, {0, 50});
    step(60);
    BOOST_TEST(is_near(get_position(box), {0, 50}, 0.01F));
    BOOST_TEST(is_near(world.get<pw::JointForces>(rod).spring, -256 * gravity, 0.1F));
}

BOOST_AUTO_TEST_CASE(a_rope_is_slack_until_its_limit) {
    const pw::Entity box = spawn_box({0, 10});
    pw::spawn_joint(world, pw::DistanceJoint{.b = box, .limit = pw::JointLimit{0, 80}}, {}, {0, 10});
    step(10);
    BOOST_TEST(is_near(get_velocity(box).y, 10 * gravity, 0.001F));
    step(60);
    BOOST_TEST(is_near(get_position(box), {0, 80}, 0.05F));
}

BOOST_AUTO_TEST_CASE(a_spring_oscillates_with_its_period) {
    disable_gravity();
    const pw::Entity box = spawn_box({120, 0});
    pw::spawn_joint(world, pw::DistanceJoint{.b = box, .length = 100, .spring = pw::JointSpring{80, 0}}, {}, {120, 0});
    step(20);
    BOOST_TEST(is_near(get_position(box).x, 100, 0.2F));
    step(60);
    BOOST_TEST(is_near(get_position(box).x, 120, 0.5F));
}

BOOST_AUTO_TEST_CASE(a_winch_reels_in_at_its_speed) {
    const pw::Entity box = spawn_box({0, 100});
    pw::spawn_joint(world, pw::DistanceJoint{.b = box, .motor = pw::JointMotor{-1}}, {}, {0, 100});
    step(40);
    BOOST_TEST(is_near(get_position(box), {0, 60}, 0.1F));
}

BOOST_AUTO_TEST_CASE(a_hinge_stops_at_its_limits) {
    const pw::Entity arm = spawn_box({40, 0}, {}, {80, 8});
    const pw::Entity hinge = pw::spawn_joint(world, pw::RevoluteJoint{.b = arm, .limit = pw::JointLimit{-1, 0.5F}}, {});
    step(90);
    BOOST_TEST(is_near(get_position(arm), pw::direction(0.5F) * 40, 0.2F));
    world.get<pw::RevoluteJoint>(hinge).motor = {.speed = -0.05F, .max_force = 20'000};
    step(90);
    BOOST_TEST(is_near(get_angle(arm), -1, 0.01F));
}

BOOST_AUTO_TEST_CASE(a_hinge_motor_accelerates_with_its_torque_up_to_its_speed) {
    const pw::Entity wheel = spawn_ball({});
    const float inertia = pw::get_mass_properties(world, wheel).inertia;
    pw::spawn_joint(world, pw::RevoluteJoint{.b = wheel, .motor = pw::JointMotor{0.3F, 0.01F * inertia}}, {});
    step(10);
    BOOST_TEST(is_near(get_spin(wheel), 0.1F, 0.001F));
    step(200);
    BOOST_TEST(is_near(get_spin(wheel), 0.3F, 0.001F));
    BOOST_TEST(is_near(get_position(wheel), {}, 0.01F));
}

BOOST_AUTO_TEST_CASE(a_hinge_spring_returns_to_the_reference_angle) {
    const pw::Entity box = spawn_box({});
    world.add(box, pw::Heading{3});
    pw::spawn_joint(world, pw::RevoluteJoint{.b = box, .spring = pw::JointSpring{}}, {});
    world.add(box, pw::Heading{-2.5F});
    step(120);
    BOOST_TEST(is_near(get_angle(box), 3, 0.005F));
}

BOOST_AUTO_TEST_CASE(a_slider_moves_only_along_its_axis_and_within_its_limits) {
    const pw::Entity box = spawn_box({});
    const pw::Entity slider =
        pw::spawn_joint(world, pw::PrismaticJoint{.b = box, .axis = {4, 3}, .limit = pw::JointLimit{-20, 50}}, {-8, 0});
    step(10);
    BOOST_TEST(is_near(get_velocity(box), pw::Vec2{0.8F, 0.6F} * (10 * 0.6F * gravity), 0.01F));
    step(60);
    BOOST_TEST(is_near(get_position(box), {40, 30}, 0.05F));
    world.get<pw::PrismaticJoint>(slider).motor = {.speed = -1, .max_force = 500};
    step(100);
    BOOST_TEST(is_near(get_position(box), {-16, -12}, 0.1F));
    BOOST_TEST(is_near(get_angle(box), 0, 0.005F));
}

BOOST_AUTO_TEST_CASE(welded_bodies_move_as_one) {
    disable_gravity();
    const pw::Entity left = spawn_box({-8, 0});
    const pw::Entity right = spawn_box({8, 0});
    pw::spawn_joint(world, pw::WeldJoint{.a = left, .b = right}, {});
    pw::apply_impulse(world, right, {0, 512});
    step(50);
    BOOST_TEST(is_near(get_position(right) - get_position(left), pw::direction(get_angle(left)) * 16, 0.02F));
    BOOST_TEST(is_near((get_velocity(left) + get_velocity(right)) / 2, {0, 1}, 0.001F));
    BOOST_TEST(is_near(get_spin(left), 512 * 8 / (512 * (32 * 32 + 16 * 16) / 12.0F), 0.002F));
}

BOOST_AUTO_TEST_CASE(a_car_drives_on_its_suspension) {
    spawn_floor();
    const pw::Entity chassis = spawn_box({0, -22}, {}, {60, 10});
    for (const float x : {-24.0F, 24.0F}) {
        const pw::Entity wheel = spawn_ball({x, -10}, {}, 10);
        pw::spawn_joint(world, pw::WheelJoint{.a = chassis, .b = wheel, .motor = pw::JointMotor{0.2F, 500}}, {x, -10});
    }
    step(150);
    BOOST_TEST(is_near(get_velocity(chassis), {2, 0}, 0.02F));
    BOOST_TEST(get_position(chassis).y > -21.8F);
    BOOST_TEST(get_position(chassis).y < -19);
}

BOOST_AUTO_TEST_CASE(a_mouse_joint_follows_its_target_with_a_limited_force) {
    disable_gravity();
    const pw::Entity box = spawn_box({});
    const pw::Entity mouse = pw::spawn_joint(world, pw::MouseJoint{.body = box, .max_acceleration = 1}, {});
    step(60);
    BOOST_TEST(is_asleep(box));
    world.get<pw::MouseJoint>(mouse).target = {60, 80};
    step(3);
    BOOST_TEST(is_near(get_velocity(box), {1.8F, 2.4F}, 0.01F));
    step(300);
    BOOST_TEST(is_near(get_position(box), {60, 80}, 0.1F));
}

BOOST_AUTO_TEST_CASE(a_joint_follows_an_end_that_is_not_a_body) {
    const pw::Entity crane = world.spawn(pw::Position{}, pw::Velocity{1, 0});
    const pw::Entity box = spawn_box({0, 30});
    pw::spawn_joint(world, pw::WeldJoint{.a = crane, .b = box}, {0, 30});
    step(100);
    BOOST_TEST(is_near(get_position(box), {100, 30}, 0.05F));
}

BOOST_AUTO_TEST_CASE(connected_bodies_collide_only_if_asked_to) {
    disable_gravity();
    const pw::Entity a = spawn_box({});
    const pw::Entity b = spawn_box({10, 0});
    const pw::Entity joint = pw::spawn_joint(world, pw::PrismaticJoint{.a = a, .b = b}, {});
    step(60);
    BOOST_TEST(is_near(get_position(b).x - get_position(a).x, 10, 0.01F));
    world.get<pw::PrismaticJoint>(joint).collide_connected = true;
    step(60);
    BOOST_TEST(get_position(b).x - get_position(a).x > 15.9F);
}

BOOST_AUTO_TEST_CASE(a_joint_dies_with_either_end) {
    const pw::Entity hook = world.spawn(pw::Position{});
    const pw::Entity box = spawn_box({0, 30});
    const pw::Entity joint = pw::spawn_joint(world, pw::RevoluteJoint{.a = hook, .b = box}, {});
    step(60);
    BOOST_REQUIRE(is_asleep(box));
    world.destroy(hook);
    world.spawn(pw::Position{});
    step();
    BOOST_TEST(!world.alive(joint));
    BOOST_TEST(is_near(get_velocity(box).y, gravity, 0.001F));
}

BOOST_AUTO_TEST_CASE(an_invalid_joint_is_an_error_that_names_the_cause) {
    const pw::Entity box = spawn_box({});
    const auto get_error = [&](auto... components) {
        const pw::Entity joint = world.spawn(components...);
        const std::string error = get_step_error();
        world.destroy(joint);
        return error;
    };
    BOOST_TEST(contains(get_error(pw::WeldJoint{.a = box, .b = box}), "both ends of the WeldJoint are 0:0"));
    BOOST_TEST(contains(get_error(pw::PrismaticJoint{.b = box, .axis = {}}), "axis is 0"));
    BOOST_TEST(
        contains(get_error(pw::RevoluteJoint{.b = box, .limit = pw::JointLimit{1, -1}}), "JointLimit.lower is -2"));
    BOOST_TEST(contains(get_error(pw::WheelJoint{.b = box, .spring = pw::JointSpring{0}}), "JointSpring.period is 0"));
    BOOST_TEST(contains(get_error(pw::MouseJoint{.body = box, .target = {NAN, 0}}), "MouseJoint.target is nan"));
    BOOST_TEST(contains(get_error(pw::WeldJoint{.b = box}, pw::RevoluteJoint{.b = box}), "an entity of its own"));
    BOOST_TEST(contains(get_error(pw::WeldJoint{.b = box}, pw::RigidBody{}), "an entity of its own"));
    BOOST_TEST(contains(get_error(pw::WeldJoint{.a = world.spawn(), .b = box}), "has no Position"));
    BOOST_TEST(get_step_error() == "");
}

BOOST_AUTO_TEST_SUITE_END()
