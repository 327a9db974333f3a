// The reference tries every pair in every wrapped place, in doubles, with a separate formula for each pairing.

#include <algorithm>
#include <cmath>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include <set>
#include "support/world_fixture.hpp"

BOOST_AUTO_TEST_SUITE(collision_property_test)

using pw::Collider;
using pw::Entity;
using pw::Position;
using pw::Vec2;

namespace {

using Pairs = std::vector<std::pair<Entity, Entity>>;

struct ReferenceShape {
    Entity entity;
    Collider collider;
    Vec2 centre;
};

/// How far apart two shapes are; negative if they overlap.
double gap(const ReferenceShape& a, const ReferenceShape& b) {
    const double x = std::abs(double{a.centre.x} - b.centre.x);
    const double y = std::abs(double{a.centre.y} - b.centre.y);
    const Vec2 first = a.collider.size / 2;
    const Vec2 second = b.collider.size / 2;
    if (a.collider.round && b.collider.round) {
        return std::sqrt(x * x + y * y) - first.x - second.x;
    }
    if (a.collider.round) {
        return std::hypot(std::max(x - second.x, 0.0), std::max(y - second.y, 0.0)) - first.x;
    }
    return b.collider.round ? gap(b, a) : std::max(x - first.x - second.x, y - first.y - second.y);
}

std::vector<ReferenceShape> collect_shapes(const pw::World& world) {
    std::vector<ReferenceShape> all;
    world.each([&](Entity entity, const Position& at, const Collider& main, const pw::MoreColliders* more) {
        std::vector<Collider> colliders = more != nullptr ? more->list : std::vector<Collider>{};
        colliders.push_back(main);
        const pw::Wraps wraps = world.has<pw::Wraps>(entity) ? world.get<pw::Wraps>(entity) : pw::Wraps{false, false};
        for (const Collider& collider : colliders) {
            for (int copy = 0; copy < 9; ++copy) {
                const int row = copy / 3 - 1;
                const Vec2 shifted = at + Vec2{static_cast<float>(copy % 3 - 1) * 800, static_cast<float>(row) * 600};
                const pw::Rect box = collider.bounds(shifted);
                if ((wraps.x ? box.right() > 0 && box.x < 800 : copy % 3 == 1) &&
                    (wraps.y ? box.bottom() > 0 && box.y < 600 : row == 0)) {
                    all.push_back({entity, collider, shifted + collider.offset});
                }
            }
        }
    });
    return all;
}

Pairs brute_force(const std::vector<ReferenceShape>& all) {
    std::set<std::pair<Entity, Entity>> pairs;
    for (const ReferenceShape& a : all) {
        for (const ReferenceShape& b : all) {
            if (a.entity.slot < b.entity.slot && (a.collider.hits & b.collider.layers) != 0 &&
                (b.collider.hits & a.collider.layers) != 0 && gap(a, b) < 0) {
                pairs.emplace(a.entity, b.entity);
            }
        }
    }
    return {pairs.begin(), pairs.end()};
}

Pairs pairs_of(std::span<const pw::Collided> contacts) {
    Pairs pairs;
    for (const pw::Collided& contact : contacts) {
        pairs.emplace_back(contact.a, contact.b);
    }
    return pairs;
}

/// Whole numbers make exact touches common, and leave no case to rounding.
struct CaseGenerator {
    pw::Random random;

    float number(int low, int high) { return static_cast<float>(random.integer(low, high)); }
    Vec2 vector(int low, int high) { return {number(low, high), number(low, high)}; }
    Collider collider(bool mixed) {
        Collider made = random.chance(0.5F) ? Collider::circle(number(1, 20)) : Collider::box(vector(1, 40));
        if (mixed && random.chance(0.3F)) {
            made.size.*(random.chance(0.5F) ? &Vec2::x : &Vec2::y) = number(1, 590);
        }
        return made;
    }
};

/// By seed: spread out, of very mixed sizes, all in one corner, or in two crowds far apart.
void populate_world(pw::World& world, CaseGenerator& generator, int seed) {
    const int count = generator.random.integer(0, 120);
    for (int i = 0; i < count; ++i) {
        const bool far = seed % 4 == 3 && i % 2 == 0;
        const Vec2 at = far             ? generator.vector(-1'000'100, -1'000'000)
                        : seed % 4 >= 2 ? generator.vector(0, 90)
                                        : generator.vector(0, 799);
        Collider collider = generator.collider(seed % 4 == 1);
        collider.layers = generator.random.integer(1, 3);
        collider.hits = generator.random.integer(0, 7);
        const Entity entity = world.spawn(Position{at}, collider, pw::Velocity{generator.vector(-30, 30)});
        if (!far && generator.random.chance(0.5F)) {
            world.add(entity, pw::Wraps{.x = i % 4 != 1, .y = i % 4 != 2});
        }
        if (generator.random.chance(0.2F)) {
            const Vec2 offset = generator.vector(-30, 30);
            world.add(entity, pw::MoreColliders{generator.collider(false).moved(offset)});
        }
    }
}

std::vector<Entity> overlapping(const std::vector<ReferenceShape>& all, const ReferenceShape& probe,
                                pw::Layers layers) {
    std::set<Entity> found;
    for (const ReferenceShape& other : all) {
        if ((other.collider.layers & layers) != 0 && gap(probe, other) < 0) {
            found.insert(other.entity);
        }
    }
    return {found.begin(), found.end()};
}

/// The least gap while `mover` makes a move, by ternary search: the gap between convex shapes has one valley.
double find_min_gap(const ReferenceShape& mover, Vec2 move, const ReferenceShape& other) {
    const auto gap_at = [&](float time) { return gap({{}, mover.collider, mover.centre + move * time}, other); };
    float low = 0;
    float high = 1;
    for (int i = 0; i < 30; ++i) {
        const float third = (high - low) / 3;
        if (gap_at(low + third) < gap_at(high - third)) {
            high -= third;
        } else {
            low += third;
        }
    }
    return gap_at(low);
}

}  // namespace

BOOST_AUTO_TEST_CASE(pairs_and_their_order_agree_with_brute_force_with_wrapping) {
    std::size_t total = 0;
    for (int seed = 0; seed < 120; ++seed) {
        WorldFixture fixture{pw::motion, pw::collision};
        CaseGenerator generator{{static_cast<std::uint64_t>(seed)}};
        populate_world(fixture.world, generator, seed);
        for (int tick = 0; tick < 2; ++tick) {
            fixture.step();
            const Pairs expected = brute_force(collect_shapes(fixture.world));
            BOOST_REQUIRE_MESSAGE(pairs_of(fixture.events<pw::Collided>()) == expected, "seed " << seed);
            BOOST_REQUIRE_MESSAGE(pairs_of(pw::overlaps(fixture.world)) == expected, "seed " << seed);
            total += expected.size();
        }
    }
    BOOST_TEST(total > 10'000U);
}

BOOST_AUTO_TEST_CASE(queries_agree_with_brute_force_with_and_without_an_index) {
    for (int seed = 0; seed < 40; ++seed) {
        WorldFixture fixture{pw::motion};
        CaseGenerator generator{{static_cast<std::uint64_t>(seed)}};
        populate_world(fixture.world, generator, seed);
        fixture.step();
        const std::vector<ReferenceShape> all = collect_shapes(fixture.world);
        const pw::ColliderIndex index{fixture.world.snapshot()};
        for (int i = 0; i < 20; ++i) {
            BOOST_TEST_CONTEXT("seed " << seed << ", query " << i) {
                const Vec2 at = generator.vector(-20, i % 2 == 0 ? 120 : 820) + Vec2{0.25F, 0.25F};
                const Collider area = Collider::box(generator.vector(1, 300));
                const auto in = overlapping(all, {{}, area, at}, 1);
                BOOST_TEST((pw::entities_in(fixture.world, area.bounds(at), 1) == in &&
                            index.entities_in(area.bounds(at), 1) == in));
                const auto near = overlapping(all, {{}, Collider::circle(50), at}, 2);
                BOOST_TEST(
                    (pw::entities_near(fixture.world, at, 50, 2) == near && index.entities_near(at, 50, 2) == near));
                const auto under = overlapping(all, {{}, {}, at}, 3);
                BOOST_TEST((pw::entities_at(fixture.world, at) == under && index.entities_at(at) == under));

                const pw::Ray ray{at, generator.vector(0, 800)};
                const auto hit = index.cast_ray(ray);
                BOOST_TEST((pw::cast_ray(fixture.world, ray).value_or(pw::RayHit{}).entity ==
                            hit.value_or(pw::RayHit{}).entity));
                const Vec2 clear = (hit ? hit->point : ray.to) - at;
                const auto blocks = [&](const ReferenceShape& other) {
                    return find_min_gap({{}, {}, at}, clear, other) < -0.01;
                };
                BOOST_TEST((!under.empty() || std::ranges::none_of(all, blocks)));
                if (hit) {
                    const auto there = overlapping(all, {{}, Collider::circle(0.01F), hit->point}, 3);
                    BOOST_TEST(std::ranges::count(there, hit->entity) == 1);
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(swept_pair_collides_exactly_when_its_paths_meet_even_across_a_wrap) {
    int hits = 0;
    CaseGenerator generator{{7}};
    WorldFixture fixture{pw::motion, pw::collision};
    for (int round = 0; round < 2000; ++round) {
        std::array<ReferenceShape, 2> shapes{};
        std::array<Vec2, 2> moves{};
        for (std::size_t i = 0; i < 2; ++i) {
            shapes[i] = {{}, generator.collider(false), generator.vector(-60, 60)};
            moves[i] = generator.vector(-90, 90);
            shapes[i].entity =
                fixture.world.spawn(Position{pw::wrapped(shapes[i].centre, fixture.world.field())}, shapes[i].collider,
                                    pw::Velocity{moves[i]}, pw::Swept{}, pw::Wraps{});
        }
        fixture.step();
        if (const double least = find_min_gap(shapes[0], moves[0] - moves[1], shapes[1]); std::abs(least) > 0.01) {
            BOOST_REQUIRE_MESSAGE(fixture.events<pw::Collided>().size() == (least < 0 ? 1U : 0U), "round " << round);
            hits += least < 0 ? 1 : 0;
        }
        fixture.world.destroy(shapes[0].entity);
        fixture.world.destroy(shapes[1].entity);
    }
    BOOST_TEST(hits > 200);
}

BOOST_AUTO_TEST_CASE(no_mover_at_any_speed_escapes_a_room_or_ends_inside_a_solid) {
    for (int seed = 0; seed < 12; ++seed) {
        WorldFixture fixture{pw::motion, pw::collision};
        pw::World& world = fixture.world;
        CaseGenerator generator{{static_cast<std::uint64_t>(seed)}};
        const Vec2 corner = seed % 3 == 0 ? Vec2{30'000, 30'000} : Vec2{};
        for (const pw::Rect wall : {pw::Rect{0, 0, 400, 2}, {0, 398, 400, 2}, {0, 0, 2, 400}, {398, 0, 2, 400}}) {
            world.spawn(Position{corner + wall.centre()}, Collider::box(wall.size()), pw::Solid{});
        }
        for (int i = 0; i < 10; ++i) {
            const Vec2 at = corner + generator.vector(100, 380);
            world.spawn(Position{at}, generator.collider(false), pw::Solid{});
            const Collider collider = generator.collider(false).on(2).against(1);
            const Vec2 velocity = generator.vector(-200, 200);
            world.spawn(Position{corner + Vec2{40, 40}}, collider, pw::Velocity{velocity}, pw::Acceleration{0.1F, 0.3F},
                        pw::Blockable{generator.number(0, 2) / 2});
        }
        for (int tick = 0; tick < 150; ++tick) {
            fixture.step();
            world.each([&](const Position& at, const Collider& collider, const pw::Blockable&) {
                BOOST_REQUIRE_MESSAGE((pw::Rect{0, 0, 400, 400}.contains(at - corner)), "seed " << seed);
                double least = 0;
                world.each([&](const Position& place, const Collider& solid, const pw::Solid&) {
                    least = std::min(least, gap({{}, collider, at}, {{}, solid, place}));
                });
                BOOST_REQUIRE_MESSAGE(least > -0.05, "seed " << seed << ", tick " << tick << ": " << least);
            });
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
