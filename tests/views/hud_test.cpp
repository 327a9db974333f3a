#include <pinwheel/components/screen.hpp>
#include <pinwheel/views/hud.hpp>
#include <pinwheel/views/tools/time_bar.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(hud_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(hud_stacks_labels_that_follow_the_world) {
    const pw::Pixels expected = draw([](const pw::Paint& paint) {
        paint.canvas.text({4, 4}, "T 2", {.size = 8});
        paint.canvas.text({4, 16}, "FPS 30", {.size = 8});
        paint.canvas.text({76, 56}, "end", {.size = 8, .align = pw::Align::bottom_right});
    });
    pw::Hud hud{bus, {.size = 8}};
    hud.label(pw::Align::top_left, [](const pw::Snapshot&) { return ""; })
        .label(pw::Align::bottom_right, [](const pw::Snapshot&) { return "end"; })
        .number(pw::Align::top_left, "T", &pw::Elapsed::ticks)
        .fps(pw::Align::top_left);
    view = {};
    for (int frame = 0; frame < 20; ++frame) {
        renderer.frame(1, 1.F / 30);
    }
    BOOST_TEST((draw() == expected));
}

BOOST_AUTO_TEST_CASE(labels_are_drawn_only_on_their_screens) {
    pw::Hud hud{bus, {.size = 8}};
    hud.screens({"play"}).label(pw::Align::top, [](const pw::Snapshot&) { return "-"; });
    hud.screens({}).label(pw::Align::left, "--");
    BOOST_TEST(count_pixels(draw(), white) == 10);
    world.resource<pw::Screen>().name = "play";
    BOOST_TEST(count_pixels(draw(), white) == 15);
    hud.screens({"paly"}).label(pw::Align::right, [](const pw::Snapshot&) { return "-"; });
    BOOST_TEST(error_of([&] { draw(); }) == "unknown screen \"paly\"; this game has: play, title");
}

BOOST_AUTO_TEST_CASE(time_bar_lifts_only_the_huds_bottom_labels) {
    const pw::TimeBar bar{bus};
    pw::Hud hud{bus, {.size = 8, .color = red}};
    hud.label(pw::Align::bottom, [](const pw::Snapshot&) { return "H"; });
    hud.style({.size = 8, .color = green}).label(pw::Align::left, [](const pw::Snapshot&) { return "H"; });
    const pw::Pixels plain = draw();
    const pw::Rect label = find_color_bounds(plain, red);
    bus.post(pw::TimeMode{0});
    CHECK_BOX(draw(), red, label.x, label.y - 8, label.width, label.height);
    BOOST_TEST((find_color_bounds(draw(), green) == find_color_bounds(plain, green)));
    bus.post(pw::TimeMode{1});
    BOOST_TEST((draw() == plain));
}

BOOST_AUTO_TEST_SUITE_END()
