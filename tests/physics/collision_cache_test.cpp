// The reference reads the components directly, and measures distances by a different method from the library's.

#include <algorithm>
#include <pinwheel/state/save.hpp>
#include <set>
#include "physics/collision_fixture.hpp"

BOOST_AUTO_TEST_SUITE(collision_cache_test)

using pw::Collider;
using pw::ConvexCollider;
using pw::Entity;
using pw::Position;
using pw::Vec2;

namespace {

/// Results within this distance of touching depend on rounding, so either answer is accepted.
constexpr double tolerance = 0.01;

struct ReferenceShape {
    Entity entity;
    std::vector<Vec2> vertices;
    float radius = 0;
    pw::Layers layers = pw::all_layers;
    pw::Layers hits = pw::all_layers;
};

/// Returns the signed distance: the largest gap on any axis through two vertices or perpendicular to an edge.
double compute_distance(const ReferenceShape& a, const ReferenceShape& b) {
    double distance = -1e9;
    const auto test_axis = [&](Vec2 axis) {
        const double axis_length = std::hypot(double{axis.x}, double{axis.y});
        double gap = 1e9;
        double opposite_gap = 1e9;
        for (const Vec2& from : a.vertices) {
            for (const Vec2& to : b.vertices) {
                const double projection =
                    ((double{to.x} - from.x) * axis.x + (double{to.y} - from.y) * axis.y) / axis_length;
                gap = std::min(gap, projection);
                opposite_gap = std::min(opposite_gap, -projection);
            }
        }
        distance = axis_length > 0 ? std::max({distance, gap, opposite_gap}) : distance;
    };
    if (const double rough = pw::length(a.vertices[0] - b.vertices[0]) - 300; rough > 0) {
        return rough;
    }
    for (const ReferenceShape* shape : {&a, &b}) {
        for (std::size_t index = 0; index < shape->vertices.size(); ++index) {
            const Vec2 edge = shape->vertices[(index + 1) % shape->vertices.size()] - shape->vertices[index];
            test_axis({edge.y, -edge.x});
        }
    }
    for (const Vec2 from : a.vertices) {
        for (const Vec2 to : b.vertices) {
            test_axis(to - from);
        }
    }
    return distance - a.radius - b.radius;
}

ReferenceShape place_shape(Entity entity, const ConvexCollider& shape, Vec2 position, float angle) {
    ReferenceShape placed{entity, {}, shape.radius, shape.layers, shape.hits};
    for (const Vec2 vertex : shape.vertices) {
        placed.vertices.push_back(position + pw::rotated(vertex, angle));
    }
    return placed;
}

std::vector<ReferenceShape> collect_shapes(const pw::World& world) {
    std::vector<ReferenceShape> shapes;
    world.each([&](Entity entity, const Position& position, const pw::Heading* heading, const Collider* collider,
                   const ConvexCollider* convex, const pw::ChainCollider* chain) {
        const float angle = heading != nullptr ? heading->angle : 0;
        if (collider != nullptr) {
            const ConvexCollider shape = collider->round
                                             ? ConvexCollider::circle(collider->size.x / 2, collider->offset)
                                             : ConvexCollider::box(collider->size, collider->offset);
            shapes.push_back(place_shape(entity, shape.on(collider->layers).against(collider->hits), position,
                                         world.has<pw::RotatesCollider>(entity) ? angle : 0));
        }
        if (convex != nullptr) {
            shapes.push_back(place_shape(entity, *convex, position, angle));
        }
        for (std::size_t index = 1; chain != nullptr && index < chain->points.size(); ++index) {
            shapes.push_back(place_shape(entity, {{chain->points[index - 1], chain->points[index]}}, position, angle));
        }
    });
    return shapes;
}

/// The results that a query must give, and those that it may.
template <class T>
struct Expectation {
    void add(const T& result, double distance) {
        if (distance < tolerance) {
            allowed.insert(result);
        }
        if (distance < -tolerance) {
            required.insert(result);
        }
    }
    [[nodiscard]] bool matches(const std::vector<T>& actual) const {
        return std::ranges::is_sorted(actual) && std::ranges::includes(actual, required) &&
               std::ranges::includes(allowed, actual);
    }

    std::set<T> required;
    std::set<T> allowed;
};

/// Makes random changes to a world, and compares queries with the reference.
class CacheCheckRun : public CollisionFixture {
public:
    explicit CacheCheckRun(std::uint64_t seed) : random_{seed} {
        // Entities with no collider spread the others over several pages.
        for (int index = 0; index < 2400; ++index) {
            const Entity entity = world.spawn(Position{});
            if (index % 40 == 0 || index > 2380) {
                entities_.push_back(entity);
                world.add(entity, Position{draw_point()});
                change_shape(entity);
            }
        }
        snapshots_.push_back(world.snapshot());
    }

    void change_world() {
        Entity& entity =
            entities_[static_cast<std::size_t>(random_.integer(0, static_cast<int>(entities_.size()) - 1))];
        if (!world.alive(entity)) {
            entity = world.spawn(Position{draw_point()});
        }
        switch (random_.integer(0, 11)) {
            case 0:
                return change_shape(entity);
            case 1:
                world.destroy(entity);
                entity = world.spawn(Position{draw_point()}, Collider::circle(20));
                return;
            case 2:
                return random_.chance(0.5F) ? world.destroy(entity) : world.remove<Position>(entity);
            case 3:
                return void(world.add(entity, pw::Heading{random_.real(-4, 4)}));
            case 4:
                return void(world.add(entity, pw::Velocity{draw_point() / 20 - Vec2{20, 15}}));
            case 5:
                return snapshots_.push_back(world.snapshot());
            case 6:
                return world.restore(random_.pick(snapshots_));
            case 7:
                return world.restore(
                    pw::decode_save(pw::encode_save(random_.pick(snapshots_)), snapshots_[0].storage().game));
            case 8:
                // A reference that is held across queries may be written between them.
                return world.each([&](Position& position, const Collider&) {
                    if (random_.chance(0.05F)) {
                        position = draw_point();
                        check_area(position);
                    }
                });
            default:
                world.add(entity, Position{draw_point()});
        }
    }

    void check_queries() {
        const Vec2 point = draw_point();
        check_area(point);
        const ConvexCollider probe = draw_convex_shape();
        const std::vector<ReferenceShape> shapes = collect_shapes(world);
        BOOST_REQUIRE(expect(shapes, place_shape({}, probe, point, 0)).matches(pw::find_entities(world, probe, point)));
        BOOST_REQUIRE(expect(shapes, {{}, {point}}).matches(pw::entities_at(world, point)));
        BOOST_REQUIRE(expect(shapes, {{}, {point}, 40}).matches(pw::ColliderIndex{world}.entities_near(point, 40)));

        // The cast ends on the surface that it hit, and has not overlapped anything two-sided on the way.
        const Vec2 translation = (draw_point() - point) / 2;
        const auto hit = pw::cast_shape(world, probe, {point, point + translation});
        const Vec2 travelled = hit ? pw::normalized(translation) * hit->distance : translation;
        BOOST_REQUIRE(!hit ||
                      expect(shapes, place_shape({}, probe, point + travelled, 0)).allowed.contains(hit->entity));
        for (int sample = 0; sample <= 4 && travelled != Vec2{}; ++sample) {
            for (const Entity entity :
                 expect(shapes, place_shape({}, probe, point + travelled * (static_cast<float>(sample) / 4), 0))
                     .required) {
                BOOST_REQUIRE(world.has<pw::ChainCollider>(entity));
            }
        }
    }

    /// Returns the number of pairs.
    std::size_t check_pairs(std::span<const pw::Collided> contacts) const {
        const std::vector<ReferenceShape> shapes = collect_shapes(world);
        Expectation<std::pair<Entity, Entity>> expectation;
        for (const ReferenceShape& a : shapes) {
            for (const ReferenceShape& b : shapes) {
                if (a.entity < b.entity && (a.hits & b.layers) != 0 && (b.hits & a.layers) != 0) {
                    expectation.add({a.entity, b.entity}, compute_distance(a, b));
                }
            }
        }
        std::vector<std::pair<Entity, Entity>> pairs;
        for (const pw::Collided& contact : contacts) {
            pairs.emplace_back(contact.a, contact.b);
        }
        BOOST_REQUIRE(expectation.matches(pairs));
        return pairs.size();
    }

private:
    static Expectation<Entity> expect(const std::vector<ReferenceShape>& shapes, const ReferenceShape& probe) {
        Expectation<Entity> expectation;
        for (const ReferenceShape& shape : shapes) {
            if ((shape.layers & probe.hits) != 0) {
                expectation.add(shape.entity, compute_distance(probe, shape));
            }
        }
        return expectation;
    }

    void check_area(Vec2 centre) {
        const ReferenceShape area = place_shape({}, ConvexCollider::box({120, 90}).against(1), centre, 0);
        BOOST_REQUIRE(expect(collect_shapes(world), area)
                          .matches(pw::entities_in(world, pw::Rect::around(centre, {120, 90}), 1)));
    }

    Vec2 draw_point() { return {random_.real(0, 800), random_.real(0, 600)}; }

    ConvexCollider draw_convex_shape() {
        const int vertex_count = random_.integer(1, pw::max_polygon_vertices);
        const float size = random_.real(5, 50);
        const float turn = (random_.chance(0.5F) ? 2 : -2) * pw::pi / static_cast<float>(vertex_count);
        ConvexCollider shape{.radius = vertex_count < 3 || random_.chance(0.3F) ? random_.real(1, 15) : 0};
        for (int index = 0; index < vertex_count; ++index) {
            shape.vertices.push_back(pw::direction(turn * (static_cast<float>(index) + random_.real(0, 0.5F))) * size);
        }
        return shape;
    }

    void change_shape(Entity entity) {
        const auto layers = static_cast<pw::Layers>(random_.integer(1, 3));
        const auto hits = static_cast<pw::Layers>(random_.integer(1, 3));
        switch (random_.integer(0, 5)) {
            case 0:
                world.add(entity, draw_convex_shape().on(layers).against(hits));
                break;
            case 1:
                world.add(entity, pw::ChainCollider{.points = {{-50, 0}, {0, random_.real(-30, 30)}, {50, 0}}});
                break;
            case 2:
                world.remove<Collider>(entity);
                world.remove<ConvexCollider>(entity);
                world.add(entity, pw::RotatesCollider{});
                break;
            default:
                world.add(entity, Collider{draw_point() / 8 + Vec2{1, 1}, random_.chance(0.4F), draw_point() / 40,
                                           layers, hits});
        }
    }

    pw::Random random_;
    std::vector<Entity> entities_;
    std::vector<pw::Snapshot> snapshots_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(queries_and_pairs_agree_with_brute_force_under_random_changes_restores_and_loads) {
    std::size_t pair_count = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CacheCheckRun run{seed};
        for (int round = 0; round < 120; ++round) {
            BOOST_TEST_CONTEXT("seed " << seed << ", round " << round) {
                // Half of the changes are made in a write scope, as a rule's are.
                if (round % 2 == 0) {
                    run.change_world();
                } else {
                    run.world.get_store().run_in_write_scope([&] { run.change_world(); });
                }
                if (round % 3 == 0) {
                    run.check_queries();
                }
                if (round % 7 == 0) {
                    run.step(2);
                    run.step();
                    pair_count += run.check_pairs(run.events<pw::Collided>());
                }
                if (round % 11 == 0) {
                    run.check_pairs(pw::overlaps(run.world));
                }
            }
        }
    }
    BOOST_TEST(pair_count > 1000U);
}

BOOST_FIXTURE_TEST_CASE(reference_that_is_held_across_a_tick_is_still_tracked, CollisionFixture) {
    Position& position = world.add(world.spawn(Collider::box({8, 8}), pw::Velocity{}), Position{100, 100});
    for (const float x : {200.0F, 300.0F}) {
        step();
        position.x = x;
        BOOST_TEST(pw::entities_at(world, {x, 100}).size() == 1U);
    }
}

BOOST_FIXTURE_TEST_CASE(entity_that_replaces_an_equal_one_is_found_by_its_own_id, CollisionFixture) {
    const Entity first = world.spawn(Position{100, 100}, Collider::box({8, 8}));
    const pw::Snapshot before = world.snapshot();
    BOOST_TEST((pw::entities_at(world, {100, 100}) == std::vector{first}));
    world.destroy(first);
    const Entity second = world.spawn(Position{100, 100}, Collider::box({8, 8}));
    BOOST_TEST((pw::entities_at(world, {100, 100}) == std::vector{second}));
    world.restore(before);
    BOOST_TEST((pw::entities_at(world, {100, 100}) == std::vector{first}));
}

BOOST_FIXTURE_TEST_CASE(wrapped_copies_follow_a_change_of_the_field, CollisionFixture) {
    world.spawn(Position{0, 100}, Collider::box({8, 8}), pw::Wraps{});
    BOOST_TEST(pw::entities_at(world, {798, 100}).size() == 1U);
    world.resource<pw::Field>().width = 400;
    BOOST_TEST(pw::entities_at(world, {798, 100}).empty());
    BOOST_TEST(pw::entities_at(world, {398, 100}).size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(parallel_loop_may_query_an_index_but_not_the_world, CollisionFixture) {
    for (int index = 0; index < 200; ++index) {
        world.spawn(Position{static_cast<float>(index) * 10, 0}, Collider::box({8, 8}), pw::Heading{});
    }
    const pw::ColliderIndex index{world};
    world.each_parallel([&](const Position& position, pw::Heading& heading) {
        heading.angle = static_cast<float>(index.entities_at(position).size());
    });
    world.each([](const pw::Heading& heading) { BOOST_REQUIRE(heading.angle == 1); });
    const auto query_world = [&](const Position& position) { pw::entities_at(world, position); };
    BOOST_TEST(contains(error_of([&] { world.each_parallel(query_world); }), "each_parallel"));
}

BOOST_AUTO_TEST_SUITE_END()
