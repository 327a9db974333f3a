#include "physics_fixture.hpp"

namespace {

/// Two boxes asleep on a floor, and a third asleep far from them.
struct SleepingStack : PhysicsFixture {
    SleepingStack() {
        step(60);
        BOOST_REQUIRE(world.count<pw::Asleep>() == 3U);
    }

    /// Makes a tick, and returns whether the stack woke and the third box did not.
    bool wakes_only_the_stack() {
        step();
        return !is_asleep(lower) && !is_asleep(upper) && is_asleep(distant);
    }

    pw::Entity floor = world.spawn(pw::Position{0, 8}, pw::Collider::box({100, 16}), pw::Solid{});
    pw::Entity other_floor = world.spawn(pw::Position{500, 8}, pw::Collider::box({100, 16}), pw::Solid{});
    pw::Entity lower = spawn_box({0, -8});
    pw::Entity upper = spawn_box({0, -24});
    pw::Entity distant = spawn_box({500, -8});
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(sleep_test, SleepingStack)

BOOST_AUTO_TEST_CASE(sleeping_and_static_bodies_change_nothing) {
    spawn_box({900, 0}, {.type = pw::BodyType::fixed});
    spawn_box({950, 0}, {.type = pw::BodyType::kinematic});
    step();
    const pw::Snapshot before = world.snapshot();
    step(10);
    BOOST_TEST(world.count<pw::Asleep>() == 5U);
    BOOST_TEST((world.snapshot().storage().columns == before.storage().columns));
    BOOST_TEST(events<pw::Collided>().empty());
}

BOOST_AUTO_TEST_CASE(writing_the_same_value_does_not_wake) {
    world.each([](pw::Velocity& velocity, pw::Position&) { velocity = {}; });
    step();
    BOOST_TEST(world.count<pw::Asleep>() == 3U);
}

BOOST_AUTO_TEST_CASE(a_new_velocity_wakes) {
    world.get<pw::Velocity>(upper).y = -3;
    BOOST_TEST(wakes_only_the_stack());
    BOOST_TEST(get_position(upper).y < -26);
}

BOOST_AUTO_TEST_CASE(a_new_position_wakes) {
    world.get<pw::Position>(lower).x = 30;
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(a_new_shape_wakes) {
    world.get<pw::Collider>(lower).size.y = 8;
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(a_force_wakes) {
    pw::apply_force(world, upper, {1, 0});
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(a_new_joint_wakes) {
    pw::spawn_joint(world, pw::MouseJoint{.body = upper}, {0, -24});
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(destroying_the_floor_wakes) {
    world.destroy(floor);
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(moving_the_floor_away_wakes) {
    world.get<pw::Position>(floor).y = 200;
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(a_new_solid_in_contact_wakes) {
    world.spawn(pw::Position{15, -24}, pw::Collider::box({16, 8}), pw::Solid{});
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(destroying_a_supporting_body_wakes) {
    world.destroy(lower);
    step(30);
    BOOST_TEST(is_near(get_position(upper), {0, -8}, 0.1F));
    BOOST_TEST(is_asleep(distant));
}

BOOST_AUTO_TEST_CASE(a_touch_wakes_in_the_tick_of_the_impact) {
    world.add(spawn_ball({-40, -24}, {.gravity_scale = 0}), pw::Velocity{10, 0});
    step(2);
    BOOST_TEST(is_asleep(upper));
    BOOST_TEST(wakes_only_the_stack());
    BOOST_TEST(get_velocity(upper).x > 2);
}

BOOST_AUTO_TEST_CASE(new_gravity_wakes_everything) {
    world.resource<pw::PhysicsSettings>().gravity.y = -0.25F;
    step();
    BOOST_TEST(world.count<pw::Asleep>() == 0U);
}

BOOST_AUTO_TEST_CASE(digging_a_tile_wakes_only_what_it_supported) {
    world.destroy_all<pw::Position>();
    world.resource<pw::TileMap>() = pw::parse_tile_map(".......\n#######\n.......");
    const pw::Entity undermined = spawn_box({24, 12}, {}, {8, 8});
    const pw::Entity supported = spawn_box({88, 12}, {}, {8, 8});
    step(60);
    BOOST_REQUIRE(is_asleep(undermined));
    world.resource<pw::TileMap>().dig({1, 1});
    step(25);
    BOOST_TEST(is_near(get_position(undermined), {24, 44}, 0.1F));
    BOOST_TEST(is_asleep(supported));
}

BOOST_AUTO_TEST_CASE(a_body_that_cannot_sleep_keeps_its_island_awake) {
    world.get<pw::RigidBody>(upper).can_sleep = false;
    step(100);
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_CASE(a_restore_wakes_the_same_island_again) {
    world.destroy(floor);
    const pw::Snapshot before = world.snapshot();
    BOOST_TEST(wakes_only_the_stack());
    world.restore(before);
    BOOST_TEST(wakes_only_the_stack());
}

BOOST_AUTO_TEST_SUITE_END()
