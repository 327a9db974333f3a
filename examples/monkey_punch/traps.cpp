#include "traps.hpp"
#include <algorithm>

namespace {

void lay_traps(pw::World& world) {
    world.resource<pw::Field>().height = 100;
    world.spawn(Monkey{-2}, pw::Position{200, 30});
    world.spawn(Monkey{-2}, pw::Position{370, 30});
    for (const float x : {100.0F, 200.0F, 300.0F}) {
        world.resource<TrapCycle>().traps.push_back(world.spawn(Trap{}, pw::Position{x, 85}));
    }
}

void set_traps(pw::World& world, const pw::Pressed& click) {
    const pw::Vec2 pointer = world.input(click.player).pointer();
    std::vector<pw::Entity>& traps = world.resource<TrapCycle>().traps;
    const auto clicked = std::ranges::find_if(traps, [&](pw::Entity trap) {
        return pw::Rect::around(world.get<const pw::Position>(trap), trap_size).contains(pointer);
    });
    if (clicked != traps.end()) {
        world.get<Trap>(*clicked).armed = true;
    } else if (!traps.empty()) {
        pw::teleport(world, traps.front(), pointer);
        world.get<Trap>(traps.front()).armed = true;
        std::ranges::rotate(traps, traps.begin() + 1);
    }
}

void spring_traps(pw::World& world) {
    world.each([&](pw::Entity monkey, const Monkey&, const pw::Position& at, pw::Without<Stunned>) {
        bool caught = false;
        world.each([&](Trap& trap, const pw::Position& trap_position) {
            if (!caught && trap.armed &&
                pw::Rect::around(at, monkey_size).overlaps(pw::Rect::around(trap_position, trap_size))) {
                trap.armed = false;
                caught = true;
                world.emit(Trapped{monkey});
            }
        });
    });
}

void hold_monkey(pw::World& world, const Trapped& trapped) {
    world.add(trapped.monkey, Stunned{});
    world.resource<Score>().points += 1;
}

}  // namespace

void add_traps(pw::Game& game, const bool& enabled) {
    game.setup([&enabled](pw::World& world) {
        if (enabled) {
            lay_traps(world);
        }
    });
    game.on_press("punch", set_traps);
    game.on<pw::BeforeTick>(spring_traps);
    game.on<Trapped>(hold_monkey);
}
