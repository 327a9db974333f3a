#pragma once

// The game of format2.sav and format2.rec, which a version that wrote format 2 made. Neither it nor they may change.

#include <pinwheel/pinwheel.hpp>

namespace lighthouse {

namespace pw = pinwheel;

enum class Align : std::uint8_t { left, right };
enum class ItemId { sword = 1000, shield };

struct Light {
    int radius = 0;
};
PINWHEEL_DESCRIBE(Light, radius)

struct Joint {
    Align align = Align::left;
    ItemId item = ItemId::sword;
};
PINWHEEL_DESCRIBE(Joint, align, item)

struct Lantern {
    int fuel = 0;
};
PINWHEEL_DESCRIBE(Lantern, fuel)

inline pw::Game make_game() {
    pw::Game game{"lighthouse", {400, 300}};
    game.actions({"fill"});
    game.use(pw::timers);
    game.setup([](pw::World& world) {
        pw::Text text;
        text.align = pw::Align::left;
        world.spawn(Light{5}, Joint{Align::left, ItemId::shield}, Lantern{7}, pw::Timer::every(9), pw::Position{1, 2},
                    text);
    });
    game.on<pw::TimerRang>([](pw::World& world, const pw::TimerRang& rang) { ++world.get<Light>(rang.entity).radius; });
    game.on_press("fill", [](pw::World& world) { ++world.resource<Lantern>().fuel; });
    return game;
}

}  // namespace lighthouse
