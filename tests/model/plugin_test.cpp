#include <pinwheel/pinwheel.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(plugin_test)

namespace {

struct Poisoned {
    int ticks = 3;
};
PINWHEEL_DESCRIBE(Poisoned, ticks)

void poison(pw::Game& game) {
    game.on<pw::Tick>([](pw::World& world) { world.each([](Poisoned& poisoned) { --poisoned.ticks; }); });
}
inline const bool is_poison_declared =
    pw::declare_plugin({.plugin = poison, .name = "poison", .types = pw::list_types<Poisoned>()});

}  // namespace

BOOST_AUTO_TEST_CASE(games_own_plugin_is_required_by_the_components_that_it_declares) {
    BOOST_TEST(is_poison_declared);
    pw::Game game{"test", {100, 100}};
    game.setup([](pw::World& world) { world.spawn(Poisoned{}); });
    BOOST_TEST(error_of([&] { pw::Sim{game}.step(); }) == "the game uses Poisoned, which needs game.use(poison)");

    game.use(poison);
    pw::Sim sim{game};
    sim.step();
    BOOST_TEST(sim.snapshot().get<Poisoned>(sim.snapshot().single<Poisoned>()).ticks == 2);
}

BOOST_AUTO_TEST_SUITE_END()
