#include "sfml/rendering/rendering_fixture.hpp"

BOOST_AUTO_TEST_SUITE(passes_test)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(render_targets_are_upright_translucent_and_persistent) {
    const pw::Pixels pixels = capture_scene("render_targets", {}, 30);
    BOOST_TEST(has_quadrants(pixels, 0, 0, {red, green, blue, yellow}));
    CHECK_BOX(pixels, cyan, 20, 0, 20, 20);
    BOOST_TEST(has_quadrants(pixels, 40, 0, {red, green, blue, yellow}));
    BOOST_TEST(has_color(pixels, 70, 10, {142, 122, 102}));  // As if it had been drawn directly.
    BOOST_TEST(has_color(pixels, 90, 10, gray));
    CHECK_BOX(pixels, magenta, 0, 40, 40, 20);
}

BOOST_AUTO_TEST_CASE(a_canvas_is_restricted_to_a_pane_that_may_be_rotated) {
    const pw::Pixels pixels = capture_scene("panes", {"--split", "--rotation", "1.5707964"});
    CHECK_BOX(pixels, red, 10, 10, 10, 10);
    CHECK_BOX(pixels, green, 110, 80, 20, 10);
    CHECK_BOX(pixels, blue, 100, 90, 100, 10);
}

BOOST_AUTO_TEST_CASE(the_light_pass_multiplies_each_pane_below_its_layer) {
    const pw::Pixels pixels = capture_scene("lights", {"--split", "--rotation", "3.1415927"});
    BOOST_TEST(has_color(pixels, 25, 25, {128, 0, 128}));
    BOOST_TEST(has_color(pixels, 175, 75, gray));
    for (const int x : {0, 99, 100, 199}) {
        BOOST_TEST(has_color(pixels, x, 0, {0, 0, 128}));
    }
    BOOST_TEST(count_pixels(pixels, yellow) == 2 * 100);
    CHECK_BOX(pixels, orange, 0, 90, 10, 10);
}

BOOST_AUTO_TEST_CASE(a_post_process_changes_only_the_background_and_the_scene) {
    const pw::Pixels pixels = capture_scene("post_process", {"--raw"});
    CHECK_BOX(pixels, cyan, 0, 0, 10, 10);
    CHECK_BOX(pixels, magenta, 20, 0, 10, 10);
    CHECK_BOX(pixels, blue, 40, 0, 10, 10);
    CHECK_BOX(pixels, orange, 60, 0, 10, 10);
    CHECK_BOX(pixels, white, 80, 0, 10, 10);
    BOOST_TEST(count_pixels(pixels, {127, 127, 127}) == 200 * 100 - 5 * 100);
}

BOOST_AUTO_TEST_CASE(post_processes_read_the_scene_and_earlier_outputs_in_order) {
    const pw::Pixels pixels = capture_scene("post_process_chain");
    BOOST_TEST(has_color(pixels, 5, 5, black));
    BOOST_TEST(has_color(pixels, 25, 5, black));
    BOOST_TEST(has_color(pixels, 100, 50, {64, 64, 64}));
    CHECK_BOX(pixels, blue, 40, 0, 10, 10);
}

BOOST_AUTO_TEST_CASE(a_post_process_follows_a_resize_and_a_new_context) {
    WindowedProcess game{{PINWHEEL_RENDERING_TEST_APP, "--scene", "post_process", "--raw"}};
    BOOST_TEST(game.shows(5, 5, cyan));
    game.resize(400, 400);
    BOOST_TEST(wait_until([&] { return find_color_bounds(game.screenshot(), magenta) == pw::Rect{40, 100, 20, 20}; }));
    const pw::Pixels pixels = game.screenshot();
    CHECK_BOX(pixels, white, 160, 100, 20, 20);
    BOOST_TEST(count_pixels(pixels, black) == 400 * 200);
    game.tap("F11");
    BOOST_TEST(wait_until([&] { return find_color_bounds(game.screenshot(), magenta).width > 20; }));
}

BOOST_AUTO_TEST_SUITE_END()
