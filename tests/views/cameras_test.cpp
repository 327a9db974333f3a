#include <pinwheel/components/screen.hpp>
#include <pinwheel/events/run.hpp>
#include "support/drawing_fixture.hpp"

BOOST_FIXTURE_TEST_SUITE(cameras_test, DrawingFixture)

using namespace pw::colors;

BOOST_AUTO_TEST_CASE(camera_follows_the_local_player_within_its_bounds) {
    world.add(spawn_square({500, 500}, red), pw::CameraTarget{0});
    world.add(spawn_square({10, 300}, green), pw::CameraTarget{1});
    world.resource<pw::Camera>() = {.zoom = 2, .bounds = pw::Rect{0, 0, 1000, 1000}};
    CHECK_BOX(draw(), red, 32, 22, 16, 16);
    bus.post(pw::Seated{1});
    CHECK_BOX(draw(), green, 12, 22, 16, 16);
}

BOOST_AUTO_TEST_CASE(camera_stays_where_its_target_was_destroyed_until_the_screen_changes) {
    const pw::Entity hero = spawn_square({500, 500}, red);
    world.add(hero, pw::CameraTarget{});
    spawn_square({510, 500}, green);
    spawn_square({10, 10}, blue);
    draw();
    world.destroy(hero);
    CHECK_BOX(draw(), green, 46, 26, 8, 8);
    world.resource<pw::Screen>().name = "title";
    CHECK_BOX(draw(), blue, 6, 6, 8, 8);
}

BOOST_AUTO_TEST_CASE(viewports_show_one_world_at_their_own_zooms) {
    const pw::Entity hero = spawn_square({40, 30}, red);
    const pw::Subscription subscription = bus.on<pw::Aim>(
        [&](const pw::Aim& aim) { aim.viewports.push_back({{0, 0, 20, 20}, {.follow = hero, .zoom = 0.5F}}); });
    const pw::Pixels pixels = draw([](const pw::Paint& paint) {
        paint.scene.rect({0, 0, 10, 10}, green);  // The inset hides it, and does not reach it.
        BOOST_TEST((paint.to_world({12, 10}) == pw::Vec2{44, 30}));
        BOOST_TEST((paint.to_world({50, 50}) == pw::Vec2{50, 50}));
    });
    BOOST_TEST(count_pixels(pixels, red) == 64 + 16);
    BOOST_TEST(count_pixels(pixels, green) == 0);
}

BOOST_AUTO_TEST_CASE(wrapping_camera_repeats_the_field_with_no_seam) {
    const pw::Entity ship = spawn_square({1, 59}, red);
    world.add(ship, pw::Wraps{});
    world.resource<pw::Camera>() = {.follow = ship, .wraps = true};
    const auto ground = [](const pw::Paint& paint) { paint.scene.layer(-1).rect(paint.screen(), blue); };
    CHECK_BOX(draw(ground), red, 36, 26, 8, 8);
    pw::Random random{5};
    for (int i = 0; i < 30; ++i) {
        world.get<pw::Position>(ship) = random.point_in({0, 0, 80, 60});
        world.resource<pw::Camera>().zoom = random.real(0.3F, 2);
        BOOST_TEST(count_pixels(draw(ground), black) == 0);
    }
}

BOOST_AUTO_TEST_CASE(shake_moves_the_scene_but_not_the_pointer_and_decays) {
    spawn_square({40, 30}, red);
    const pw::Pixels still = draw();
    bus.post(pw::CameraShake{10, 1});
    BOOST_TEST((renderer.frame() != still));
    BOOST_TEST((renderer.to_world({7, 9}) == pw::Vec2{7, 9}));
    BOOST_TEST((renderer.frame(1, 1) == still));
}

BOOST_AUTO_TEST_CASE(culled_geometry_needs_no_draw_call_and_an_invalid_zoom_is_an_error) {
    spawn_square({-4, 30}, red);
    world.spawn(pw::Position{300, 0}, pw::Shape::circle(9, red), pw::Text{"far"});
    draw();
    BOOST_TEST(renderer.get_batch_count() == 0);
    world.resource<pw::Camera>().zoom = 0;
    BOOST_TEST(contains(error_of([&] { draw(); }), "zoom must be"));
}

BOOST_AUTO_TEST_SUITE_END()
