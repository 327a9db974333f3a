#include <pinwheel/components/collider_shapes.hpp>
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/tiles/tile_shapes.hpp>
#include <pinwheel/views/lighting.hpp>
#include "support/drawing_fixture.hpp"

BOOST_AUTO_TEST_SUITE(lighting_test)

namespace {

/// A white scene with no ambient light, so that a pixel shows the light that reaches it.
struct LightingFixture : DrawingFixture {
    pw::Entity spawn_light(pw::Vec2 position, const pw::Light& light = {.radius = 200}) {
        return world.spawn(pw::Position{position}, light);
    }
    /// Returns the brightness of one pixel in a new frame.
    int render_brightness(int x, int y) { return draw().at(x, y).r; }

    pw::Lighting lighting{bus, {.ambient = pw::colors::black, .scale = 1}};
    pw::Subscription backdrop = bus.on<pw::Paint>(
        [](const pw::Paint& paint) { paint.scene.layer(-1).rect({-1000, -1000, 2000, 2000}, pw::colors::white); });
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(brightness_falls_to_the_ambient_level_at_the_radius, LightingFixture) {
    spawn_light({20, 30}, {.radius = 30, .color = pw::colors::red});
    lighting.set_ambient({0, 0, 100});
    const pw::Pixels frame = draw();
    BOOST_TEST(frame.at(20, 30).r > 248);
    BOOST_TEST(std::abs(frame.at(35, 30).r - 90) < 8);
    BOOST_TEST(frame.at(51, 30).r == 0);
    BOOST_TEST(frame.at(20, 30).g == 0);
    BOOST_TEST(frame.at(70, 30).b == 100);
}

BOOST_FIXTURE_TEST_CASE(cone_and_offset_follow_the_heading, LightingFixture) {
    const pw::Entity light = spawn_light({40, 30}, {.radius = 200, .spread = 1, .offset = {10, 0}});
    BOOST_TEST(render_brightness(70, 30) > 200);
    BOOST_TEST(render_brightness(45, 30) == 0);
    BOOST_TEST(render_brightness(60, 45) == 0);
    world.add(light, pw::Heading{pw::pi / 2});
    BOOST_TEST(render_brightness(40, 55) > 200);
    BOOST_TEST(render_brightness(70, 30) == 0);
}

BOOST_FIXTURE_TEST_CASE(solid_is_lit_and_its_shadow_follows_each_change, LightingFixture) {
    spawn_light({10, 30});
    const pw::Entity box = world.spawn(pw::Position{40, 30}, pw::Collider::box({10, 10}));
    BOOST_TEST(render_brightness(60, 30) > 150, "a collider without a Solid casts no shadow");
    world.add(box, pw::Solid{});
    const pw::Snapshot with_shadow = world.snapshot();
    BOOST_TEST(render_brightness(60, 30) == 0);
    BOOST_TEST(render_brightness(42, 30) > 150);
    BOOST_TEST(render_brightness(60, 45) > 150);
    world.get<pw::Collider>(box).size.y = 30;
    BOOST_TEST(render_brightness(60, 45) == 0);
    world.get<pw::Position>(box).x = 5000;
    BOOST_TEST(render_brightness(60, 30) > 150);
    world.destroy(box);
    const pw::Entity body = world.spawn(pw::Position{40, 45}, pw::Collider::circle(5), pw::RigidBody{});
    BOOST_TEST(render_brightness(60, 55) == 0);
    world.add(body, pw::Sensor{});
    BOOST_TEST(render_brightness(60, 55) > 150);

    bus.post(pw::Restored{with_shadow});
    BOOST_TEST(renderer.frame().at(60, 30).r == 0);
}

BOOST_FIXTURE_TEST_CASE(convex_shapes_rotate_and_plain_colliders_only_on_request, LightingFixture) {
    spawn_light({10, 30});
    const pw::Entity bar =
        world.spawn(pw::Position{40, 30}, pw::Heading{pw::pi / 2}, pw::Collider::box({30, 2}), pw::Solid{});
    BOOST_TEST(render_brightness(60, 45) > 150);
    world.add(bar, pw::RotatesCollider{});
    BOOST_TEST(render_brightness(60, 45) == 0);
    world.remove<pw::Collider>(bar);
    world.add(bar, pw::ConvexCollider::capsule({-15, 0}, {15, 0}, 2));
    BOOST_TEST(render_brightness(60, 45) == 0);
    world.get<pw::Heading>(bar).angle = 0;
    BOOST_TEST(render_brightness(60, 45) > 150);
    world.add(bar, pw::ChainCollider{.points = {{0, 0}, {0, 15}}});
    BOOST_TEST(render_brightness(60, 45) == 0);
}

BOOST_FIXTURE_TEST_CASE(light_ignores_other_layers_and_shapes_that_contain_it, LightingFixture) {
    const pw::Entity light = spawn_light({10, 30}, {.radius = 200, .shadow_layers = 1});
    world.spawn(pw::Position{10, 30}, pw::Collider::box({6, 6}), pw::Solid{});
    world.spawn(pw::Position{40, 30}, pw::Collider::box({6, 6}).on(2), pw::Solid{});
    BOOST_TEST(render_brightness(60, 30) > 150);
    world.get<pw::Light>(light).shadow_layers = 2;
    BOOST_TEST(render_brightness(60, 30) == 0);
    world.get<pw::Light>(light).casts_shadows = false;
    BOOST_TEST(render_brightness(60, 30) > 150);
}

BOOST_FIXTURE_TEST_CASE(opaque_tiles_are_lit_and_hide_what_is_behind_them, LightingFixture) {
    auto& map = world.resource<pw::TileMap>();
    map = pw::parse_tile_map("....#...\n....#...\n....#...\n....#...\n....#...\n....#...\n");
    map.tile_size = 10;
    spawn_light({15, 30});
    const pw::Pixels frame = draw();
    for (int y = 0; y < 60; ++y) {
        BOOST_TEST(frame.at(41, y).r > 150);
        BOOST_TEST(frame.at(48, y).r > 150);
        BOOST_TEST(frame.at(52, y).r == 0);
    }
    world.resource<pw::TileMap>().dig({4, 3});
    BOOST_TEST(render_brightness(70, 35) > 100);
    BOOST_TEST(render_brightness(70, 22) == 0);
    world.resource<pw::TileShapes>().shapes = {pw::TileShape::slope(pw::wall_tile, 0.1F, 0.1F)};
    BOOST_TEST(render_brightness(70, 22) > 100);
}

BOOST_FIXTURE_TEST_CASE(light_and_shadows_cross_a_wrapping_edge, LightingFixture) {
    const pw::Entity light = spawn_light({75, 30}, {.radius = 39});
    BOOST_TEST(render_brightness(10, 30) == 0);
    world.add(light, pw::Wraps{});
    BOOST_TEST(std::abs(render_brightness(10, 30) - render_brightness(59, 30)) < 4);
    BOOST_TEST(render_brightness(10, 30) > 100);
    world.spawn(pw::Position{4, 30}, pw::Collider::box({4, 8}), pw::Solid{});
    BOOST_TEST(render_brightness(10, 30) == 0);

    world.remove<pw::Wraps>(light);
    world.resource<pw::Camera>() = {.centre = pw::Vec2{80, 30}, .wraps = true};
    BOOST_TEST(render_brightness(41, 30) > 150);
    BOOST_TEST(render_brightness(50, 30) == 0);
}

BOOST_FIXTURE_TEST_CASE(solid_that_wraps_casts_a_shadow_on_both_sides, LightingFixture) {
    spawn_light({2, 10});
    world.spawn(pw::Position{79, 30}, pw::Collider::box({14, 4}), pw::Solid{}, pw::Wraps{});
    BOOST_TEST(render_brightness(2, 50) == 0);
    BOOST_TEST(render_brightness(20, 50) > 150);
}

BOOST_FIXTURE_TEST_CASE(light_and_solid_outside_the_view_affect_it, LightingFixture) {
    spawn_light({-600, 30}, {.radius = 3000});
    world.spawn(pw::Position{-300, 0}, pw::Collider::box({4, 60}), pw::Solid{});
    BOOST_TEST(render_brightness(40, 20) == 0);
    BOOST_TEST(render_brightness(40, 40) > 150);
}

BOOST_FIXTURE_TEST_CASE(view_light_lasts_one_frame_and_leaves_the_world_unchanged, LightingFixture) {
    world.spawn(pw::Position{40, 30}, pw::Collider::box({10, 10}), pw::Solid{});
    const pw::Pixels frame =
        draw([&](const pw::Paint& paint) { lighting.draw_light(paint, pw::Vec2{10, 30}, {.radius = 200}); });
    BOOST_TEST(frame.at(20, 30).r > 200);
    BOOST_TEST(frame.at(60, 30).r == 0);
    BOOST_TEST(world.count<pw::Light>() == 0);
    BOOST_TEST(render_brightness(20, 30) == 0);
}

BOOST_FIXTURE_TEST_CASE(only_the_listed_screens_are_lit, DrawingFixture) {
    const pw::Lighting lighting{bus, {.ambient = pw::colors::black, .screens = {"play"}}};
    spawn_square({40, 30}, pw::colors::red);
    world.resource<pw::Screen>().name = "title";
    BOOST_TEST((draw().at(40, 30) == pw::colors::red));
    world.resource<pw::Screen>().name = "play";
    BOOST_TEST((draw().at(40, 30) == pw::colors::black));
}

BOOST_FIXTURE_TEST_CASE(errors_name_the_option_and_its_value, LightingFixture) {
    BOOST_TEST(contains(error_of([&] { const pw::Lighting invalid{bus, {.scale = 2}}; }), "at most 1, but is 2"));
    const pw::Entity light = spawn_light({}, {.radius = -5});
    BOOST_TEST(contains(error_of([&] { draw(); }), "Light of entity " + to_string(light) + " has radius -5"));
}

BOOST_AUTO_TEST_SUITE_END()
