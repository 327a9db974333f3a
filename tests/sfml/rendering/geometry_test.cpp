#include "sfml/rendering/rendering_fixture.hpp"

BOOST_AUTO_TEST_SUITE(geometry_test)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(clipping_meshes_and_nine_slice_images) {
    const pw::Pixels pixels = capture_scene("geometry");
    BOOST_TEST(has_quadrants(pixels, 0, 0, {red, green, blue, yellow}));
    BOOST_TEST((pixels.at(5, 5) == red && pixels.at(4, 5) == gray && pixels.at(5, 4) == gray));
    BOOST_TEST((pixels.at(14, 14) == yellow && pixels.at(15, 14) == gray && pixels.at(14, 15) == gray));
    CHECK_BOX(pixels, cyan, 20, 0, 10, 10);
    BOOST_TEST(count_pixels(pixels, cyan) == 100);

    BOOST_TEST(has_quadrants(pixels, 40, 0, {green, red, yellow, blue}));
    BOOST_TEST(has_color(pixels, 80, 10, {188, 0, 67}));
    BOOST_TEST((pixels.at(100, 30) == gray));

    CHECK_BOX(pixels, magenta, 58, 50, 2, 30);
    BOOST_TEST((pixels.at(1, 51) == red && pixels.at(2, 51) == green && pixels.at(1, 52) == blue));
    BOOST_TEST((pixels.at(2, 52) == yellow && pixels.at(55, 77) == yellow));
    BOOST_TEST((pixels.at(56, 77) == green && pixels.at(55, 78) == blue));
}

BOOST_AUTO_TEST_CASE(sheets_take_a_margin_and_spacing_or_rectangles) {
    const pw::Pixels pixels = capture_scene("sheets");
    int x = 0;
    for (const pw::Color color : {red, green, blue, yellow}) {
        BOOST_TEST((pixels.at(x, 0) == color && pixels.at(x + 19, 19) == color), "the tile at x " << x);
        x += 20;
    }
    BOOST_TEST((pixels.at(90, 40) == green && pixels.at(109, 59) == green && pixels.at(110, 59) == gray));
    CHECK_BOX(pixels, magenta, 0, 96, 6, 4);  // Only `image` shows the margin.
}

BOOST_AUTO_TEST_CASE(an_image_of_the_maximum_width_is_drawn) {
    const pw::Pixels pixels = capture_scene("widest_image");
    CHECK_BOX(pixels, red, 0, 0, 20, 20);
    CHECK_BOX(pixels, green, 20, 0, 20, 20);
    CHECK_BOX(pixels, blue, 0, 50, 20, 20);
}

BOOST_AUTO_TEST_CASE(retained_geometry_keeps_its_layers_and_materials) {
    const pw::Pixels pixels = capture_scene("retained_geometry");
    CHECK_BOX(pixels, red, 0, 0, 10, 20);
    CHECK_BOX(pixels, green, 10, 0, 10, 20);
    CHECK_BOX(pixels, black, 20, 0, 20, 20);
}

BOOST_AUTO_TEST_SUITE_END()
