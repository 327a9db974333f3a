// A stress demo. The swarm circles the pointer, and a click scatters it. Try --count 100000, and hold F6 to rewind.

#include <cmath>
#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

namespace {

struct Drift {
    pw::Vec2 speed;
};
PINWHEEL_DESCRIBE(Drift, speed)

void spawn_swarm(pw::World& world, int count) {
    for (int i = 0; i < count; ++i) {
        const pw::Vec2 direction = world.random().direction();
        const float radius_fraction = world.random().real();
        const pw::Color color = pw::lerp(pw::Color::hex(0xFFB040), pw::Color::hex(0x4080FF), radius_fraction);
        world.spawn(pw::Position{world.field().centre() + direction * (30 + 260 * radius_fraction)},
                    Drift{pw::Vec2{-direction.y, direction.x} * (1 + 2 * radius_fraction)},
                    pw::Shape::box({2, 2}, color.faded(0.7F)));
    }
}

void move_swarm(pw::World& world) {
    const pw::Vec2 pointer = world.input().pointer();
    const pw::Vec2 target = pointer == pw::Vec2{} ? world.field().centre() : pointer;
    const float acceleration = world.input().held("scatter") ? -0.1F : 0.04F;
    world.each_parallel([target, acceleration](pw::Position& at, Drift& drift) {
        drift.speed = drift.speed * 0.9995F + pw::normalized(target - at) * acceleration;
        at += drift.speed;
    });
}

}  // namespace

int main(int argc, char** argv) {
    int count = 10'000;
    pw::Game game{"swarm", {960, 640}};
    game.actions({"scatter"});
    game.setup([&count](pw::World& world) { spawn_swarm(world, count); });
    game.on<pw::Tick>(move_swarm);

    pw::App app{game};
    app.option("--count", count, "How many entities to fly");
    app.bind("scatter", pw::Mouse::left);
    app.on<pw::Paint>([milliseconds = 16.0F](const pw::Paint& paint) mutable {
        milliseconds += (1000 * paint.seconds - milliseconds) / 10;
        paint.canvas.text({8, 8}, std::to_string(paint.world.count()) + " entities, " +
                                      std::to_string(std::lround(milliseconds)) + " ms a frame");
    });
    return app.run(argc, argv);
}
