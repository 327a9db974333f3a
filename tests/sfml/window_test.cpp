#include <algorithm>
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(window_test)

namespace {

using namespace pw::colors;

const std::string test_app = PINWHEEL_WINDOW_TEST_APP;

/// Runs the test application for two ticks on a display that the tests share.
ProcessResult run_test_app(std::vector<std::string> arguments, const std::string& program = test_app) {
    static const VirtualDisplay display;
    arguments.insert(arguments.begin(), {program, "--ticks", "2"});
    return run_program(arguments, display.environment());
}

pw::Pixels capture_last_frame(std::vector<std::string> arguments, const std::string& program = test_app) {
    const TempDir directory;
    arguments.insert(arguments.end(), {"--screenshot", directory / "last.png"});
    const ProcessResult result = run_test_app(arguments, program);
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::Pixels::load(directory / "last.png");
}

bool wait_for_box(const WindowedProcess& game, pw::Color color, const pw::Rect& box) {
    return wait_until([&] { return find_color_bounds(game.screenshot(), color) == box; });
}

void check_one_line_error(const ProcessResult& result, const std::string& part) {
    BOOST_TEST(result.status == 1);
    BOOST_TEST(contains(result.err, part));
    BOOST_TEST(std::ranges::count(result.err, '\n') == 1, result.err);
}

/// Waits until the window called `title` has `geometry`, in the format that xdotool prints.
bool wait_for_geometry(const VirtualDisplay& display, const std::string& title, const std::string& geometry) {
    return wait_until([&] {
        const ProcessResult found =
            run_program({"xdotool", "search", "--name", title, "getwindowgeometry", "--shell"}, display.environment());
        return contains(found.out, geometry);
    });
}

}  // namespace

BOOST_AUTO_TEST_CASE(click_lands_on_the_sprite_after_a_resize_and_a_zoom) {
    WindowedProcess game{{test_app}};
    BOOST_TEST(wait_for_box(game, green, {112, 52, 16, 16}));
    game.resize(400, 400);
    BOOST_TEST(wait_for_box(game, blue, {0, 100, 400, 200}));
    for (int notch = 0; notch < 4; ++notch) {
        game.click(240, 220, 4);
    }
    BOOST_TEST(wait_for_box(game, green, {248, 208, 64, 64}));
    // The world has moved under a pointer that has not.
    BOOST_TEST(wait_until([&] { return game.process().out().ends_with("pointer 110 55\n"); }));

    game.click(310, 270);
    BOOST_TEST(game.shows(280, 240, black));
    const ProcessResult result = game.close();
    BOOST_TEST(result.err == "");
}

BOOST_AUTO_TEST_CASE(views_have_the_pointer_before_the_mouse_moves) {
    // A new display has the mouse in its middle, and the window fills this one.
    const VirtualDisplay display{{"-screen", "0", "200x100x24"}};
    const TempDir directory;
    run_program({test_app, "--hover", "--ticks", "2", "--screenshot", directory / "last.png"}, display.environment());
    BOOST_TEST((find_color_bounds(pw::Pixels::load(directory / "last.png"), red) == pw::Rect{98, 48, 4, 4}));
}

BOOST_AUTO_TEST_CASE(whole_scaling_leaves_a_border_and_full_screen_goes_there_and_back) {
    WindowedProcess game{{test_app, "--whole"}};
    game.resize(500, 260);
    BOOST_TEST(wait_for_box(game, blue, {50, 30, 400, 200}));
    game.tap("F11");
    BOOST_TEST(wait_for_box(game, blue, {40, 212, 1200, 600}));
    game.focus();
    game.tap("alt+Return");
    BOOST_TEST(wait_for_box(game, blue, {50, 30, 400, 200}));
    const ProcessResult result = game.close();
    BOOST_TEST(contains(result.out, "key left_alt"));
    BOOST_TEST((!contains(result.out, "key enter") && !contains(result.out, "key f11")));
}

BOOST_AUTO_TEST_CASE(tall_window_opens_wholly_on_a_bare_upright_screen) {
    const VirtualDisplay display{{"-screen", "0", "224x256x24"}};
    const Process game{{example("invaders")}, display.environment()};
    BOOST_TEST(wait_for_geometry(display, "invaders", "X=0\nY=0\nWIDTH=224\nHEIGHT=256\n"));
}

BOOST_AUTO_TEST_CASE(window_opens_wholly_on_a_bare_screen_of_any_shape) {
    for (const auto& [screen, position] : {std::pair{"2000x300x24", "X=900\nY=100\n"}, {"200x100x24", "X=0\nY=0\n"}}) {
        const VirtualDisplay display{{"-screen", "0", screen}};
        const Process game{{test_app}, display.environment()};
        BOOST_TEST(wait_for_geometry(display, "window_test_app", std::string{position} + "WIDTH=200\nHEIGHT=100\n"));
        const TempDir directory;
        run_program({test_app, "--ticks", "1", "--screenshot", directory / "last.png"}, display.environment());
        const pw::Pixels frame = pw::Pixels::load(directory / "last.png");
        BOOST_TEST((find_color_bounds(frame, blue) == pw::Rect{0, 0, 200, 100}));
        BOOST_TEST((find_color_bounds(frame, green) == pw::Rect{112, 52, 16, 16}));
    }
}

BOOST_AUTO_TEST_CASE(screenshot_is_the_last_frame_with_a_built_in_image_and_raw_drawing) {
    const pw::Pixels frame = capture_last_frame({"--raw"});
    BOOST_TEST((find_color_bounds(frame, blue) == pw::Rect{0, 0, 200, 100}));
    BOOST_TEST((find_color_bounds(frame, green) == pw::Rect{112, 52, 16, 16}));
    BOOST_TEST((find_color_bounds(frame, white) == pw::Rect{0, 0, 10, 10}));
}

BOOST_AUTO_TEST_CASE(image_beside_the_program_is_found_from_another_directory) {
    const TempDir directory;
    std::filesystem::copy_file(test_app, directory / "window_test_app");
    std::filesystem::create_directory(directory / "assets");
    pw::Pixels{4, 6, red}.write_png(directory / "assets/red.png");
    BOOST_TEST((find_color_bounds(capture_last_frame({"--image", "red.png"}, directory / "window_test_app"), red) ==
                pw::Rect{118, 57, 4, 6}));
}

BOOST_AUTO_TEST_CASE(tiles_have_no_seams_and_no_colour_from_their_neighbours) {
    BOOST_TEST(count_pixels(capture_last_frame({"--tiles", "--zoom", "1.37", "--pan", "0.37"}), white) == 200 * 100);
    BOOST_TEST(count_pixels(capture_last_frame({"--tiles", "--zoom", "1.37", "--pan", "11.5", "--smooth"}), white) ==
               200 * 100);
}

BOOST_AUTO_TEST_CASE(smooth_image_has_no_dark_fringe) {
    const TempDir directory;
    pw::Pixels::from_rows({"...", ".#.", "..."}, {{'#', white}}).write_png(directory / "dot.png");
    const pw::Pixels frame =
        capture_last_frame({"--image", directory / "dot.png", "--smooth", "--zoom", "9", "--pan", "15"});
    BOOST_TEST(count_pixels(frame, blue) < 200 * 100 - 9 * 9);
    BOOST_TEST(std::ranges::all_of(frame.all(), [](pw::Color pixel) { return pixel.b >= 253; }));
}

BOOST_AUTO_TEST_CASE(ttf_font_draws_accents_and_greek) {
    const auto render_text = [](const std::string& text) {
        return capture_last_frame({"--font", PINWHEEL_TEST_FONT, "--text", text});
    };
    const pw::Pixels accented = render_text("Pokémon Ω");
    const pw::Pixels unaccented = render_text("Pokemon Ω");
    // One letter in place of another, not two for its two bytes.
    BOOST_TEST(find_color_bounds(accented, white).width == find_color_bounds(unaccented, white).width);
    BOOST_TEST(count_pixels(accented, blue) < count_pixels(unaccented, blue));
    BOOST_TEST((accented != render_text("Pokémon 字")));

    std::string extra_glyphs;  // Many more glyphs, which lie below the window.
    for (int code = 0x100; code < 0x240; ++code) {
        extra_glyphs += {static_cast<char>(0xC0 | code >> 6), static_cast<char>(0x80 | (code & 0x3F))};
    }
    BOOST_TEST((render_text("Pokémon Ω\n\n\n\n\n" + extra_glyphs) == accented));
}

BOOST_AUTO_TEST_CASE(no_display_or_no_glx_is_one_line_that_mentions_headless) {
    check_one_line_error(run_program({test_app}), "DISPLAY is not set; --headless");
    const VirtualDisplay without_glx{{"-extension", "GLX"}};
    check_one_line_error(run_program({test_app}, without_glx.environment()), "(GLX); --headless");
    const VirtualDisplay without_randr{{"-extension", "RANDR"}};
    check_one_line_error(run_program({test_app}, without_randr.environment()), "(RANDR); --headless");
}

BOOST_AUTO_TEST_CASE(missing_or_damaged_file_is_one_line_that_names_it) {
    const ProcessResult missing = run_test_app({"--image", "absent.png"});
    check_one_line_error(missing, "absent.png");
    BOOST_TEST(contains(missing.err, "assets"));

    const TempDir directory;
    const std::string damaged = directory.write("damaged", "not what it should be");
    check_one_line_error(run_test_app({"--image", damaged}), "image \"" + damaged + "\": it is damaged");
    check_one_line_error(run_test_app({"--font", damaged, "--text", "a"}), "font \"" + damaged + "\": it is damaged");
    check_one_line_error(run_test_app({"--screenshot", directory / "absent/last.png"}), directory / "absent/last.png");
}

BOOST_AUTO_TEST_CASE(png_keeps_every_pixel_and_needs_no_display) {
    const TempDir directory;
    const auto art = pw::Pixels::from_rows({"a.b", "b"}, {{'a', {1, 2, 3, 4}}, {'b', orange}});
    art.write_png(directory / "art.png");
    BOOST_TEST((pw::Pixels::load(directory / "art.png") == art));
    BOOST_TEST(contains(error_of([] { pw::Pixels::from_rows({"x"}, {}); }), "'x'"));
    BOOST_TEST(contains(error_of([] { pw::Pixels{1 << 20, 1 << 20}; }), "16384"));
}

BOOST_AUTO_TEST_SUITE_END()
