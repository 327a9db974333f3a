#include "rules.hpp"

namespace {

void place_monkey(pw::World& world) {
    world.spawn(Monkey{}, pw::Position{30, 30});
}

void walk_monkeys(pw::World& world) {
    const float half = monkey_size.x / 2;
    const float width = world.field().width;
    world.each([&](Monkey& monkey, pw::Position& at, pw::Without<Stunned>) {
        if (at.x + monkey.speed < half || at.x + monkey.speed > width - half) {
            monkey.speed = -monkey.speed;
        }
        at.x += monkey.speed;
    });
}

void punch_monkeys(pw::World& world, const pw::Pressed& punch) {
    const pw::Vec2 fist = world.input(punch.player).pointer();
    world.each([&](pw::Entity monkey, const Monkey&, const pw::Position& at, pw::Without<Stunned>) {
        if (pw::Rect::around(at, monkey_size).contains(fist)) {
            world.emit(Punched{monkey});
        }
    });
}

void stun_monkey(pw::World& world, const Punched& punched) {
    world.add(punched.monkey, Stunned{});
    world.resource<Score>().points += 1;
}

void wake_monkeys(pw::World& world) {
    world.each([&](pw::Entity monkey, Stunned& stunned) {
        if (--stunned.ticks_left == 0) {
            world.remove<Stunned>(monkey);
        }
    });
}

}  // namespace

pw::Game make_game() {
    pw::Game game{"monkey_punch", {400, 60}};
    game.setup(place_monkey);
    game.on<pw::Tick>(walk_monkeys);
    game.actions({"punch"});
    game.on_press("punch", punch_monkeys);
    game.on<Punched>(stun_monkey);
    game.on<pw::Tick>(wake_monkeys);
    // A dump lists only the resources that have been used, and a score of 0 is worth listing.
    game.setup([](pw::World& world) { world.resource<Score>() = {}; });
    return game;
}
