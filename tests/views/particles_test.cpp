#include <pinwheel/events/run.hpp>
#include <pinwheel/views/particles.hpp>
#include <pinwheel/views/radar.hpp>
#include "views/view_fixture.hpp"

BOOST_AUTO_TEST_SUITE(particles_test)

using namespace view_fixture;

BOOST_FIXTURE_TEST_CASE(burst_spreads_from_its_event_and_expires, ViewFixture) {
    pw::Particles particles{sim.bus()};
    particles.on<Exploded>({.count = 200, .speed = 2, .ticks = 20, .size = 2, .drag = 0});
    sim.tap("boom");
    sim.step(5);
    BOOST_TEST(particles.count() == 200);
    const pw::Pixels spread = renderer.frame();
    BOOST_TEST(pw::length(get_lit_bounds(spread).centre() - pw::Vec2{60, 60}) < 2);
    BOOST_CHECK_CLOSE(get_lit_bounds(spread).width, 21.F, 15);
    BOOST_TEST((renderer.frame() == spread), "particles stand still while no tick comes");
    sim.step(16);
    BOOST_TEST(particles.count() == 0);
}

BOOST_FIXTURE_TEST_CASE(trail_leaves_an_entity_against_its_heading, ViewFixture) {
    pw::Particles particles{sim.bus()};
    particles.trail<Ship>({.count = 3, .size = 2, .angle = pw::pi, .spread = 0, .offset = 10});
    sim.step(8);
    BOOST_TEST(particles.count() == 24);
    const pw::Rect trail = get_lit_bounds(renderer.frame());
    BOOST_TEST(trail.centre().x == 120);
    BOOST_TEST(trail.bottom() == 51);
    BOOST_TEST(trail.height > 8);
}

BOOST_FIXTURE_TEST_CASE(particles_freeze_on_a_pause_screen, ViewFixture) {
    sim.edit([](pw::World& world) { world.resource<pw::Screen>().next = "paused"; });
    pw::Particles particles{sim.bus()};
    particles.trail<Ship>({}).pause_on({"paused"}).burst({60, 60}, {.count = 9, .ticks = 4});
    sim.step();
    const pw::Pixels first = renderer.frame(0.5F);
    sim.step(10);
    BOOST_TEST((renderer.frame() == first));
    BOOST_TEST(particles.count() == 9);

    particles.pause_on({"play"});
    sim.step();
    BOOST_TEST((renderer.frame() != first));
}

BOOST_FIXTURE_TEST_CASE(particles_wrap_when_they_or_the_camera_wrap, ViewFixture) {
    pw::Particles particles{sim.bus()};
    const auto count_lit_pixels = [&](pw::Vec2 at, pw::Wraps wraps, bool camera_wraps) {
        sim.edit([&](pw::World& world) { world.resource<pw::Camera>().wraps = camera_wraps; });
        particles.burst(at, {.count = 1, .size = 4, .wraps = wraps});
        return count_pixels(renderer.frame(), colors::white);
    };
    BOOST_TEST(count_lit_pixels({0, 0}, {false, false}, false) == 4);
    BOOST_TEST(count_lit_pixels({0, 0}, {}, false) == 16);
    BOOST_TEST(count_lit_pixels({0, 0}, {.y = false}, false) == 8);
    BOOST_TEST(count_lit_pixels({-10, 50}, {false, false}, false) == 0);
    BOOST_TEST(count_lit_pixels({-10, 50}, {false, false}, true) == 16);
}

BOOST_FIXTURE_TEST_CASE(particles_are_bounded_and_are_removed_by_a_load, ViewFixture) {
    pw::Particles particles{sim.bus()};
    particles.burst({}, {.count = 2'000'000'000});
    BOOST_TEST(particles.count() == pw::Particles::max_count);
    sim.edit([](pw::World&) {});
    BOOST_TEST(particles.count() == 0);
}

BOOST_FIXTURE_TEST_CASE(headless_run_makes_no_particles, ViewFixture) {
    pw::Particles particles{sim.bus()};
    sim.bus().post(pw::Started{.game = nullptr, .headless = true});
    sim.step();
    particles.burst({});
    BOOST_TEST(particles.count() == 0);
}

BOOST_FIXTURE_TEST_CASE(world_is_the_same_with_these_views_and_without, ViewFixture) {
    const pw::Radar radar{sim.bus(), {.visible = true}};
    pw::Particles particles{sim.bus()};
    particles.on<Exploded>({}).trail<Ship>({});
    pw::Sim plain{make_game()};
    plain.step();
    for (pw::Sim* each : {&sim, &plain}) {
        each->tap("boom");
        each->step(3);
        renderer.frame();
        each->step(3);
    }
    BOOST_TEST(sim.snapshot().hash() == plain.snapshot().hash());
}

BOOST_AUTO_TEST_SUITE_END()
