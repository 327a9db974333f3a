#include "views/frame_builder.hpp"
#include <pinwheel/components/online.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/plugins/widgets.hpp>
#include "support/drawing_fixture.hpp"
#include "views/frame_change_detector.hpp"

BOOST_FIXTURE_TEST_SUITE(frame_builder_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(only_an_unchanged_frame_is_skipped_and_only_for_a_quarter_second) {
    pw::Bus private_bus;
    pw::FrameChangeDetector detector;
    bool skipped = false;
    pw::FrameBuilder frame_builder{
        private_bus, {}, [&](const pw::RenderFrame& frame) { skipped = detector.is_redundant(frame); }};
    pw::Color dot_color = red;
    const pw::Subscription subscription =
        private_bus.on<pw::Paint>([&](const pw::Paint& paint) { paint.scene.define_image("dot", {2, 2, dot_color}); });
    const auto is_skipped = [&] {
        private_bus.post(pw::Restored{world.snapshot()});
        private_bus.post(pw::Frame{.seconds = 0.1F});
        private_bus.drain();
        return skipped;
    };
    const pw::Entity dot = world.spawn(pw::Position{9, 9}, pw::Sprite{.image = "dot"});
    frame_builder.resize({80, 60});
    BOOST_TEST((!is_skipped() && is_skipped() && is_skipped() && !is_skipped() && is_skipped()));
    world.get<pw::Position>(dot).x += 0.1F;
    BOOST_TEST((!is_skipped() && is_skipped()));
    dot_color = green;
    BOOST_TEST((!is_skipped() && is_skipped()));
    world.resource<pw::Camera>().centre = pw::Vec2{41, 30};
    BOOST_TEST((!is_skipped() && is_skipped()));
    detector.invalidate();
    BOOST_TEST(!is_skipped());
}

BOOST_AUTO_TEST_CASE(entity_that_wraps_horizontally_is_drawn_on_both_sides_even_above_the_field) {
    const pw::Entity climber = spawn_square({79, 1}, red);
    world.add(climber, pw::Wraps{.y = false});
    CHECK_BOX(draw(), red, 0, 0, 80, 5);
    world.add(climber, pw::Position{79, -99});
    world.resource<pw::Camera>().centre = {40, -99};
    BOOST_TEST(count_pixels(draw(), red) == 64);
    BOOST_TEST(renderer.frame(0.5F).at(0, 30) == black);
}

BOOST_AUTO_TEST_CASE(wrapping_entity_on_a_corner_is_drawn_in_all_four) {
    world.add(spawn_square({79, 1}, red), pw::Wraps{});
    const pw::Pixels pixels = draw();
    BOOST_TEST(count_pixels(pixels, red) == 64);
    BOOST_TEST(
        (pixels.at(0, 0) == red && pixels.at(79, 0) == red && pixels.at(0, 59) == red && pixels.at(79, 59) == red));
}

BOOST_AUTO_TEST_CASE(pointer_is_under_the_mouse_or_in_a_replay_the_recorded_players) {
    const auto get_pointer = [&] {
        std::optional<pw::Vec2> observed;
        draw([&](const pw::Paint& paint) { observed = paint.pointer; });
        return observed;
    };
    world.resource<pw::Camera>().centre = pw::Vec2{140, 130};
    BOOST_TEST(!get_pointer());
    bus.post(pw::PointerMoved{.screen = {-5, 20}});
    BOOST_TEST(!get_pointer());
    bus.post(pw::PointerMoved{.screen = {10, 20}});
    world.resource<pw::Dialogs>().players = {pw::Dialog{}};
    BOOST_TEST((get_pointer() == pw::Vec2{110, 120}));

    bus.post(pw::Started{.game = {}, .replaying = true});
    BOOST_TEST(!get_pointer());
    world.resource<pw::Inputs>() = {{{true, {3, 4}, {}, {}, {}}}, {5, 6}};
    BOOST_TEST((get_pointer() == pw::Vec2{5, 6}));
    world.resource<pw::Online>().on = true;
    BOOST_TEST((get_pointer() == pw::Vec2{3, 4}));
    world.resource<pw::Dialogs>().players[0]->pointer = pw::Vec2{7, 8};
    BOOST_TEST((get_pointer() == pw::Vec2{107, 108}));
}

BOOST_AUTO_TEST_CASE(insets_keep_the_largest_reservation_in_any_order_and_reset_each_frame) {
    for (const auto heights : {std::array{5.F, 9.F}, std::array{9.F, 5.F}}) {
        const auto first = bus.on<pw::Aim>([&](const pw::Aim& aim) { aim.insets.reserve_bottom(heights[0]); });
        const auto second = bus.on<pw::Aim>([&](const pw::Aim& aim) { aim.insets.reserve_bottom(heights[1]); });
        float covered = 0;
        draw([&](const pw::Paint& paint) { covered = paint.covered; });
        BOOST_TEST(covered == 9);
    }
    float covered = -1;
    draw([&](const pw::Paint& paint) { covered = paint.covered; });
    BOOST_TEST(covered == 0);
}

BOOST_AUTO_TEST_CASE(builder_destroyed_during_a_frame_submits_nothing) {
    pw::Bus private_bus;
    int submitted_count = 0;
    auto builder = std::make_unique<pw::FrameBuilder>(private_bus, pw::WindowOptions{},
                                                      [&](const pw::RenderFrame&) { ++submitted_count; });
    builder->resize({80, 60});
    const auto subscription = private_bus.on<pw::Paint>([&](const pw::Paint& paint) {
        builder.reset();
        paint.canvas.rect(paint.screen(), red);
    });
    private_bus.post(pw::Frame{});
    private_bus.drain();
    BOOST_TEST(!builder);
    BOOST_TEST(submitted_count == 0);
}

BOOST_AUTO_TEST_SUITE_END()
