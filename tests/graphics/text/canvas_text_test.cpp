#include <algorithm>
#include <pinwheel/events/run.hpp>
#include <pinwheel/views/hud.hpp>
#include "graphics/text/builtin_glyphs.hpp"
#include "graphics/text/unicode.hpp"
#include "support/drawing_fixture.hpp"
#include "test_fonts.hpp"

BOOST_FIXTURE_TEST_SUITE(canvas_text_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(built_in_font_shows_one_box_for_each_character_that_it_lacks) {
    const auto render_text = [&](std::string_view content) {
        return draw([&](const pw::Paint& paint) { paint.canvas.text({0, 0}, content, {.size = 8}); });
    };
    BOOST_TEST(count_pixels(render_text("Ω"), white) == 5 * 7 - 3 * 5);
    BOOST_TEST((render_text("PokЖmon Ω") == render_text("Pok\xFFmon 😀")));
    CHECK_BOX(render_text("Pokémon Ω"), white, 0, 0, 9 * 6 - 1, 7);
}

BOOST_AUTO_TEST_CASE(text_is_measured_wrapped_and_aligned) {
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        BOOST_TEST((paint.canvas.measure("abc") == pw::Vec2{36, 16}));
        BOOST_TEST((paint.canvas.measure("a\r\nbc\n", {.size = 8}) == pw::Vec2{12, 28}));
        BOOST_TEST((paint.canvas.measure("ab cd efghijk", {.size = 8, .wrap = 30}) == pw::Vec2{30, 28}));
        BOOST_TEST((paint.canvas.measure("abc", {.size = 8, .wrap = 1}) == pw::Vec2{6, 28}));
        paint.canvas.text({80, 60}, "HH\nH", {.size = 8, .align = pw::Align::bottom_right});
    });
    CHECK_BOX(pixels, white, 68, 42, 11, 17);
}

BOOST_AUTO_TEST_CASE(built_in_font_has_a_distinct_glyph_for_each_visible_latin1_character) {
    std::vector<pw::Pixels> glyphs{pw::rasterize_builtin_glyph(U'Ω').pixels};
    for (pw::CodePoint character = ' '; character <= 0xFF; ++character) {
        if (character <= '~' || (character > 0xA0 && character != pw::unicode::soft_hyphen)) {
            const pw::Pixels glyph = pw::rasterize_builtin_glyph(character).pixels;
            BOOST_TEST(std::ranges::count(glyphs, glyph) == 0, "code point " << character);
            glyphs.push_back(glyph);
        }
    }
    const auto render_text = [&](std::string_view content) {
        return draw([&](const pw::Paint& paint) { paint.canvas.text({0, 4}, content); });
    };
    BOOST_TEST((render_text("E\u0301\u00A0a") == render_text("É a")));
}

BOOST_AUTO_TEST_CASE(last_span_applies_and_an_out_of_range_span_is_ignored) {
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        paint.canvas.text({1, 1}, "HüHH", {.size = 8, .outline = blue},
                          {{1, 3, red}, {3, 1, green}, {5, 0xFFFF'FFFF, yellow}});
    });
    CHECK_BOX(pixels, red, 7, 1, 5, 7);
    CHECK_BOX(pixels, green, 13, 1, 5, 7);
    CHECK_BOX(pixels, white, 1, 1, 23, 7);
    CHECK_BOX(pixels, blue, 0, 0, 25, 9);
    BOOST_TEST(count_pixels(pixels, yellow) == 0);
}

BOOST_AUTO_TEST_CASE(line_spacing_sets_the_distance_between_baselines) {
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        BOOST_TEST((paint.canvas.measure("H\nH", {.size = 8, .line_spacing = 2}) == pw::Vec2{6, 24}));
        paint.canvas.text({0, 0}, "H\nH", {.size = 8, .line_spacing = 2});
    });
    CHECK_BOX(pixels, white, 0, 0, 5, 23);
}

BOOST_AUTO_TEST_CASE(built_in_views_use_the_window_font_and_its_fallbacks) {
    const auto render_views = [&](const pw::WindowOptions& options, const std::string& label,
                                  const std::string& notice) {
        pw::Bus private_bus;
        SoftwareRenderer private_renderer{private_bus, options};
        pw::Hud hud{private_bus};
        hud.label(pw::Align::top_left, label);
        private_bus.post(pw::Stepped{world.snapshot()});
        private_bus.post(pw::Notice{notice});
        return private_renderer.frame();
    };
    BOOST_TEST((render_views({}, "Ω", "Ω") == render_views({}, "Ж", "Ж")));
    const pw::Name font = find_system_font("DejaVuSans.ttf");
    for (const auto& options : {pw::WindowOptions{.font = font}, pw::WindowOptions{.fallback_fonts = {font}}}) {
        BOOST_TEST((render_views(options, "Ω", "Ω") != render_views(options, "Ж", "Ω")));
        BOOST_TEST((render_views(options, "Ω", "Ω") != render_views(options, "Ω", "Ж")));
    }
}

BOOST_AUTO_TEST_SUITE_END()
