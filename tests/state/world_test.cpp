#include <limits>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/changes.hpp>
#include <pinwheel/state/world.hpp>
#include <set>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(world_test)

namespace {

struct Health {
    int points = 3;
};
PINWHEEL_DESCRIBE(Health, points)

struct Stunned {};
PINWHEEL_DESCRIBE(Stunned)

template <std::size_t size>
using Floats = std::array<float, size>;
struct Three {
    Floats<3> values{};
};
PINWHEEL_DESCRIBE(Three, values)
struct Five {
    Floats<5> values{};
};
PINWHEEL_DESCRIBE(Five, values)

std::string ids(const pw::EntityRange& entities) {
    std::string text;
    for (const pw::Entity entity : entities) {
        text += to_string(entity) + " ";
    }
    return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_skips_the_destroyed_and_the_new_and_no_other) {
    for (const int size : {5, 64, 1500}) {
        pw::World world;
        for (int i = 0; i < size; ++i) {
            world.spawn(Health{i});
        }
        std::vector<int> visited;
        world.each([&](pw::Entity entity, Health& health) {
            visited.push_back(health.points);
            if (health.points == 1) {
                world.destroy(entity);
                world.destroy({3, 0});
                BOOST_TEST(&world.get<Health>(world.spawn(Health{-1})) != &health);
                world.spawn(Health{-1});
            }
        });
        BOOST_TEST(visited.size() == size - 1);
        BOOST_TEST(visited[3] == 4);
        BOOST_TEST(visited.back() == size - 1);
        BOOST_TEST(to_string(world.spawn()) == "1:1");
    }
}

BOOST_AUTO_TEST_CASE(each_takes_optional_and_excluded_components) {
    pw::World world;
    world.spawn(Health{1});
    const pw::Entity second = world.spawn(Health{2});
    const pw::Entity third = world.spawn(Health{3});
    world.spawn(Health{4}, Stunned{});
    std::string seen;
    world.each([&](const Health& health, const pw::Position* at, pw::Without<Stunned>) {
        seen += std::to_string(health.points) + (at != nullptr ? "+" : "-");
        world.add(second, pw::Position{});
        world.add(third, Stunned{});
    });
    BOOST_TEST(seen == "1-2+");
}

BOOST_AUTO_TEST_CASE(destroy_all_spares_the_entities_without_the_component) {
    pw::World world;
    world.spawn(Health{}, Stunned{});
    const pw::Entity spared = world.spawn(Health{});
    world.spawn(Stunned{});
    world.destroy_all<Stunned>();
    BOOST_TEST(world.count() == 1);
    BOOST_TEST(world.alive(spared));
}

BOOST_AUTO_TEST_CASE(misuse_is_an_error_that_names_the_type) {
    pw::World world;
    const pw::Entity entity = world.spawn(Stunned{});
    BOOST_TEST(contains(error_of([&] { world.get<Health>(entity); }), "entity 0:0 has no Health"));
    BOOST_TEST(contains(error_of([&] { return world.single<Health>(); }), "there are 0"));
    BOOST_TEST(contains(error_of([&] { world.each([&](pw::Entity) { world.snapshot(); }); }), "inside each"));
    BOOST_TEST((world.single<Stunned>() == entity));
    world.destroy(entity);
    BOOST_TEST(contains(error_of([&] { world.add(entity, Health{}); }), "not alive"));
    BOOST_TEST(!world.alive({0, 1}));
    BOOST_TEST(!world.alive({}));
}

BOOST_AUTO_TEST_CASE(writing_an_equal_value_is_no_change) {
    pw::World world;
    const pw::Entity hurt = world.spawn(Health{});
    const pw::Entity spared = world.spawn(Health{});
    const pw::Snapshot before = world.snapshot();
    world.get<Health>(hurt).points -= 1;
    world.get<Health>(spared).points = 3;
    world.destroy(world.spawn(Health{}));
    const pw::Changes diff = pw::changes<Health>(before, world.snapshot());
    BOOST_TEST(ids(diff.changed) == "0:0 ");
    BOOST_TEST(diff.added.empty());
    BOOST_TEST(diff.removed.empty());
    BOOST_TEST(ids(pw::changes<Health>({}, before).added) == "0:0 1:0 ");
}

using Wide = std::tuple<Three, Five>;
BOOST_AUTO_TEST_CASE_TEMPLATE(changes_finds_each_field_in_a_full_page_and_takes_all_nans_as_one, T, Wide) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    pw::World world;
    for (int i = 0; i < 2048; ++i) {
        world.spawn(T{});
    }
    world.get<T>({2000, 0}).values[0] = nan;
    const pw::Snapshot before = world.snapshot();
    world.get<T>({2000, 0}).values[0] = -nan;
    for (const std::uint32_t slot : {0, 31, 32, 63, 64, 1023, 1024}) {
        world.get<T>({slot, 0}).values[slot % T{}.values.size()] = -0.0F;
    }
    const pw::Changes diff = pw::changes<T>(before, world.snapshot());
    BOOST_TEST(ids(diff.changed) == "0:0 31:0 32:0 63:0 64:0 1023:0 1024:0 ");
    BOOST_TEST(diff.changed.size() == 7);
}

BOOST_AUTO_TEST_CASE(removed_entity_keeps_its_last_position_even_if_its_slot_is_taken) {
    pw::World world;
    const pw::Entity entity = world.spawn(pw::Position{4, 5});
    const pw::Snapshot before = world.snapshot();
    world.destroy(entity);
    world.spawn(pw::Position{4, 5});
    const pw::Changes diff = pw::changes<pw::Position>(before, world.snapshot());
    BOOST_TEST(ids(diff.removed) == "0:0 ");
    BOOST_TEST(ids(diff.added) == "0:1 ");
    BOOST_TEST(before.get<pw::Position>(entity).y == 5);
}

BOOST_AUTO_TEST_CASE(spawning_after_a_restore_gives_the_same_ids_and_hash) {
    pw::World world;
    world.destroy(world.spawn(Health{}));
    const pw::Snapshot before = world.snapshot();
    const auto fill = [&] {
        std::string made;
        for (int i = 0; i < 1100; ++i) {
            made += to_string(world.spawn(Health{i}));
        }
        return made + std::to_string(world.snapshot().hash());
    };
    const std::string first = fill();
    world.restore(before);
    BOOST_TEST(world.count() == 0);
    BOOST_TEST(fill() == first);
}

BOOST_AUTO_TEST_CASE(absent_resource_is_the_same_as_a_default_one) {
    pw::World world;
    const pw::Snapshot empty = world.snapshot();
    const Health& seen = world.resource<const Health>();
    world.resource<Health>().points = 4;
    BOOST_TEST(seen.points == 4);
    BOOST_TEST(pw::first_difference(empty, world.snapshot()).value_or("") == "resource Health.points: 3 against 4");
    world.resource<Health>().points = 3;
    world.scratch<std::set<int>>().insert(1);
    BOOST_TEST(world.snapshot().hash() == empty.hash());
    BOOST_TEST(world.scratch<std::set<int>>().size() == 1);
    BOOST_TEST(empty.resource<Health>().points == 3);
}

BOOST_AUTO_TEST_CASE(first_difference_names_the_entity_component_and_field) {
    pw::World world;
    const pw::Entity entity = world.spawn(Health{}, pw::Position{1, 2});
    const pw::Snapshot before = world.snapshot();
    BOOST_TEST(!pw::first_difference(before, world.snapshot()));
    world.get<pw::Position>(entity).y = 7;
    BOOST_TEST(pw::first_difference(before, world.snapshot()).value_or("") ==
               "entity 0:0, Position.y: 2.0 against 7.0");
}

BOOST_AUTO_TEST_CASE(snapshot_shares_the_pages_that_were_not_written) {
    pw::World world;
    for (int i = 0; i < 3000; ++i) {
        world.spawn(Health{i});
    }
    const pw::Snapshot before = world.snapshot();
    world.get<Health>({2999, 0}).points = 0;
    const pw::Snapshot after = world.snapshot();
    BOOST_TEST(&before.get<Health>({0, 0}) == &after.get<Health>({0, 0}));
    BOOST_TEST(&before.get<Health>({0, 0}) != &world.get<Health>({0, 0}));
    BOOST_TEST(before.get<Health>({2999, 0}).points == 2999);
}

BOOST_AUTO_TEST_CASE(each_parallel_gives_what_each_does_and_the_first_error) {
    pw::World world;
    for (int i = 0; i < 5000; ++i) {
        i % 7 == 0 ? world.spawn(Health{i}, Stunned{}) : world.spawn(Health{i});
    }
    const pw::Snapshot before = world.snapshot();
    const auto mix = [&before](pw::Entity entity, Health& health, pw::Without<Stunned>) {
        health.points += before.get<Health>({4999 - entity.slot, 0}).points * 3;
    };
    world.each(mix);
    const std::uint64_t expected = world.snapshot().hash();
    world.restore(before);
    world.each_parallel(mix);
    BOOST_TEST(world.snapshot().hash() == expected);
    const auto refuse = [](pw::Entity entity) {
        if (entity.slot >= 100) {
            throw pw::Error{to_string(entity)};
        }
    };
    BOOST_TEST(error_of([&] { world.each_parallel(refuse); }) == "100:0");
}

BOOST_AUTO_TEST_CASE(each_parallel_refuses_a_function_that_changes_the_world) {
    pw::World world;
    const pw::Entity first = world.spawn(Health{});
    for (int i = 0; i < 200; ++i) {
        world.spawn(Health{});
    }
    const std::uint64_t hash = world.snapshot().hash();
    const std::vector<std::function<void()>> changes{
        [&] { world.spawn(); },
        [&] { world.destroy(first); },
        [&] { world.add(first, Stunned{}); },
        [&] { world.remove<Health>(first); },
        [&] { world.get<Health>(first).points = 9; },
        [&] { world.random().integer(1, 6); },
        [&] { world.emit(Stunned{}); },
        [&] { world.scratch<int>() = 1; },
        [&] { world.each([](const Health&) {}); },
    };
    for (const auto& change : changes) {
        BOOST_TEST(contains(error_of([&] { world.each_parallel([&](Health&) { change(); }); }), "each_parallel"));
    }
    BOOST_TEST(world.snapshot().hash() == hash);
    world.each_parallel([&](Health& health) { health.points += world.resource<const Health>().points; });
    BOOST_TEST(world.snapshot().get<Health>(first).points == 6);
}

BOOST_AUTO_TEST_SUITE_END()
