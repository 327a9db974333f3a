#include <algorithm>
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(text_window_test)

namespace {

using namespace pw::colors;

pw::Pixels capture_scene(const std::string& scene) {
    static const VirtualDisplay display;
    const TempDir directory;
    const std::string path = directory / (scene + ".png");
    const ProcessResult result = run_program(
        {PINWHEEL_TEXT_TEST_APP, "--ticks", "2", "--scene", scene, "--screenshot", path}, display.environment());
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::Pixels::load(path);
}

}  // namespace

BOOST_AUTO_TEST_CASE(five_languages_wrap_in_one_string_on_the_canvas_and_on_an_entity) {
    const pw::Pixels frame = capture_scene("canvas");
    float previous_top = 0;
    for (const pw::Color color : {white, red, green, yellow, cyan}) {
        const pw::Rect box = find_color_bounds(frame, color);
        BOOST_TEST(count_pixels(frame, color) > 100);
        BOOST_TEST(box.x >= 20);
        BOOST_TEST(box.right() <= 380);
        BOOST_TEST(box.y > previous_top - 14);
        previous_top = box.y;
    }
    BOOST_TEST(find_color_bounds(frame, cyan).height > 35);  // Japanese has no spaces, and still wraps.
    BOOST_TEST((capture_scene("entity") == frame));
}

BOOST_AUTO_TEST_CASE(outline_surrounds_the_glyphs_and_a_span_colors_one) {
    const pw::Pixels frame = capture_scene("outline");
    const pw::Rect fill = find_color_bounds(frame, white);
    const pw::Rect outline = find_color_bounds(frame, red);
    for (const float width :
         {fill.x - outline.x, fill.y - outline.y, outline.right() - fill.right(), outline.bottom() - fill.bottom()}) {
        BOOST_TEST(std::abs(width - 4) <= 1);
    }
    const pw::Rect span = find_color_bounds(frame, green);
    BOOST_TEST(span.height == fill.height);
    BOOST_TEST(span.x > fill.x + 30);
    BOOST_TEST(span.right() < fill.right() - 30);
}

BOOST_AUTO_TEST_CASE(emoji_keep_their_own_colors) {
    const pw::Pixels frame = capture_scene("emoji");
    const auto is_yellow = [](pw::Color pixel) { return pixel.r > 230 && pixel.g > 180 && pixel.b < 100; };
    BOOST_TEST(std::ranges::count_if(frame.all(), is_yellow) > 2000);
    BOOST_TEST(count_pixels(frame, green) == 0);
}

BOOST_AUTO_TEST_CASE(built_in_font_draws_latin1_and_falls_back_for_other_characters) {
    const pw::Pixels frame = capture_scene("latin1");
    // The dots of "ü", the second character of a line at (8, 100), with a pixel of outline between them.
    BOOST_TEST((frame.at(22, 100) == white));
    BOOST_TEST((frame.at(24, 100) == black));
    BOOST_TEST((frame.at(26, 100) == white));
    BOOST_TEST(std::ranges::any_of(frame.all(), [](pw::Color pixel) { return pixel.r > 230 && pixel.b < 100; }));
}

BOOST_AUTO_TEST_SUITE_END()
