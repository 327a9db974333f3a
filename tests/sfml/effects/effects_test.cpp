#include <pinwheel/bus/bus.hpp>
#include <pinwheel/views/post_process.hpp>
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(effects_test)

namespace {

constexpr pw::Color grey{100, 100, 100};
constexpr pw::Color unlit{0, 0, 50};

ProcessResult run_for_two_ticks(std::vector<std::string> arguments) {
    static const VirtualDisplay display;
    arguments.insert(arguments.end(), {"--ticks", "2", "--seed", "1"});
    return run_program(arguments, display.environment());
}

pw::Pixels capture_program(std::vector<std::string> arguments) {
    const TempDir directory;
    arguments.insert(arguments.end(), {"--screenshot", directory / "last.png"});
    const ProcessResult result = run_for_two_ticks(arguments);
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::Pixels::load(directory / "last.png");
}

pw::Pixels capture_scene(const std::string& scene) {
    return capture_program({PINWHEEL_EFFECTS_TEST_APP, scene});
}

/// Whether each channel is within 2 of the expected one.
boost::test_tools::predicate_result is_near(pw::Color actual, pw::Color expected) {
    boost::test_tools::predicate_result result{std::abs(actual.r - expected.r) <= 2 &&
                                               std::abs(actual.g - expected.g) <= 2 &&
                                               std::abs(actual.b - expected.b) <= 2};
    result.message() << "the colour is " << int{actual.r} << ", " << int{actual.g} << ", " << int{actual.b};
    return result;
}

}  // namespace

BOOST_AUTO_TEST_CASE(ambient_point_and_cone_lights_with_a_shadow_and_a_wrap) {
    const pw::Pixels frame = capture_scene("lights");
    BOOST_TEST(is_near(frame.at(280, 110), unlit));
    BOOST_TEST(is_near(frame.at(160, 100), {200, 200, 200}));
    BOOST_TEST(frame.at(130, 100).r > 80);
    BOOST_TEST(is_near(frame.at(190, 100), unlit));
    BOOST_TEST(frame.at(50, 50).r > 60);
    BOOST_TEST(is_near(frame.at(75, 40), unlit));
    BOOST_TEST(frame.at(3, 170).g > 50);
}

BOOST_AUTO_TEST_CASE(each_pane_is_lit_through_its_own_camera) {
    const pw::Pixels frame = capture_scene("split");
    BOOST_TEST(frame.at(50, 100).r > 80);
    BOOST_TEST(is_near(frame.at(110, 100), unlit));
    // The right pane's camera has made a quarter turn, so the shadow points up.
    BOOST_TEST(frame.at(270, 100).r > 80);
    BOOST_TEST(frame.at(240, 130).r > 80);
    BOOST_TEST(is_near(frame.at(240, 70), unlit));
}

BOOST_AUTO_TEST_CASE(shaders_chain_in_order_with_their_latest_uniforms) {
    const pw::Pixels frame = capture_scene("chain");
    BOOST_TEST(is_near(frame.at(260, 50), {100, 50, 50}));
    BOOST_TEST(is_near(frame.at(60, 50), {128, 128, 128}));
    BOOST_TEST(is_near(frame.at(60, 150), {100, 50, 50}));
}

BOOST_AUTO_TEST_CASE(bloom_spreads_evenly_from_bright_pixels_only) {
    const pw::Pixels frame = capture_scene("bloom");
    BOOST_TEST(frame.at(274, 50).r > 125);
    BOOST_TEST(frame.at(274, 50).r > frame.at(284, 50).r + 15);
    BOOST_TEST(std::abs(frame.at(274, 50).r - frame.at(245, 50).r) < 6);
    BOOST_TEST(std::abs(frame.at(260, 64).r - frame.at(260, 35).r) < 6);
    BOOST_TEST((frame.at(260, 150) == grey));
}

BOOST_AUTO_TEST_CASE(vignette_darkens_the_corners) {
    const pw::Pixels frame = capture_scene("vignette");
    BOOST_TEST((frame.at(160, 100) == grey));
    BOOST_TEST(is_near(frame.at(0, 100), {48, 48, 48}));
    BOOST_TEST(is_near(frame.at(319, 199), pw::colors::black));
}

BOOST_AUTO_TEST_CASE(fade_blends_towards_its_colour) {
    BOOST_TEST(is_near(capture_scene("fade").at(10, 10), {150, 50, 100}));
}

BOOST_AUTO_TEST_CASE(crt_has_curved_edges_scan_lines_and_stripes) {
    const pw::Pixels frame = capture_scene("crt");
    BOOST_TEST((frame.at(3, 3) == pw::colors::black));
    BOOST_TEST(frame.at(3, 100).r > 80);
    BOOST_TEST(frame.at(159, 100).r > frame.at(159, 101).r + 30);
    BOOST_TEST((frame.at(159, 100) == frame.at(162, 103)));
    BOOST_TEST(frame.at(159, 100).r > frame.at(159, 100).g + 5);
    BOOST_TEST(frame.at(160, 100).g > frame.at(160, 100).r + 5);
}

BOOST_AUTO_TEST_CASE(effects_leave_the_hud_menus_and_tools_unchanged) {
    const pw::Pixels expected = capture_scene("interface");
    BOOST_TEST(count_pixels(expected, pw::colors::white) > 1000);
    BOOST_TEST((expected.at(100, 400) == pw::colors::magenta));
    BOOST_TEST((expected.at(950, 500) != pw::colors::magenta), "the inspector is open");
    BOOST_TEST((capture_scene("interface_effects") == expected));
}

BOOST_AUTO_TEST_CASE(particles_use_their_image_frame_and_material) {
    const pw::Pixels frame = capture_scene("particles");
    BOOST_TEST((find_color_bounds(frame, {100, 200, 100}) == pw::Rect{90, 80, 20, 40}));
    BOOST_TEST((find_color_bounds(frame, pw::colors::blue) == pw::Rect{190, 80, 20, 40}));
}

BOOST_AUTO_TEST_CASE(errors_name_the_shader_or_the_option) {
    const ProcessResult result = run_for_two_ticks({PINWHEEL_EFFECTS_TEST_APP, "missing"});
    BOOST_TEST(result.status == 1);
    BOOST_TEST(contains(result.err, "missing.frag"));

    pw::Bus bus;
    pw::PostProcess effect{bus, pw::Fade{}};
    BOOST_TEST(error_of([&] { effect.set_effect(pw::Fade{.amount = 2}); }) ==
               "Fade::amount must be from 0 to 1, but is 2");
    BOOST_TEST(contains(error_of([&] { effect.set_effect(pw::Bloom{.threshold = 1}); }), "Bloom::threshold"));
    BOOST_TEST(contains(error_of([&] { effect.set_uniform("amount", 1.0F); }), "pass new options to set_effect"));
}

BOOST_AUTO_TEST_CASE(lanterns_example_shows_its_lava) {
    const pw::Color lava = capture_program({example("lanterns")}).at(150, 310);
    BOOST_TEST(lava.r > lava.b + 80);
}

BOOST_AUTO_TEST_SUITE_END()
