#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/events/time.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(clock_test)

namespace {

struct ClockFixture {
    explicit ClockFixture(int rate) : clock{bus, {.frames_per_second = rate}} {}

    pw::Bus bus;
    pw::Clock clock;
    int ticks = 0;
    float blend = 0;
    pw::Subscription on_tick = bus.on<pw::Tick>([this](const pw::Tick&) { ++ticks; });
    pw::Subscription on_frame = bus.on<pw::Frame>([this](const pw::Frame& frame) { blend = frame.blend; });
};

}  // namespace

BOOST_AUTO_TEST_CASE(there_are_sixty_ticks_a_second_at_any_frame_rate) {
    for (const int rate : {1, 7, 30, 60, 75, 144, 1000}) {
        ClockFixture run{rate};
        for (int frame = 0; frame < 10 * rate; ++frame) {
            run.clock.turn(1.0 / rate);
        }
        BOOST_TEST(run.ticks == 600);
    }
}

BOOST_AUTO_TEST_CASE(drawn_time_advances_evenly_at_144_frames_a_second) {
    ClockFixture run{144};
    for (int frame = 1; frame <= 144; ++frame) {
        run.clock.turn(1.0 / 144);
        BOOST_REQUIRE_SMALL(run.ticks + double{run.blend} - frame * 60.0 / 144, 1e-3);
    }
}

BOOST_AUTO_TEST_CASE(long_stall_costs_a_few_ticks_and_then_the_rate_is_normal) {
    ClockFixture run{60};
    run.clock.turn(10);
    BOOST_TEST(run.ticks == pw::Clock::max_catch_up);
    run.clock.turn(1.0 / 60);
    BOOST_TEST(run.ticks == pw::Clock::max_catch_up + 1);
}

BOOST_AUTO_TEST_CASE(pace_scales_the_ticks) {
    ClockFixture run{60};
    for (const float speed : {0.0F, 0.25F, 8.0F}) {
        run.ticks = 0;
        run.bus.post(pw::Pace{speed});
        for (int frame = 0; frame < 60; ++frame) {
            run.clock.turn(1.0 / 60);
        }
        BOOST_TEST(run.ticks == 60 * speed);
    }
}

BOOST_AUTO_TEST_SUITE_END()
