#include <numeric>
#include <pinwheel/state/save.hpp>
#include "physics/dynamics/stepper.hpp"
#include "physics_fixture.hpp"

BOOST_AUTO_TEST_SUITE(determinism_test)

namespace {

using pw::ConvexCollider;

constexpr int tick_count = 150;
constexpr pw::Rect spawn_area{30, 60, 260, 90};

ConvexCollider make_random_shape(pw::Random& random) {
    const float size = random.real(4, 10);
    const std::array shapes{ConvexCollider::circle(size), ConvexCollider::box({2 * size, 12}),
                            ConvexCollider::capsule({-size, 0}, {size, 0}, 4),
                            ConvexCollider::polygon({{0, -size}, {size, 5}, {-size, 5}}, 1)};
    return random.pick(shapes);
}

pw::Entity spawn_random_body(pw::World& world) {
    pw::Random& random = world.random();
    const pw::RigidBody body{.density = random.real(0.5F, 5),
                             .friction = random.real(0.2F, 1),
                             .restitution = random.chance(0.3F) ? random.real() : 0,
                             .angular_damping = 0.1F,
                             .fixed_rotation = random.chance(0.1F)};
    const pw::Entity entity = world.spawn(pw::Position{random.point_in(spawn_area)}, body, pw::Touching{});
    if (random.chance(0.2F)) {
        world.add(entity, pw::CompoundCollider{make_random_shape(random), ConvexCollider::circle(4, {10, 0})});
    } else {
        world.add(entity, make_random_shape(random));
    }
    return entity;
}

void spawn_random_joint(pw::World& world, pw::Entity a, pw::Entity b) {
    pw::Random& random = world.random();
    const pw::Vec2 anchor = world.get<pw::Position>(b);
    const auto limit = random.chance(0.5F) ? std::optional{pw::JointLimit{-1, 1}} : std::nullopt;
    const auto motor = random.chance(0.3F) ? std::optional{pw::JointMotor{0.05F, 200}} : std::nullopt;
    const std::array<std::function<void()>, 6> spawners{
        [&] { pw::spawn_joint(world, pw::RevoluteJoint{.a = a, .b = b, .limit = limit, .motor = motor}, anchor); },
        [&] { pw::spawn_joint(world, pw::PrismaticJoint{.a = a, .b = b, .limit = limit, .motor = motor}, anchor); },
        [&] { pw::spawn_joint(world, pw::WheelJoint{.a = a, .b = b, .limit = limit, .motor = motor}, anchor); },
        [&] { pw::spawn_joint(world, pw::WeldJoint{.a = a, .b = b}, anchor); },
        [&] { pw::spawn_joint(world, pw::MouseJoint{.body = b}, anchor); },
        [&] { pw::spawn_joint(world, pw::DistanceJoint{.b = b, .spring = pw::JointSpring{}}, {160, 0}, anchor); }};
    random.pick(spawners)();
}

void spawn_random_scene(pw::World& world) {
    // Islands fall asleep early, so that a short run has many of them.
    world.resource<pw::PhysicsSettings>() = {.substep_count = 2, .sleep_speed = 0.3F, .sleep_ticks = 4};
    std::string map;
    for (int row = 0; row < 12; ++row) {
        map += row < 11 ? "....................\n" : "##########..........";
    }
    world.resource<pw::TileMap>() = pw::parse_tile_map(map);
    world.spawn(pw::Position{}, pw::ChainCollider{{{160, 176}, {200, 184}, {240, 178}, {320, 180}}}, pw::Solid{});
    world.spawn(pw::Position{80, 150}, pw::Collider::box({50, 6}), pw::Solid{});
    world.spawn(pw::Position{280, 160}, pw::Collider::box({40, 4}), pw::Spin{0.03F},
                pw::RigidBody{.type = pw::BodyType::kinematic});
    world.spawn(pw::Position{20, 160}, pw::Collider::box({10, 20}), pw::Blockable{}, pw::Velocity{0.5F, 0},
                pw::Acceleration{0, 0.25F});
    pw::Entity previous;
    for (int index = 0; index < 16; ++index) {
        const pw::Entity body = spawn_random_body(world);
        if (world.random().chance(0.25F)) {
            spawn_random_joint(world, previous, body);
        }
        previous = body;
    }
}

/// A rule that edits the world in each of the ways that wake a body.
void disturb_scene(pw::World& world) {
    if (!world.random().chance(0.12F)) {
        return;
    }
    std::vector<pw::Entity> entities;
    world.each([&](pw::Entity entity) { entities.push_back(entity); });
    const pw::Entity entity = world.random().pick(entities);
    const pw::Vec2 vector = world.random().direction() * 6;
    const int choice = world.random().integer(0, 5);
    if (choice == 0) {
        world.destroy(entity);
    } else if (choice == 1) {
        spawn_random_body(world);
    } else if (choice == 2) {
        const pw::Cell cell{world.random().integer(0, 9), 11};
        world.resource<pw::TileMap>().dig(cell);
    } else if (choice == 3 && world.has<pw::Position>(entity)) {
        world.get<pw::Position>(entity) += vector;
    } else if (world.has<pw::RigidBody>(entity)) {
        pw::apply_impulse(world, entity, vector * 500);
    }
}

pw::Game make_random_game() {
    pw::Game game{"random_physics", {320, 192}};
    game.setup(spawn_random_scene);
    game.on<pw::Tick>(disturb_scene);
    game.use(pw::physics);
    return game;
}

/// The snapshots and events of one uninterrupted run.
struct ReferenceRun {
    ReferenceRun(const pw::Game& reference_game, std::uint64_t seed) : game{reference_game} {
        pw::World world = game.start(seed);
        for (int tick = 0; tick <= tick_count; ++tick) {
            snapshots.push_back(world.snapshot());
            game.step(world, {});
            events.push_back(world.emitted());
        }
    }

    /// Requires that `world`, which is at `first_tick`, repeats the run for `length` ticks.
    void require_same_continuation(pw::World& world, int first_tick, int length) const {
        for (int tick = first_tick; tick < std::min(first_tick + length, tick_count); ++tick) {
            game.step(world, {});
            const pw::Snapshot snapshot = world.snapshot();
            if (snapshot.hash() != snapshots[tick + 1].hash()) {
                BOOST_FAIL("from tick " << first_tick << ", at " << tick + 1 << ": "
                                        << pw::first_difference(snapshot, snapshots[tick + 1]).value_or("hash"));
            }
            BOOST_REQUIRE(world.emitted() == events[tick]);
        }
    }

    const pw::Game& game;
    std::vector<pw::Snapshot> snapshots;
    std::vector<std::vector<pw::Value>> events;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_restore_or_a_load_at_any_tick_gives_the_same_hashes) {
    const pw::Game game = make_random_game();
    const char* seed_count = std::getenv("PINWHEEL_SEED_COUNT");
    int wake_count = 0;
    for (std::uint64_t seed = 1; seed <= (seed_count != nullptr ? std::stoul(seed_count) : 3); ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        const ReferenceRun run{game, seed};
        std::vector<int> ticks(tick_count);
        std::iota(ticks.begin(), ticks.end(), 0);
        pw::Random random{seed};
        random.shuffle(ticks);
        pw::World reused{game.info()};
        for (const int tick : ticks) {
            reused.restore(run.snapshots[tick]);
            run.require_same_continuation(reused, tick, 1);
            reused.restore(run.snapshots[tick]);
            run.require_same_continuation(reused, tick, 2);

            pw::World fresh{game.info()};
            fresh.restore(pw::decode_save(pw::encode_save(run.snapshots[tick]), game.info()));
            run.require_same_continuation(fresh, tick, tick == ticks[0] ? tick_count : 1);
            wake_count += pw::changes<pw::Asleep>(run.snapshots[tick], run.snapshots[tick + 1]).removed.size();
        }
    }
    BOOST_TEST(wake_count > 20);
}

BOOST_AUTO_TEST_CASE(every_simd_width_gives_the_same_bits) {
    using pw::detail::SimdWidth;
    const pw::Game game = make_random_game();
    for (const std::uint64_t seed : {11, 12}) {
        const ReferenceRun run{game, seed};
        for (const SimdWidth width : {SimdWidth::scalar, SimdWidth::four_lanes}) {
            pw::World world = game.start(seed);
            world.scratch<pw::detail::RigidBodyStepper>().set_simd_width(width);
            run.require_same_continuation(world, 0, tick_count);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
