#include <algorithm>
#include "sfml/rendering/rendering_fixture.hpp"

BOOST_AUTO_TEST_SUITE(material_test)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(blend_modes_follow_their_formulas_with_and_without_a_shader) {
    const pw::Pixels pixels = capture_scene("blend_modes");
    // {200, 100, 0} over gray, by alpha, add, multiply, screen and replace.
    const std::array<pw::Color, 5> opaque{
        {{200, 100, 0}, {255, 228, 128}, {100, 50, 0}, {228, 178, 128}, {200, 100, 0}}};
    const std::array<pw::Color, 4> translucent{{{142, 122, 102}, {168, 148, 128}, {122, 112, 102}, {148, 138, 128}}};
    for (const int y : {10, 50}) {
        for (std::size_t mode = 0; mode < opaque.size(); ++mode) {
            BOOST_TEST(has_color(pixels, static_cast<int>(mode) * 20 + 10, y, opaque[mode]));
        }
        for (std::size_t mode = 0; mode < translucent.size(); ++mode) {
            BOOST_TEST(has_color(pixels, static_cast<int>(mode) * 20 + 10, y + 20, translucent[mode]));
        }
    }
    BOOST_TEST(has_color(pixels, 90, 30, {40, 20, 0}));
    BOOST_TEST(count_pixels(pixels, {128, 128, 228}) > 100, "text takes the material");
    BOOST_TEST(has_color(pixels, 150, 70, opaque[1]));  // The entity.
}

BOOST_AUTO_TEST_CASE(a_shader_receives_coordinates_time_and_typed_uniforms) {
    const pw::Pixels pixels = capture_scene("shaders", {}, 24);
    for (const int x : {0, 20, 40}) {
        BOOST_TEST(has_quadrants(pixels, x, 0, {blue, magenta, cyan, white}), "uv at x " << x);
    }
    BOOST_TEST(has_quadrants(pixels, 60, 0, {blue, blue, blue, blue}));
    BOOST_TEST(has_color(pixels, 90, 10, {102, 0, 0}));  // 24 ticks are 0.4 seconds.
    BOOST_TEST(has_color(pixels, 110, 10, {100, 2, 110}));

    BOOST_TEST(has_color(pixels, 10, 50, {255, 7, 102}));
    BOOST_TEST(has_color(pixels, 30, 50, {51, 0, 0}));  // No value remains from the previous material.
    BOOST_TEST(has_color(pixels, 50, 50, {102, 153, 0}));
    BOOST_TEST(has_color(pixels, 70, 50, {51, 11, 22}));
    BOOST_TEST(has_color(pixels, 90, 50, {51, 51, 204}));
    BOOST_TEST(has_quadrants(pixels, 100, 40, {red, green, blue, yellow}));
}

BOOST_AUTO_TEST_CASE(a_shader_error_is_one_line_that_names_the_file) {
    for (const auto& [scene, message] :
         {std::pair{"syntax_error", "syntax_error.frag:4: "},
          {"wrong_type", R"(uniforms.frag: the uniform "offset" is declared as vec2, but its value is of type float)"},
          {"wrong_name", R"(uniforms.frag: the material sets the uniform "ofset", which the shader does not)"}}) {
        const ProcessResult result = run_scene(scene);
        BOOST_TEST(result.status == 1);
        BOOST_TEST(contains(result.err, message));
        BOOST_TEST(std::ranges::count(result.err, '\n') == 1, result.err);
    }
}

BOOST_AUTO_TEST_SUITE_END()
