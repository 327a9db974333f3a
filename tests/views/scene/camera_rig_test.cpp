#include <cmath>
#include <pinwheel/core/trigonometry.hpp>
#include <set>
#include "support/drawing_fixture.hpp"

namespace {

using namespace pw::colors;

struct CameraRigFixture : DrawingFixture {
    CameraRigFixture() {
        world.add(hero, pw::CameraTarget{});
        view = [this](const pw::Paint& paint) { panes.assign(paint.panes.begin(), paint.panes.end()); };
    }

    /// Moves the hero by `displacement` in each of `tick_count` ticks, and draws `frames_per_tick` frames in each.
    void advance(pw::Vec2 displacement, int tick_count = 1, int frames_per_tick = 1) {
        for (int tick = 0; tick < tick_count; ++tick) {
            world.get<pw::Position>(hero) += displacement;
            step();
            for (int frame = 1; frame <= frames_per_tick; ++frame) {
                pixels =
                    renderer.frame(to_float(frame) / to_float(frames_per_tick), 1 / to_float(60 * frames_per_tick));
            }
        }
    }
    /// Draws the current tick again after `seconds`.
    void wait(float seconds) { pixels = renderer.frame(1, seconds); }
    [[nodiscard]] pw::Vec2 get_centre(std::size_t pane_index = 0) const { return panes.at(pane_index).camera_centre; }
    pw::CameraRig& get_rig() { return world.resource<pw::CameraRig>(); }

    pw::Entity hero = spawn_square({500, 500}, red);
    std::vector<pw::Pane> panes;
    pw::Pixels pixels;
};

bool is_near(pw::Vec2 actual, pw::Vec2 expected, float tolerance = 0.02F) {
    BOOST_TEST_INFO("actual " << actual.x << ", " << actual.y << "; expected " << expected.x << ", " << expected.y);
    return pw::length(actual - expected) <= tolerance;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(camera_rig_test, CameraRigFixture)

BOOST_AUTO_TEST_CASE(smoothing_lags_equally_at_any_frame_rate_and_comes_to_rest) {
    get_rig().smoothing_seconds = 0.1F;
    for (const int frames_per_tick : {1, 3}) {
        advance({});
        const pw::Vec2 start = get_centre();
        advance({2, 0}, 6, frames_per_tick);
        // After one time constant at a speed of 12 units per time constant, the lag is 12 * (1 - 1 / e).
        BOOST_TEST(is_near(get_centre(), start + pw::Vec2{12 / std::exp(1.F), 0}));
        wait(2);
        BOOST_TEST((get_centre() == world.get<pw::Position>(hero)));
    }
}

BOOST_AUTO_TEST_CASE(teleport_and_load_are_not_smoothed) {
    get_rig().smoothing_seconds = 1;
    advance({});
    const pw::Snapshot start = world.snapshot();
    pw::teleport(world, hero, {900, 100});
    advance({});
    BOOST_TEST(is_near(get_centre(), {900, 100}));
    bus.post(pw::Restored{start});
    wait(0.01F);
    BOOST_TEST(is_near(get_centre(), {500, 500}));
}

BOOST_AUTO_TEST_CASE(dead_zone_is_in_logical_pixels_and_holds_the_camera_until_the_target_leaves_it) {
    get_rig().dead_zone = {40, 20};
    world.resource<pw::Camera>().zoom = 2;
    advance({});
    advance({1, -1}, 5);
    BOOST_TEST(is_near(get_centre(), {500, 500}));
    advance({1, -1}, 8);
    BOOST_TEST(is_near(get_centre(), {503, 492}));
    advance({-1, 1}, 10);
    BOOST_TEST(is_near(get_centre(), {503, 492}));
}

BOOST_AUTO_TEST_CASE(look_ahead_eases_to_a_lead_and_back) {
    get_rig().look_ahead_ticks = 10;
    advance({});
    advance({2, 0});
    BOOST_TEST(get_centre().x > 502);
    BOOST_TEST(get_centre().x < 504);
    wait(5);
    BOOST_TEST(is_near(get_centre(), {522, 500}));
    advance({});
    wait(5);
    BOOST_TEST(is_near(get_centre(), {502, 500}));
}

BOOST_AUTO_TEST_CASE(smoothing_and_look_ahead_stay_within_the_bounds) {
    get_rig() = {.smoothing_seconds = 0.05F, .look_ahead_ticks = 30};
    world.resource<pw::Camera>().bounds = pw::Rect{0, 0, 560, 1000};
    for (int tick = 0; tick < 40; ++tick) {
        advance({3, 0});
        BOOST_TEST(panes.front().world.right() <= 560);
    }
    BOOST_TEST(is_near(get_centre(), {520, 500}));
}

BOOST_AUTO_TEST_CASE(framing_zooms_out_between_its_limits_and_holds_after_the_last_target_is_destroyed) {
    const pw::Entity other = spawn_square({520, 500}, green);
    get_rig() = {.targets = {hero, other}, .framing_margin = 10, .min_zoom = 0.25F};
    advance({});
    BOOST_TEST(is_near(get_centre(), {510, 500}));
    BOOST_TEST(panes.front().zoom == 1);
    advance({-100, 0});
    CHECK_BOX(pixels, red, 8, 28, 4, 4);
    CHECK_BOX(pixels, green, 68, 28, 4, 4);
    advance({0, 1000});
    BOOST_TEST(panes.front().zoom == 0.25F);
    world.destroy(hero);
    step();
    wait(0);
    BOOST_TEST(is_near(get_centre(), {520, 500}));
    world.destroy(other);
    step();
    wait(0);
    BOOST_TEST(is_near(get_centre(), {520, 500}));
}

BOOST_AUTO_TEST_CASE(rotation_turns_the_picture_the_culling_and_the_pointer) {
    spawn_square({500, 534}, green);  // Outside the unrotated view.
    get_rig().rotation = pw::pi / 2;
    advance({});
    CHECK_BOX(pixels, green, 70, 26, 8, 8);
    BOOST_TEST(is_near(renderer.to_world({74, 30}), {500, 534}));
    BOOST_TEST(is_near(pw::convert_to_screen(panes, {500, 534}), {74, 30}));
    world.resource<pw::Camera>().bounds = pw::Rect{490, 490, 1000, 1000};
    advance({});
    BOOST_TEST(is_near(get_centre(), {520, 530}));
}

BOOST_AUTO_TEST_CASE(each_viewport_has_its_own_motion_and_pointer) {
    const pw::Subscription subscription = bus.on<pw::Aim>([&](const pw::Aim& aim) {
        aim.viewports = {{{0, 0, 40, 60}, {.follow = hero}, {.dead_zone = {30, 30}}},
                         {{40, 0, 40, 60}, {.follow = hero}, {.rotation = pw::pi}}};
    });
    advance({});
    advance({10, 0});
    BOOST_TEST(is_near(get_centre(0), {500, 500}));
    BOOST_TEST(is_near(get_centre(1), {510, 500}));
    BOOST_TEST(is_near(renderer.to_world({30, 30}), {510, 500}));
    BOOST_TEST(is_near(renderer.to_world({65, 40}), {505, 490}));
    CHECK_BOX(pixels, red, 26, 26, 38, 8);
}

BOOST_AUTO_TEST_CASE(smoothing_is_continuous_across_the_edge_of_a_wrapping_field) {
    world.get<pw::Position>(hero) = {70, 30};
    world.add(hero, pw::Wraps{});
    world.resource<pw::Camera>().wraps = true;
    get_rig() = {.smoothing_seconds = 0.05F, .look_ahead_ticks = 2};
    advance({});
    for (int tick = 0; tick < 20; ++tick) {
        const float previous_x = get_centre().x;
        advance({world.get<pw::Position>(hero).x == 79 ? -79.F : 1.F, 0});
        BOOST_TEST(get_centre().x > previous_x);
        BOOST_TEST(get_centre().x < previous_x + 1.2F);
    }
}

BOOST_AUTO_TEST_CASE(pixel_exact_camera_has_a_whole_zoom_and_a_steady_picture) {
    get_rig().pixel_exact = true;
    world.resource<pw::Camera>().zoom = 2.6F;
    world.get<pw::Shape>(hero).size = {5, 5};
    spawn_square({490.4F, 492}, green);
    spawn_square({512.8F, 509}, blue);
    for (int tick = 0; tick < 10; ++tick) {
        advance({0.37F, 0});
        BOOST_TEST(panes.front().zoom == 2);
        CHECK_BOX(pixels, red, 34, 24, 10, 10);
        BOOST_TEST(find_color_bounds(pixels, blue).x - find_color_bounds(pixels, green).x == 46);
    }
}

BOOST_AUTO_TEST_CASE(whole_scaling_keeps_stationary_entities_and_the_target_steady) {
    pw::Bus snapping_bus;
    SoftwareRenderer snapping_renderer{snapping_bus, {.whole_scaling = true}};
    world.get<pw::Shape>(hero).size = {5, 5};
    spawn_square({480, 485}, green);
    spawn_square({520.4F, 515}, blue);
    std::set<float> distances;
    std::set<float> hero_edges;
    for (int tick = 0; tick < 20; ++tick) {
        world.get<pw::Position>(hero).x += 0.37F;
        snapping_bus.post(pw::Stepped{world.snapshot()});
        pixels = snapping_renderer.frame();
        distances.insert(find_color_bounds(pixels, blue).x - find_color_bounds(pixels, green).x);
        hero_edges.insert(find_color_bounds(pixels, red).x);
    }
    BOOST_TEST(distances == std::set<float>{40});
    BOOST_TEST(hero_edges == std::set<float>{37});
}

BOOST_AUTO_TEST_CASE(invalid_rig_is_an_error_that_names_the_field_and_the_value) {
    get_rig() = {.smoothing_seconds = -2};
    BOOST_TEST(contains(error_of([&] { draw(); }), "smoothing_seconds must be finite and at least 0, but is -2"));
    get_rig() = {.min_zoom = 0};
    BOOST_TEST(contains(error_of([&] { draw(); }), "min_zoom must be finite and above 0, but is 0"));
    get_rig() = {.rotation = 1};
    world.resource<pw::Camera>().wraps = true;
    BOOST_TEST(contains(error_of([&] { draw(); }), "rotation must be 0 if its Camera wraps, but is 1"));
}

BOOST_AUTO_TEST_SUITE_END()
