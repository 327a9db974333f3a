#include <algorithm>
#include <pinwheel/model/plugins/timers.hpp>
#include "physics/collision_fixture.hpp"

BOOST_AUTO_TEST_SUITE(moving_solids_test)

using pw::Entity;
using pw::Position;
using pw::Vec2;
using pw::Velocity;

namespace {

/// Calls `run(fixture, entities)` for each order in which four entities can be spawned. They have no components.
template <class F>
void for_each_spawn_order(F run) {
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    do {
        CollisionFixture fixture;
        std::array<Entity, 4> entities;
        for (const std::size_t index : order) {
            entities[index] = fixture.world.spawn();
        }
        BOOST_TEST_CONTEXT("spawn order " << order[0] << order[1] << order[2] << order[3]) {
            run(fixture, entities);
        }
    } while (std::ranges::next_permutation(order).found);
}

void make_solid(pw::World& world, Entity entity, Vec2 position, Vec2 size) {
    world.add(entity, Position{position});
    world.add(entity, pw::Collider::box(size));
    world.add(entity, Velocity{});
    world.add(entity, pw::Solid{});
}

void make_crate(pw::World& world, Entity entity, Vec2 position) {
    make_solid(world, entity, position, {16, 16});
    world.add(entity, CollisionFixture::gravity);
    world.add(entity, pw::Blockable{});
}

}  // namespace

BOOST_AUTO_TEST_CASE(lift_carries_a_stack_at_any_velocity_in_any_spawn_order) {
    for (const Vec2 velocity : {Vec2{0, -1}, {0, 3}, {2.3F, -0.7F}, {0, -45}, {-60, 45}}) {
        for_each_spawn_order([&](CollisionFixture& fixture, const std::array<Entity, 4>& entities) {
            const std::array<Vec2, 4> offsets{Vec2{}, {0, -13}, {3, -29}, {-2, -45}};
            make_solid(fixture.world, entities[0], {100, 500}, {200, 10});
            for (std::size_t index = 1; index < 4; ++index) {
                make_crate(fixture.world, entities[index], Vec2{100, 500} + offsets[index]);
            }
            fixture.step(3);
            fixture.world.add(entities[0], Velocity{velocity});
            fixture.step(20);
            for (std::size_t index = 1; index < 4; ++index) {
                BOOST_TEST(
                    is_near(fixture.get_position(entities[index]), fixture.get_position(entities[0]) + offsets[index]));
            }
        });
    }
}

BOOST_AUTO_TEST_CASE(lift_that_moves_from_the_first_tick_carries_a_row_and_what_is_on_it) {
    for_each_spawn_order([](CollisionFixture& fixture, const std::array<Entity, 4>& entities) {
        const std::array<Vec2, 4> offsets{Vec2{}, {0, -13}, {16, -13}, {8, -29}};
        make_solid(fixture.world, entities[0], {100, 500}, {200, 10});
        for (std::size_t index = 1; index < 4; ++index) {
            make_crate(fixture.world, entities[index], Vec2{100, 500} + offsets[index]);
        }
        for (const Vec2 velocity : {Vec2{0, -2}, {0, -2}, {5, -1}, {-5, 1}}) {
            fixture.world.add(entities[0], Velocity{velocity});
            fixture.step(10);
            for (std::size_t index = 1; index < 4; ++index) {
                BOOST_TEST(
                    is_near(fixture.get_position(entities[index]), fixture.get_position(entities[0]) + offsets[index]));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(crate_that_walks_carries_its_stack_with_no_lag) {
    for_each_spawn_order([](CollisionFixture& fixture, const std::array<Entity, 4>& entities) {
        make_solid(fixture.world, entities[0], {100, 505}, {200, 10});
        for (std::size_t index = 1; index < 4; ++index) {
            make_crate(fixture.world, entities[index], {50, 508 - 16 * static_cast<float>(index)});
        }
        fixture.step(3);
        fixture.world.add(entities[1], Velocity{2, 0});
        fixture.step(20);
        for (std::size_t index = 1; index < 4; ++index) {
            BOOST_TEST(fixture.get_position(entities[index]).x == 90);
        }
    });
}

BOOST_AUTO_TEST_CASE(solid_pushes_a_row_of_crates_with_its_rider_up_to_a_wall_and_not_through_it) {
    for (const float speed : {1.0F, 7.0F, 28.0F, 140.0F}) {
        for_each_spawn_order([&](CollisionFixture& fixture, const std::array<Entity, 4>& entities) {
            fixture.spawn_solid({0, 500, 800, 2});
            fixture.spawn_solid({272, 400, 1, 100});
            make_solid(fixture.world, entities[0], {98, 493}, {4, 14});
            make_crate(fixture.world, entities[1], {108, 492});
            make_crate(fixture.world, entities[2], {130, 492});
            make_crate(fixture.world, entities[3], {130, 476});
            fixture.step(3);
            fixture.world.add(entities[0], Velocity{speed, 0});
            fixture.step(static_cast<int>(140 / speed));
            BOOST_TEST(is_near(fixture.get_position(entities[1]), {248, 492}));
            BOOST_TEST(is_near(fixture.get_position(entities[2]), {264, 492}));
            BOOST_TEST(is_near(fixture.get_position(entities[3]), {264, 476}));
            for (int tick = 0; tick < 60; ++tick) {
                fixture.step();
                for (std::size_t index = 1; index < 4; ++index) {
                    const Vec2 position = fixture.get_position(entities[index]);
                    BOOST_REQUIRE((position.x < 264.05F && position.y < 492.05F));
                }
            }
        });
    }
}

BOOST_FIXTURE_TEST_CASE(lift_crushes_nothing_through_a_ceiling, CollisionFixture) {
    spawn_solid({0, 400, 800, 1});
    spawn_solid({0, 500, 200, 10}, Velocity{0, -3});
    const std::array crates{spawn_crate({100, 476}), spawn_crate({100, 492})};
    for (int tick = 0; tick < 50; ++tick) {
        step();
        BOOST_REQUIRE(get_position(crates[0]).y > 408.95F);
        BOOST_REQUIRE(get_position(crates[1]).y > get_position(crates[0]).y + 15.95F);
    }
}

BOOST_AUTO_TEST_CASE(crowd_of_solid_polygons_pushes_none_of_itself_into_a_wall) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CollisionFixture fixture;
        pw::Random random{seed};
        fixture.set_tiles("....\n....\n....\n....");
        for (int index = 0; index < 8; ++index) {
            const Entity entity = fixture.world.spawn(
                Position{8 + 16 * static_cast<float>(index % 4), index < 4 ? 20.0F : 50.0F}, Velocity{},
                CollisionFixture::gravity, pw::ConvexCollider::polygon({{-6, 6}, {6, 6}, {0, -8}}), pw::Blockable{});
            if (index % 2 == 0) {
                fixture.world.add(entity, pw::Solid{});
            }
        }
        for (int tick = 0; tick < 300; ++tick) {
            fixture.world.each([&](Velocity& velocity) {
                velocity = random.chance(0.1F) ? Velocity{random.real(-9, 9), -4} : velocity;
            });
            fixture.step();
            fixture.world.each([&](const Position& position) {
                BOOST_REQUIRE_MESSAGE((pw::Rect{5.9F, 7.9F, 52.2F, 50.2F}.contains(position)),
                                      "seed " << seed << ", tick " << tick);
            });
        }
    }
}

BOOST_AUTO_TEST_CASE(fast_solid_of_any_kind_pushes_a_mover_ahead_of_itself) {
    enum Kind { by_velocity, by_tween, blockable, rotated, one_way };
    for (const Kind kind : {by_velocity, by_tween, blockable, rotated, one_way}) {
        for (const bool is_mover_first : {false, true}) {
            WorldFixture fixture{pw::timers, pw::motion, pw::collision};
            pw::World& world = fixture.world;
            std::array entities{world.spawn(), world.spawn()};
            const auto [mover, solid] = is_mover_first ? entities : std::array{entities[1], entities[0]};
            make_solid(world, solid, {100, 500}, {60, 2});
            world.add(solid, Velocity{0, kind == by_tween ? 0 : -70.0F});
            if (kind == by_tween) {
                world.add(solid, pw::Tween::move({100, 500}, {100, 290}, 3));
            } else if (kind == blockable) {
                world.add(solid, pw::Blockable{});
            } else if (kind == rotated) {
                world.add(solid, pw::RotatesCollider{});
            } else if (kind == one_way) {
                world.add(solid, pw::OneWay{});
            }
            world.add(mover, Position{110, 400});
            world.add(mover, pw::Collider::box({8, 8}));
            world.add(mover, pw::Blockable{});
            fixture.step(3);
            BOOST_TEST(is_near(world.get<Position>(mover), {110, 285}),
                       "kind " << kind << ": y is " << world.get<Position>(mover).y);
        }
    }
}

BOOST_AUTO_TEST_CASE(solid_that_teleports_or_jumps_across_the_field_pushes_nothing) {
    pw::Game game{"jumps", {800, 600}};
    game.on<pw::Tick>([](pw::World& scene) {
        const Entity solid = scene.single<pw::Solid>();
        if (scene.tick() == 1) {
            pw::teleport(scene, solid, {350, 100});
        } else {
            scene.add(solid, Position{-100, 100});
        }
    });
    game.use(pw::collision);
    WorldFixture fixture{game};
    const Entity mover = fixture.world.spawn(Position{300, 100}, pw::Collider::box({8, 8}), pw::Blockable{});
    fixture.world.spawn(Position{250, 100}, pw::Collider::box({4, 20}), pw::Solid{});
    fixture.step(2);
    BOOST_TEST(fixture.is_at(mover, {300, 100}));
}

BOOST_AUTO_TEST_SUITE_END()
