#include <pinwheel/state/save.hpp>
#include "physics/collision_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(character_test, CollisionFixture)

using pw::Character;
using pw::Collider;
using pw::ConvexCollider;
using pw::Entity;
using pw::Position;
using pw::Vec2;
using pw::Velocity;

namespace {

/// The shapes of a walker, which are all 12 px wide and 20 px high.
enum class WalkerShape : std::uint8_t { upright_box, capsule };
constexpr std::array walker_shapes{WalkerShape::upright_box, WalkerShape::capsule};

ConvexCollider get_outline(WalkerShape shape) {
    return shape == WalkerShape::capsule ? ConvexCollider::capsule({0, -4}, {0, 4}, 6) : ConvexCollider::box({12, 20});
}

/// Spawns a walker whose lowest point is at `feet`.
Entity spawn_walker(pw::World& world, Vec2 feet, WalkerShape shape, std::optional<Character> character = Character{}) {
    const Entity walker =
        world.spawn(Position{feet - Vec2{0, 10}}, Velocity{}, CollisionFixture::gravity, pw::Blockable{});
    if (shape == WalkerShape::capsule) {
        world.add(walker, get_outline(shape));
    } else {
        world.add(walker, Collider::box({12, 20}));
    }
    if (character) {
        world.add(walker, *character);
    }
    return walker;
}

void walk(CollisionFixture& fixture, Entity walker, float speed, int tick_count) {
    for (int tick = 0; tick < tick_count; ++tick) {
        fixture.world.get<Velocity>(walker).x = speed;
        fixture.step();
    }
}

/// Walks `distance` to the right and back at several speeds, and requires that the walker keeps its speed and never
/// leaves the ground.
void check_round_trips(CollisionFixture& fixture, Vec2 start, float distance) {
    for (const WalkerShape shape : walker_shapes) {
        for (const bool has_character : {false, true}) {
            for (const float speed : {0.75F, 3.0F, 9.0F}) {
                const Entity walker = spawn_walker(fixture.world, start, shape,
                                                   has_character ? std::optional{Character{}} : std::nullopt);
                fixture.step();
                const int tick_count = static_cast<int>(distance / speed);
                for (int tick = 0; tick < 2 * tick_count; ++tick) {
                    const float velocity = tick < tick_count ? speed : -speed;
                    const Vec2 before = fixture.get_position(walker);
                    walk(fixture, walker, velocity, 1);
                    const Vec2 position = fixture.get_position(walker);
                    BOOST_TEST_CONTEXT("shape " << static_cast<int>(shape) << ", Character " << has_character
                                                << ", velocity " << velocity << ", at " << position.x << ", "
                                                << position.y) {
                        const pw::Ray probe{
                            .from = position - Vec2{0, 1}, .to = position + Vec2{0, 50}, .ignore = walker};
                        BOOST_REQUIRE_SMALL(
                            pw::cast_shape(fixture.world, get_outline(shape), probe).value().distance - 1, 0.05F);
                        BOOST_REQUIRE_SMALL(position.x - before.x - velocity, 0.02F);
                        const pw::BoxSides blocked = fixture.world.get<pw::Blockable>(walker).blocked;
                        BOOST_REQUIRE((blocked.below && !blocked.left && !blocked.right));
                    }
                }
                fixture.world.destroy(walker);
            }
        }
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(walker_follows_a_chain_up_and_down_without_hopping) {
    world.spawn(Position{0, 300}, pw::Solid{},
                pw::ChainCollider{.points = {{0, 0},
                                             {30, 0},
                                             {50, 0},
                                             {90, -40},
                                             {110, -40},
                                             {130, -45},
                                             {150, -25},
                                             {170, -45},
                                             {230, 0},
                                             {300, 0}}});
    check_round_trips(*this, {20, 300}, 250);
}

BOOST_AUTO_TEST_CASE(walker_follows_slope_tiles_up_and_down_without_hopping) {
    set_tiles("..............\n..............\n..../#\\.......\n..ab###\\/\\....\n##############");
    check_round_trips(*this, {10, 64}, 180);
}

BOOST_AUTO_TEST_CASE(walker_stands_still_on_a_slope_and_can_jump_from_it) {
    world.spawn(Position{100, 300}, pw::Heading{-0.6F}, ConvexCollider::box({400, 20}), pw::Solid{});
    for (const WalkerShape shape : walker_shapes) {
        const Entity walker = spawn_walker(world, {100, 270}, shape);
        step(30);
        const Vec2 rest = get_position(walker);
        step(200);
        BOOST_TEST(is_near(get_position(walker), {100, rest.y}, 0.001F));
        BOOST_TEST(is_near(world.get<Character>(walker).ground_normal, pw::rotated({0, -1}, -0.6F), 1e-4F));
        world.get<Velocity>(walker).y = -3;
        step(2);
        BOOST_TEST(is_near(get_position(walker), rest - Vec2{0, 4.5F}));
        BOOST_TEST((world.get<Character>(walker).ground_normal == Vec2{}));
        world.destroy(walker);
    }
}

BOOST_AUTO_TEST_CASE(walker_cannot_climb_a_steep_slope_and_slides_down_it) {
    spawn_solid({0, 300, 800, 10});
    world.spawn(Position{100, 300}, ConvexCollider::polygon({{0, 0}, {100, -173}, {100, 0}}), pw::Solid{});
    for (const WalkerShape shape : walker_shapes) {
        const Entity walker = spawn_walker(world, {150, 190}, shape);
        walk(*this, walker, 3, 90);
        BOOST_TEST(get_position(walker).y == 290, boost::test_tools::tolerance(1e-4F));
        BOOST_TEST((world.get<pw::Blockable>(walker).blocked.below && world.get<pw::Blockable>(walker).blocked.right));
        world.get<Character>(walker).max_slope = 1.1F;
        walk(*this, walker, 3, 20);
        BOOST_TEST(get_position(walker).y < 200);
        world.destroy(walker);
    }
}

BOOST_AUTO_TEST_CASE(character_climbs_steps_up_to_its_step_height_and_descends_on_the_ground) {
    spawn_solid({0, 300, 800, 10});
    spawn_solid({100, 295, 100, 5});
    spawn_solid({120, 290, 100, 5});
    spawn_solid({150, 284, 100, 6});
    for (const WalkerShape shape : walker_shapes) {
        for (const float speed : {0.25F, 2.0F, 12.0F}) {
            BOOST_TEST_CONTEXT("shape " << static_cast<int>(shape) << ", speed " << speed) {
                const Entity walker =
                    spawn_walker(world, {80, 300}, shape, Character{.step_height = 5, .snap_distance = 5});
                walk(*this, walker, speed, static_cast<int>(96 / speed));
                BOOST_TEST(is_near(get_position(walker), {144, 280}));
                for (int tick = 0; tick < static_cast<int>(72 / speed); ++tick) {
                    walk(*this, walker, -speed, 1);
                    BOOST_REQUIRE(world.get<pw::Blockable>(walker).blocked.below);
                }
                BOOST_TEST(is_near(get_position(walker), {72, 290}, 0.2F));
                world.destroy(walker);
            }
        }
    }
    const Entity plain = spawn_walker(world, {80, 300}, WalkerShape::upright_box, std::nullopt);
    walk(*this, plain, 2, 30);
    BOOST_TEST(is_at(plain, {94, 290}));
}

BOOST_AUTO_TEST_CASE(character_neither_steps_under_a_low_ceiling_nor_snaps_off_a_ledge) {
    spawn_solid({50, 300, 100, 10});
    spawn_solid({100, 297, 50, 3});
    spawn_solid({90, 270, 60, 9});
    spawn_solid({0, 330, 100, 10});
    const Entity walker = spawn_walker(world, {70, 300}, WalkerShape::upright_box);
    walk(*this, walker, 2, 30);
    BOOST_TEST(is_at(walker, {94, 290}));
    walk(*this, walker, -2, 27);
    BOOST_TEST(!world.get<pw::Blockable>(walker).blocked.below);
    BOOST_TEST(get_position(walker).y < 295);
}

BOOST_AUTO_TEST_CASE(walker_jumps_through_a_chain_from_behind_and_lands_on_it) {
    world.spawn(Position{0, 300}, pw::Solid{}, pw::ChainCollider{.points = {{0, 0}, {100, 0}, {200, 0}}});
    const Entity walker = spawn_walker(world, {100, 350}, WalkerShape::capsule);
    world.get<Velocity>(walker).y = -9;
    step(60);
    BOOST_TEST(is_near(get_position(walker), {100, 290}));
}

BOOST_AUTO_TEST_CASE(walker_rides_a_platform_that_moves_and_rotates) {
    const Entity platform = world.spawn(Position{300, 300}, pw::Heading{}, ConvexCollider::box({200, 10}), pw::Solid{});
    const Entity walker = spawn_walker(world, {360, 295}, WalkerShape::capsule);
    step();
    world.add(platform, Velocity{1, 2});
    world.add(platform, pw::Spin{0.01F});
    for (int tick = 0; tick < 50; ++tick) {
        step();
        BOOST_REQUIRE((world.get<pw::Blockable>(walker).ground == platform));
    }
    const Vec2 feet = get_position(walker) + Vec2{0, 10} - get_position(platform);
    BOOST_TEST(is_near(pw::rotated(feet, -0.5F), {60, -5}, 1));
}

BOOST_AUTO_TEST_CASE(invalid_option_is_an_error_that_names_it) {
    const Entity walker = spawn_walker(world, {}, WalkerShape::upright_box, Character{.step_height = -1});
    BOOST_TEST(contains(error_of([&] { step(); }), "Character::step_height is -1"));
    world.add(walker, Character{.max_slope = 45});
    BOOST_TEST(contains(error_of([&] { step(); }), "Character::max_slope is 45; it must be from 0 to 1.5 radians"));
}

BOOST_AUTO_TEST_CASE(random_scenes_continue_identically_after_a_restore_or_a_load) {
    pw::Game game{"walkers", {320, 160}};
    game.on<pw::Tick>([](pw::World& scene) {
        scene.each([&](Velocity& velocity, const pw::Blockable* blockable) {
            if (scene.random().chance(0.1F)) {
                velocity.x = scene.random().real(-6, 6);
                velocity.y = blockable != nullptr ? -3 : scene.random().real(-2, 2);
            }
        });
    });
    game.use(pw::motion);
    game.use(pw::collision);
    set_tiles(
        "....................\n....................\n....................\n.....===............\n....................\n"
        "....................\n....................\n..../#\\......_......\n..ab###\\../"
        "\\.#..._..\n####################");
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        WorldFixture original{game};
        pw::Random random{seed};
        original.world.random() = {seed};
        original.world.resource<pw::TileMap>() = world.resource<pw::TileMap>();
        original.world.resource<pw::TileShapes>() = world.resource<pw::TileShapes>();
        for (int index = 0; index < 12; ++index) {
            const Entity walker =
                spawn_walker(original.world, {20 + 24 * static_cast<float>(index), 40}, walker_shapes[index % 2]);
            if (random.chance(0.6F)) {
                original.world.add(walker, pw::Solid{});
            }
            if (index % 4 == 0) {
                original.world.spawn(Position{random.real(0, 320), 90}, ConvexCollider::box({50, 6}), pw::Solid{},
                                     Velocity{}, pw::Heading{}, pw::Spin{0.02F}, pw::Wraps{}, pw::Touching{});
            }
        }
        std::vector<pw::Snapshot> history{original.world.snapshot()};
        for (int tick = 0; tick < 120; ++tick) {
            original.step();
            history.push_back(original.world.snapshot());
            original.world.each([&](const Position& position, const pw::Blockable&) {
                BOOST_REQUIRE_MESSAGE((pw::Rect{0, 0, 320, 144}.contains(position)),
                                      "seed " << seed << ", tick " << tick);
            });
        }
        for (int round = 0; round < 8; ++round) {
            const auto start = static_cast<std::size_t>(random.integer(0, 110));
            WorldFixture loaded{game};
            loaded.world.restore(pw::decode_save(pw::encode_save(history[start]), game.info()));
            original.world.restore(history[start]);
            for (WorldFixture* fixture : {&original, &loaded}) {
                fixture->step(10);
                BOOST_REQUIRE_MESSAGE(fixture->world.snapshot().hash() == history[start + 10].hash(),
                                      "seed " << seed << ", tick " << start);
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
