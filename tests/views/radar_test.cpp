#include <pinwheel/views/radar.hpp>
#include "views/view_fixture.hpp"

BOOST_AUTO_TEST_SUITE(radar_test)

using namespace view_fixture;

BOOST_FIXTURE_TEST_CASE(radar_is_toggled_by_tab_and_shows_each_category_at_its_position, ViewFixture) {
    pw::Radar radar{sim.bus()};
    radar.show<Rock>(colors::red).show<Ship>(colors::blue, 2);
    BOOST_TEST(get_lit_bounds(renderer.frame()).width == 0);
    const pw::Pixels shown = render_after_key({pw::Key::tab});
    BOOST_TEST((get_lit_bounds(shown) == pw::Rect{178, 88, 60, 30}));
    BOOST_TEST((find_color_bounds(shown, colors::red) == pw::Rect::around({188, 98}, {4, 4})));
    BOOST_TEST((find_color_bounds(shown, colors::blue) == pw::Rect::around({208, 103}, {2, 2})));
    BOOST_TEST((render_after_key({.key = pw::Key::tab, .alt = true}) == shown));
    BOOST_TEST(get_lit_bounds(render_after_key({pw::Key::tab})).width == 0);
}

BOOST_FIXTURE_TEST_CASE(radar_with_no_categories_shows_everything_on_the_field, ViewFixture) {
    const pw::Radar radar{sim.bus(), {.key = pw::Key::none}};
    BOOST_TEST(count_pixels(renderer.frame(), colors::green) == 2 * 16);
}

BOOST_FIXTURE_TEST_CASE(radar_shows_another_area_over_a_backdrop_and_filters_its_dots, ViewFixture) {
    pw::Radar radar{sim.bus(),
                    {.visible = true,
                     .place = pw::Rect{0, 0, 100, 50},
                     .area = [](const pw::Paint&) { return pw::Rect{-100, -60, 200, 200}; },
                     .backdrop = [](const pw::Paint& paint, const pw::Rect&,
                                    const pw::Rect& destination) { paint.canvas.rect(destination, colors::gray); }}};
    radar.show<Rock>(colors::red, 3,
                     [](const pw::Snapshot& world, pw::Entity rock) { return world.get<pw::Position>(rock).x < 0; });
    const pw::Pixels shown = renderer.frame();
    BOOST_TEST((find_color_bounds(shown, colors::gray) == pw::Rect{1, 1, 48, 48}));
    BOOST_TEST(count_pixels(shown, colors::red) == 9);
    BOOST_TEST((shown.at(12, 25) == colors::red));
}

BOOST_AUTO_TEST_SUITE_END()
