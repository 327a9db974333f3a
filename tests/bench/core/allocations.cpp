// Counts the heap allocations in a steady tick of asteroids.

#include <cstdlib>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/model/model.hpp>
#include "compare.hpp"
#include "rules.hpp"

namespace {

constexpr int ticks = 600;
std::size_t allocations = 0;

template <class F>
double count(const F& work) {
    const std::size_t before = allocations;
    work();
    return static_cast<double>(allocations - before) / ticks;
}

/// Ships that turn, thrust and fire among twenty asteroids, and cannot crash.
pw::Snapshot busy_round(const pw::Game& game) {
    pw::World world = game.start(1);
    std::vector<pw::Value> commands{pw::Joined{}, pw::Pressed{"start"}, pw::Pressed{"left"}, pw::Pressed{"thrust"},
                                    pw::Pressed{"fire"}};
    game.step(world, commands);
    world.remove<pw::Collider>(world.single<asteroids::Ship>());
    for (int i = 0; i < 20; ++i) {
        const pw::Vec2 at = world.random().point_in(world.field().rect());
        asteroids::add_asteroid(world, at, world.random().direction());
    }
    return world.snapshot();
}

}  // namespace

// The language fixes these signatures.
void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
void operator delete(void* block) noexcept {
    std::free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

int main() {
    const pw::Game game = asteroids::make_game();
    const pw::Snapshot start = busy_round(game);
    pw::World world{game.info()};
    world.restore(start);
    pw::Bus bus;
    const pw::Model model{bus, game, {.start = start}};
    double rules = 0;
    double snapshot = 0;
    double whole = 0;
    for (int tick = 0; tick < 2 * ticks; ++tick) {
        if (tick == ticks) {
            rules = snapshot = whole = 0;  // The first half lets the buffers grow.
        }
        rules += count([&] { game.step(world, {}); });
        snapshot += count([&] { world.snapshot(); });
        whole += count([&] { bus.post(pw::Tick{}), bus.drain(); });
    }
    bench::expect_equal("the same world", world.snapshot().hash() == model.snapshot().hash() ? 1 : 0, 1);
    bench::expect_equal("a round in play", static_cast<double>(world.count<asteroids::Ship>()), 1);
    bench::report("a tick of asteroids: its snapshot", snapshot, "allocations");
    bench::report("its rules", rules, "allocations");
    bench::report("the model's timeline and events", whole - snapshot - rules, "allocations");
}
