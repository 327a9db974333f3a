#pragma once

#include <cstdlib>
#include "support/check.hpp"
#include "support/display.hpp"

/// Runs rendering_test_app, by default for two ticks, on a display that the tests share.
inline ProcessResult run_scene(const std::string& scene, std::vector<std::string> arguments = {}, int tick_count = 2) {
    static const VirtualDisplay display;
    arguments.insert(arguments.begin(),
                     {PINWHEEL_RENDERING_TEST_APP, "--scene", scene, "--ticks", std::to_string(tick_count)});
    return run_program(arguments, display.environment());
}

/// The last frame of `run_scene`.
inline pw::Pixels capture_scene(const std::string& scene, std::vector<std::string> arguments = {}, int tick_count = 2) {
    const TempDir directory;
    arguments.insert(arguments.end(), {"--screenshot", directory / "last.png"});
    const ProcessResult result = run_scene(scene, arguments, tick_count);
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::Pixels::load(directory / "last.png");
}

/// Whether each channel of the pixel at (`x`, `y`) is within rounding error of `expected`.
inline boost::test_tools::predicate_result has_color(const pw::Pixels& pixels, int x, int y, pw::Color expected) {
    const pw::Color actual = pixels.at(x, y);
    boost::test_tools::predicate_result result{std::abs(actual.r - expected.r) <= 1 &&
                                               std::abs(actual.g - expected.g) <= 1 &&
                                               std::abs(actual.b - expected.b) <= 1};
    result.message() << "(" << x << ", " << y << ") is " << +actual.r << ' ' << +actual.g << ' ' << +actual.b;
    return result;
}

/// Whether the 20x20 square at (`x`, `y`) has `expected` in its quadrants, row by row.
inline bool has_quadrants(const pw::Pixels& pixels, int x, int y, const std::array<pw::Color, 4>& expected) {
    return std::array{pixels.at(x + 7, y + 7), pixels.at(x + 12, y + 7), pixels.at(x + 7, y + 12),
                      pixels.at(x + 12, y + 12)} == expected;
}

/// Checks the bounding box, as x, y, width and height, of the pixels that equal `color`.
#define CHECK_BOX(pixels, color, ...) BOOST_TEST((find_color_bounds(pixels, color) == pw::Rect{__VA_ARGS__}))
