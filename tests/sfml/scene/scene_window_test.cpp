#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(scene_window_test)

namespace {

using namespace pw::colors;

pw::Pixels capture_scene(const std::string& scene, int tick_count = 2, const std::string& shift = "0") {
    static const VirtualDisplay display;
    const TempDir directory;
    const ProcessResult result = run_program({PINWHEEL_SCENE_TEST_APP, "--scene", scene, "--shift", shift, "--ticks",
                                              std::to_string(tick_count), "--screenshot", directory / "last.png"},
                                             display.environment());
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::Pixels::load(directory / "last.png");
}

}  // namespace

BOOST_AUTO_TEST_CASE(whole_scaling_keeps_stationary_sprites_steady_against_each_other) {
    for (const std::string shift : {"0", "0.37", "0.74"}) {
        const pw::Pixels pixels = capture_scene("follow", 2, shift);
        BOOST_TEST(find_color_bounds(pixels, blue).x - find_color_bounds(pixels, green).x == 60);
        BOOST_TEST((find_color_bounds(pixels, red) == pw::Rect{96, 46, 8, 8}));
    }
}

BOOST_AUTO_TEST_CASE(pixel_exact_camera_aligns_sprites_to_whole_world_units) {
    const pw::Pixels pixels = capture_scene("pixel_exact", 2, "0.74");
    BOOST_TEST((find_color_bounds(pixels, red) == pw::Rect{92, 42, 16, 16}));
    BOOST_TEST((find_color_bounds(pixels, green) == pw::Rect{30, 12, 16, 16}));
    BOOST_TEST((find_color_bounds(pixels, blue) == pw::Rect{150, 72, 16, 16}));
}

BOOST_AUTO_TEST_CASE(moving_target_is_at_the_edge_of_the_dead_zone) {
    BOOST_TEST((find_color_bounds(capture_scene("dead_zone", 40), red) == pw::Rect{116, 46, 8, 8}));
}

BOOST_AUTO_TEST_CASE(smoothing_trails_the_target_and_look_ahead_leads_it) {
    BOOST_TEST(find_color_bounds(capture_scene("smoothing", 40), red).x > 96);
    const pw::Rect led = find_color_bounds(capture_scene("look_ahead", 40), red);
    BOOST_TEST((led.x >= 56 && led.x < 96), led.x);
}

BOOST_AUTO_TEST_CASE(framing_shows_both_targets_at_the_margin) {
    const pw::Pixels pixels = capture_scene("framing");
    BOOST_TEST((find_color_bounds(pixels, red) == pw::Rect{18, 38, 4, 4}));
    BOOST_TEST((find_color_bounds(pixels, green) == pw::Rect{178, 58, 4, 4}));
}

BOOST_AUTO_TEST_CASE(pointer_finds_a_sprite_in_a_rotated_pane) {
    WindowedProcess game{{PINWHEEL_SCENE_TEST_APP, "--scene", "rotation"}};
    BOOST_TEST(wait_until([&] { return find_color_bounds(game.screenshot(), green) == pw::Rect{76, 16, 78, 38}; }));
    game.point(152, 20);
    BOOST_TEST(wait_until([&] { return game.process().out().ends_with("pointer 130 52\n"); }), game.process().out());
    game.close();
}

BOOST_AUTO_TEST_CASE(parallax_background_follows_the_camera_of_each_pane) {
    const pw::Pixels pixels = capture_scene("parallax");
    int mismatch_count = 0;
    for (int index = 0; index < 200 * 100; ++index) {
        const int x = index % 200;
        // The second camera is 20 units to the right of the first, so its background has scrolled by 5.
        const int image_x = x < 100 ? x + 50 : x - 100 + 55;
        mismatch_count += pixels.at(x, index / 200) != (image_x % 40 < 8 ? red : blue) ? 1 : 0;
    }
    BOOST_TEST(mismatch_count == 0);
}

BOOST_AUTO_TEST_CASE(y_sort_draws_the_lower_sprite_in_front) {
    const pw::Pixels pixels = capture_scene("y_sort");
    BOOST_TEST(count_pixels(pixels, red) == 64);
    BOOST_TEST(count_pixels(pixels, green) == 48);
}

BOOST_AUTO_TEST_CASE(culled_sprite_appears_among_retained_ones_when_it_moves_into_view) {
    const pw::Pixels pixels = capture_scene("retained", 60);
    int mismatch_count = 0;
    for (int index = 0; index < 200 * 100; ++index) {
        const int x = index % 200;
        const int y = index / 200;
        const pw::Color checker = (x / 8 + y / 8) % 2 == 0 ? white : blue;
        mismatch_count += pixels.at(x, y) != (x >= 98 && x < 106 && y >= 48 && y < 56 ? red : checker) ? 1 : 0;
    }
    BOOST_TEST(mismatch_count == 0);
}

BOOST_AUTO_TEST_SUITE_END()
