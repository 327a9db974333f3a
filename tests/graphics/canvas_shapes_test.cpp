#include <pinwheel/core/trigonometry.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(canvas_shapes_test, DrawingFixture)

using namespace pw::colors;

namespace {

/// The area of white on a black background, in pixels.
double measure_coverage(const pw::Pixels& pixels) {
    double total = 0;
    for (const pw::Color pixel : pixels.all()) {
        total += pixel.r / 255.0;
    }
    return total;
}

}  // namespace

BOOST_AUTO_TEST_CASE(shapes_cover_their_area) {
    const auto check = [&](double area, const std::function<void(const pw::Canvas&)>& draw_shape) {
        BOOST_TEST(measure_coverage(draw([&](const pw::Paint& paint) { draw_shape(paint.canvas); })) == area,
                   boost::test_tools::tolerance(0.03));
    };
    using Form = pw::Shape::Form;
    check(pw::pi * 400, [](auto canvas) { canvas.circle({40, 30}, 20, white); });
    for (const float radius : {2.5F, 3.7F, 9.F, 16.F}) {
        check(pw::pi * radius * radius, [radius](auto canvas) { canvas.circle({40.3F, 30.6F}, radius, white); });
    }
    check(pw::pi * (400 - 225), [](auto canvas) { canvas.ring({40, 30}, 20, white, 5); });
    check(pw::pi * (400 - 225) / 2, [](auto canvas) { canvas.arc({40, 0}, 20, 0, pw::pi, white, 5); });
    check(pw::pi * 200, [](auto canvas) { canvas.shape({40, 30}, {Form::ellipse, {40, 20}}, 1); });
    check(400, [](auto canvas) { canvas.shape({40, 30}, pw::Shape::triangle({40, 20}, white), 1); });
    check(pw::pi * 11 * 4, [](auto canvas) { canvas.shape({40, 30}, {Form::ellipse, {22, 8}}, 1); });
    check(27 * 5, [](auto canvas) { canvas.shape({40, 30}, {Form::box, {27, 5}}, 1); });
    check(13 * 30 / 2.0, [](auto canvas) { canvas.shape({40, 30}, {Form::triangle, {13, 30}}, 1); });
    check(400 - 256, [](auto canvas) { canvas.shape({40, 30}, pw::Shape::box({20, 20}, white).outlined(2), 1); });
    check(400 - 256, [](auto canvas) { canvas.outline({5, 5, 20, 20}, white, 2); });
    check(150, [](auto canvas) { canvas.line({10, 10}, {50, 40}, white, 3); });
    check(25, [](auto canvas) { canvas.line({10, 10}, {50, 40}, white, 0.5F); });
    check(200, [](auto canvas) { canvas.gradient({0, 0, 20, 20}, white, black); });
    check(1000, [](auto canvas) {
        canvas.polygon({{10, 10}, {10, 50}, {50, 50}, {50, 10}, {40, 10}, {40, 40}, {20, 40}, {20, 10}}, white);
    });
}

BOOST_AUTO_TEST_CASE(small_triangle_points_along_its_angle) {
    const pw::Pixels pixels = draw(
        [](const pw::Paint& paint) { paint.canvas.shape({40, 30}, pw::Shape::triangle({20, 10}, red), pw::pi / 2); });
    BOOST_TEST((pixels.at(37, 22) == red && pixels.at(37, 37) == black && pixels.at(40, 33) == red));
}

BOOST_AUTO_TEST_CASE(small_circle_moves_by_less_than_a_pixel) {
    const auto get_edge_brightness = [&](float x) {
        return draw([x](const pw::Paint& paint) { paint.canvas.circle({x, 30.5F}, 4, white); }).at(44, 30).r;
    };
    BOOST_TEST((get_edge_brightness(40) < get_edge_brightness(40.3F) &&
                get_edge_brightness(40.3F) < get_edge_brightness(40.6F) &&
                get_edge_brightness(40.6F) < get_edge_brightness(41)));
}

BOOST_AUTO_TEST_SUITE_END()
