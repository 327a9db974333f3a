// A game whose types have the names of built-in ones plays online.

#include <pinwheel/pinwheel.hpp>
#include "network_simulation.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(builtin_names_test)

namespace {

struct Timer {
    int ring_count = 0;
};
PINWHEEL_DESCRIBE(Timer, ring_count)

struct Light {
    int radius = 0;
};
PINWHEEL_DESCRIBE(Light, radius)

struct Typed {
    int amount = 0;
    int player = 0;
};
PINWHEEL_DESCRIBE(Typed, amount, player)

pw::Game make_game() {
    pw::Game game{"lamps", {100, 100}};
    game.use(pw::timers);
    game.accept<Typed>();
    game.setup([](pw::World& world) { world.spawn(Timer{}, Light{1}, pw::Timer::every(10)); });
    game.on<pw::TimerRang>(
        [](pw::World& world, const pw::TimerRang& rang) { ++world.get<Timer>(rang.entity).ring_count; });
    game.on<Typed>(
        [](pw::World& world, const Typed& typed) { world.get<Light>(world.single<Light>()).radius += typed.amount; });
    game.on<pw::Typed>(
        [](pw::World& world, const pw::Typed&) { world.get<Light>(world.single<Light>()).radius += 100; });
    return game;
}

}  // namespace

BOOST_AUTO_TEST_CASE(late_joiner_gets_both_timers_and_sends_both_commands) {
    NetworkSimulation simulation{make_game()};
    simulation.last_tick = 300;
    SimulatedPeer& host = simulation.add_host();
    BOOST_REQUIRE(simulation.run_until([&] { return host.confirmed.tick() >= 35; }));
    SimulatedPeer& client = simulation.add_client(host);
    BOOST_REQUIRE(simulation.run_until([&] { return client.has_slot(); }));
    simulation.run_for(500);
    client.bus.post(Typed{20});
    client.bus.post(pw::Typed{"a"});
    BOOST_REQUIRE(simulation.run_until([&] { return !host.is_running() && !client.is_running(); }));

    BOOST_TEST(host.error + client.error == "");
    BOOST_TEST(client.confirmed.hash() == host.confirmed.hash());
    const pw::Entity lamp = client.confirmed.single<Light>();
    BOOST_TEST(client.confirmed.get<Light>(lamp).radius == 121);
    BOOST_TEST(client.confirmed.get<Timer>(lamp).ring_count == 30);
    BOOST_TEST(client.confirmed.get<pw::Timer>(lamp).repeat == 10);
}

BOOST_AUTO_TEST_SUITE_END()
