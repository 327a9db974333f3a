#include <pinwheel/model/plugins/physics.hpp>
#include "physics/collision_fixture.hpp"

BOOST_AUTO_TEST_SUITE(character_bodies_test)

using pw::Collider;
using pw::Entity;
using pw::Position;
using pw::RigidBody;
using pw::Vec2;
using pw::Velocity;

namespace {

struct BodyFixture : WorldFixture {
    BodyFixture() : WorldFixture{pw::physics} {
        world.spawn(Position{400, 510}, Collider::box({800, 20}), pw::Solid{});
    }

    Entity spawn_walker(Vec2 position) {
        return world.spawn(Position{position}, Collider::box({12, 20}), Velocity{}, CollisionFixture::gravity,
                           pw::Blockable{});
    }
    void walk(Entity walker, float speed, int tick_count) {
        for (int tick = 0; tick < tick_count; ++tick) {
            world.get<Velocity>(walker).x = speed;
            step();
        }
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(walker_pushes_a_sleeping_crate_at_its_own_speed, BodyFixture) {
    const Entity crate = world.spawn(Position{130, 492}, Collider::box({16, 16}), RigidBody{});
    const Entity walker = spawn_walker({100, 490});
    step(60);
    walk(walker, 1, 116);
    BOOST_TEST(is_near(world.get<Position>(walker), {216, 490}, 25));
    BOOST_TEST(is_near(world.get<Position>(crate), world.get<Position>(walker) + Vec2{14, 2}, 1.5F));
}

BOOST_FIXTURE_TEST_CASE(crate_that_is_too_heavy_for_the_push_force_stays, BodyFixture) {
    const Entity crate = world.spawn(Position{130, 492}, Collider::box({16, 16}), RigidBody{});
    const Entity walker = spawn_walker({100, 490});
    world.add(walker, pw::Character{.push_force = 5});
    walk(walker, 1, 116);
    BOOST_TEST(is_near(world.get<Position>(crate), {130, 492}, 1));
    BOOST_TEST(world.get<pw::Blockable>(walker).blocked.right);
}

BOOST_FIXTURE_TEST_CASE(walker_rides_kinematic_and_dynamic_bodies, BodyFixture) {
    const Entity lift =
        world.spawn(Position{100, 400}, Collider::box({60, 10}), RigidBody{.type = pw::BodyType::kinematic});
    const Entity sledge = world.spawn(Position{400, 495}, Collider::box({60, 10}), RigidBody{.friction = 0});
    const std::array riders{spawn_walker({110, 385}), spawn_walker({410, 480})};
    step(5);
    world.add(lift, Velocity{2, -3});
    world.add(sledge, Velocity{3, 0});
    step(50);
    BOOST_TEST(is_near(world.get<Position>(riders[0]), {210, 235}, 0.1F));
    BOOST_TEST(is_near(world.get<Position>(riders[1]), {560, 480}, 0.5F));
    BOOST_TEST((world.get<pw::Blockable>(riders[1]).ground == sledge));
}

BOOST_FIXTURE_TEST_CASE(crate_that_lands_on_a_walker_does_not_move_it, BodyFixture) {
    const Entity crate = world.spawn(Position{100, 200}, Collider::box({16, 16}), RigidBody{});
    const Entity walker = spawn_walker({100, 490});
    step(120);
    BOOST_TEST(is_near(world.get<Position>(walker), {100, 490}, 0.1F));
    BOOST_TEST(is_near(world.get<Position>(crate), {100, 472}, 0.5F));
}

BOOST_AUTO_TEST_SUITE_END()
