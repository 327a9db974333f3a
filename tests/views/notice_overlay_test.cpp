#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/views/hud.hpp>
#include <pinwheel/views/tools/inspector.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(notice_overlay_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(notice_shows_on_its_players_machine_and_above_the_hud) {
    const auto is_shown = [&](const pw::Notice& notice) {
        bus.post(notice);
        const bool shown = count_pixels(draw(), white) > 0;
        renderer.frame(1, 10);
        return shown;
    };
    pw::Hud hud{bus, {.size = 8, .color = red}};
    hud.label(pw::Align::bottom, [](const pw::Snapshot&) { return "H\nH"; });
    const int label = count_pixels(draw(), red);
    BOOST_TEST(is_shown({"Check", 1}));
    bus.post(pw::Seated{0});
    BOOST_TEST((is_shown({"Check"}) && is_shown({"Check", 0}) && !is_shown({"Check", 1})));
    bus.post(pw::Notice{"Check"});
    BOOST_TEST(count_pixels(draw(), red) == label);
}

BOOST_AUTO_TEST_CASE(notice_does_not_overlap_the_inspector) {
    world.resource<pw::Field>() = {400, 120};
    const pw::Inspector inspector{bus};
    bus.post(pw::KeyDown{pw::Key::f1});
    bus.post(pw::Notice{"Loaded"});
    const pw::Pixels first_frame = draw();
    BOOST_TEST(find_color_bounds(first_frame, white).right() < 190);
    BOOST_TEST(find_color_bounds(first_frame, white).width > 30);
    BOOST_TEST((find_color_bounds(draw(), white) == find_color_bounds(first_frame, white)));
}

BOOST_AUTO_TEST_CASE(load_or_seek_removes_only_the_notices_that_rules_emitted) {
    bus.post(pw::Notice{"Saved"});
    const int posted = count_pixels(draw(), white);
    bus.post_emitted(pw::Notice{"Round 2"}, 1);
    BOOST_TEST(count_pixels(draw(), white) != posted);
    bus.post(pw::Restored{world.snapshot()});
    BOOST_TEST(count_pixels(draw(), white) == posted);
}

BOOST_AUTO_TEST_CASE(notice_expires) {
    bus.post(pw::Notice{"Saved"});
    BOOST_TEST(count_pixels(draw(), white) > 0);
    renderer.frame(1, 10);
    BOOST_TEST(count_pixels(draw(), black) == 80 * 60);
}

BOOST_AUTO_TEST_SUITE_END()
