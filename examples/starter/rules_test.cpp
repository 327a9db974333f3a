#define BOOST_TEST_MODULE rules
#include "rules.hpp"
#include <boost/test/unit_test.hpp>
#include <pinwheel/pinwheel.hpp>

BOOST_AUTO_TEST_CASE(walking_onto_the_coin_scores) {
    pw::Sim sim{make_game(), {.seed = 1}};
    sim.edit([](pw::World& world) { world.get<pw::Position>(world.single<Coin>()) = {400, 240}; });
    sim.send(pw::Pressed{"right"});
    sim.step(15);
    BOOST_TEST(sim.snapshot().resource<Score>().points == 0);
    sim.step();
    BOOST_TEST(sim.snapshot().resource<Score>().points == 1);
}
