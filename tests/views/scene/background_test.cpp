#include <pinwheel/views/background.hpp>
#include "support/drawing_fixture.hpp"

namespace {

using namespace pw::colors;

/// Defines "marker": a blue image of 32x16 pixels whose top left pixel is red.
struct BackgroundFixture : DrawingFixture {
    pw::Subscription image_subscription = bus.on<pw::Paint>([](const pw::Paint& paint) {
        pw::Pixels image{32, 16};
        std::ranges::fill(image.all(), blue);
        image.at(0, 0) = red;
        paint.scene.define_image("marker", image);
    });
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(background_test, BackgroundFixture)

BOOST_AUTO_TEST_CASE(repeats_behind_the_entities_with_no_gap_at_any_zoom_or_rotation) {
    const pw::Background background{bus, {.image = "marker", .parallax = {0.3F, 0.7F}}};
    const pw::Entity square = spawn_square({40, 40}, green);
    const pw::Pixels pixels = draw();
    CHECK_BOX(pixels, red, 0, 0, 65, 49);
    CHECK_BOX(pixels, green, 36, 36, 8, 8);
    world.destroy(square);
    pw::Random random{3};
    for (int round = 0; round < 20; ++round) {
        world.resource<pw::Camera>() = {.centre = random.point_in({-900, -900, 1800, 1800}),
                                        .zoom = random.real(0.3F, 3)};
        world.resource<pw::CameraRig>().rotation = round % 2 == 0 ? 0 : random.real(0, 6);
        BOOST_TEST(count_pixels(draw(), black) == 0);
    }
}

BOOST_AUTO_TEST_CASE(scrolls_with_the_camera_of_each_pane_and_appears_in_no_other) {
    const pw::Background background{
        bus, {.image = "marker", .parallax = {0.5F, 0}, .repeat_x = false, .repeat_y = false, .offset = {30, 10}}};
    const pw::Subscription subscription = bus.on<pw::Aim>([](const pw::Aim& aim) {
        aim.viewports = {{{0, 0, 40, 60}, {.centre = pw::Vec2{40, 30}}},
                         {{40, 0, 40, 60}, {.centre = pw::Vec2{48, 35}}}};
    });
    const pw::Pixels pixels = draw();
    BOOST_TEST(count_pixels(pixels, red) == 2);
    CHECK_BOX(pixels, red, 10, 10, 37, 1);
    BOOST_TEST(count_pixels(pixels, blue) == (30 + 32) * 16 - 2);
}

BOOST_AUTO_TEST_CASE(velocity_follows_the_tick_through_a_rewind) {
    const pw::Background background{bus, {.image = "marker", .repeat_x = false, .repeat_y = false, .velocity = {2, 4}}};
    CHECK_BOX(draw(), red, 2, 4, 1, 1);
    const pw::Snapshot earlier = world.snapshot();
    step();
    CHECK_BOX(renderer.frame(0.5F), red, 3, 6, 1, 1);
    bus.post(pw::Restored{earlier});
    CHECK_BOX(renderer.frame(), red, 2, 4, 1, 1);
}

BOOST_AUTO_TEST_CASE(does_not_jump_when_a_wrapping_camera_crosses_an_edge) {
    const pw::Background background{bus, {.image = "marker", .parallax = {0.5F, 0.5F}, .repeat_y = false}};
    for (int x = 70; x < 92; x += 2) {
        world.resource<pw::Camera>() = {.centre = pw::Vec2{to_float(x % 80), 30}, .wraps = true};
        const pw::Pixels pixels = draw();
        const int first_marker = 32 - (x - 40) / 2;
        BOOST_TEST((pixels.at(first_marker, 0) == red && pixels.at(first_marker + 32, 0) == red));
        BOOST_TEST(count_pixels(pixels, black) == 80 * (60 - 16));
    }
}

BOOST_AUTO_TEST_CASE(image_far_smaller_than_a_pixel_still_covers_the_pane) {
    const pw::Background background{bus, {.image = "marker", .repeat_y = false, .scale = {1e-9F, 1}}};
    BOOST_TEST(count_pixels(draw(), black) == 80 * (60 - 16));
}

BOOST_AUTO_TEST_CASE(invalid_options_are_an_error_that_names_the_image_and_the_value) {
    BOOST_TEST(contains(error_of([&] { const pw::Background invalid{bus, {}}; }), "BackgroundOptions::image is empty"));
    BOOST_TEST(contains(error_of([&] { const pw::Background invalid{bus, {.image = "marker", .scale = {0, 1}}}; }),
                        "Background \"marker\": scale must be finite and above 0, but is (0, 1)"));
    const pw::Background missing{bus, {.image = "missing.png"}};
    BOOST_TEST(contains(error_of([&] { draw(); }), "missing.png"));
}

BOOST_AUTO_TEST_SUITE_END()
