#include <cmath>
#include <pinwheel/core/trigonometry.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(interpolation_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(position_is_interpolated_linearly_along_the_shorter_path_across_a_wrap) {
    world.resource<pw::Field>() = {800, 4};
    const pw::Entity ship = world.spawn(pw::Position{795, 2}, pw::Wraps{});
    std::vector<float> observed;
    view = [&](const pw::Paint& paint) { observed.push_back(paint.position(ship).x); };
    step();
    constexpr float ticks_per_frame = 60.F / 144;
    float tick_accumulator = 1;
    for (int frame = 0; frame < 12; ++frame, tick_accumulator += ticks_per_frame) {
        if (tick_accumulator >= 1) {
            tick_accumulator -= 1;
            float& x = world.get<pw::Position>(ship).x;
            x = std::fmod(x + 2, 800.F);
            step();
        }
        renderer.frame(tick_accumulator);
        BOOST_TEST(std::abs(std::remainder(observed.back() - (795 + 2 * ticks_per_frame * to_float(frame)), 800.F)) <
                   0.001F);
    }
}

BOOST_AUTO_TEST_CASE(teleport_respawn_and_restore_are_not_interpolated) {
    const pw::Entity first = spawn_square({10, 10}, red);
    step();
    world.get<pw::Position>(first).x = 30;
    step();
    CHECK_BOX(renderer.frame(0.5F), red, 16, 6, 8, 8);
    pw::teleport(world, first, {70, 50});
    step();
    CHECK_BOX(renderer.frame(0.5F), red, 66, 46, 8, 8);
    world.destroy(first);
    const pw::Entity second = spawn_square({10, 10}, red);
    step();
    CHECK_BOX(renderer.frame(0.5F), red, 6, 6, 8, 8);
    world.get<pw::Position>(second).x = 50;
    bus.post(pw::Restored{world.snapshot()});
    CHECK_BOX(renderer.frame(0.5F), red, 46, 6, 8, 8);
}

BOOST_AUTO_TEST_CASE(heading_is_interpolated_along_the_shorter_arc) {
    const pw::Entity ship = world.spawn(pw::Position{}, pw::Heading{2 * pw::pi - 0.1F});
    step();
    world.get<pw::Heading>(ship).angle = 0.3F;
    step();
    float observed = 0;
    view = [&](const pw::Paint& paint) { observed = paint.heading(ship); };
    renderer.frame(0.5F);
    BOOST_TEST(std::abs(observed - 0.1F) < 0.001F);
}

BOOST_AUTO_TEST_SUITE_END()
