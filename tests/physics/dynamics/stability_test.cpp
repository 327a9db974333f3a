#include "physics_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(stability_test, PhysicsFixture)

namespace {

constexpr int minute = 3600;
#if PINWHEEL_IS_OPTIMISED
constexpr int pyramid_row_count = 100;
#else
constexpr int pyramid_row_count = 16;
#endif

}  // namespace

BOOST_AUTO_TEST_CASE(a_pyramid_stands_for_a_minute_and_falls_asleep) {
    spawn_floor();
    std::vector<std::pair<pw::Entity, pw::Vec2>> boxes;
    for (int row = 0; row < pyramid_row_count; ++row) {
        for (int column = 0; column < pyramid_row_count - row; ++column) {
            const pw::Vec2 start{8.0F * (2 * column + row - pyramid_row_count), -8 - 16.0F * row};
            boxes.emplace_back(spawn_box(start), start);
        }
    }
    step(minute);
    BOOST_TEST(world.count<pw::Asleep>() == boxes.size());
    pw::Vec2 worst_shift;
    for (const auto& [box, start] : boxes) {
        const pw::Vec2 shift = get_position(box) - start;
        worst_shift = {std::max(worst_shift.x, std::abs(shift.x)), std::max(worst_shift.y, std::abs(shift.y))};
    }
    BOOST_TEST_MESSAGE("worst shift " << worst_shift);
    BOOST_TEST(worst_shift.x < 8);
    BOOST_TEST(worst_shift.y < 0.02F * 16 * pyramid_row_count);
}

BOOST_AUTO_TEST_CASE(a_misaligned_column_of_20_stands_for_a_minute_and_falls_asleep) {
    spawn_floor();
    pw::Random random{3};
    pw::Entity top;
    for (int row = 0; row < 20; ++row) {
        top = spawn_box({random.real(-1, 1), -8 - 16.5F * row});
    }
    step(minute);
    BOOST_TEST(world.count<pw::Asleep>() == 20U);
    BOOST_TEST(is_near(get_position(top), {0, -8 - 16 * 19}, 3));
}

BOOST_AUTO_TEST_CASE(a_column_of_20_stands_with_sleep_off) {
    world.resource<pw::PhysicsSettings>().sleep_speed = 0;
    spawn_floor();
    pw::Entity top;
    for (int row = 0; row < 20; ++row) {
        top = spawn_box({0.5F * (row % 2), -8 - 16.0F * row});
    }
    step(minute / 3);
    BOOST_TEST(world.count<pw::Asleep>() == 0U);
    BOOST_TEST(is_near(get_position(top), {0.5F, -8 - 16 * 19}, 1));
}

BOOST_AUTO_TEST_CASE(a_box_carries_one_of_100_times_its_mass) {
    spawn_floor();
    const pw::Entity light = spawn_box({0, -8});
    const pw::Entity heavy = spawn_box({2, -26}, {.density = 100});
    step(600);
    BOOST_TEST(is_near(get_position(light), {0, -8}, 0.5F));
    BOOST_TEST(is_near(get_position(heavy), {2, -24}, 1));
    BOOST_TEST(is_asleep(heavy));
}

BOOST_AUTO_TEST_CASE(a_swinging_chain_of_50_links_holds_a_weight) {
    std::vector<pw::Entity> links;
    for (int index = 0; index < 50; ++index) {
        const pw::Entity previous = links.empty() ? pw::Entity{} : links.back();
        links.push_back(spawn_box({16.0F * index + 8, 0}, {.density = index == 49 ? 20.0F : 1.0F}, {16, 4}));
        pw::spawn_joint(world, pw::RevoluteJoint{.a = previous, .b = links.back()}, {16.0F * index, 0});
    }
    float worst_gap = 0;
    for (int tick = 0; tick < 600; ++tick) {
        step();
        pw::Vec2 previous_end;
        for (const pw::Entity link : links) {
            const pw::Vec2 half = pw::direction(get_angle(link)) * 8;
            worst_gap = std::max(worst_gap, pw::length(get_position(link) - half - previous_end));
            previous_end = get_position(link) + half;
        }
    }
    BOOST_TEST(worst_gap < 1);
}

BOOST_AUTO_TEST_CASE(a_plank_carries_more_contacts_than_there_are_colours) {
    spawn_floor();
    const pw::Entity plank = spawn_box({0, -8}, {}, {1000, 16});
    pw::Entity box;
    for (int index = 0; index < 50; ++index) {
        box = spawn_box({20.0F * index - 490, -24});
    }
    step(120);
    BOOST_TEST(is_near(get_position(box), {490, -24}, 0.2F));
    BOOST_TEST(is_asleep(plank));
}

BOOST_AUTO_TEST_SUITE_END()
