#include <cstdio>
#include <pinwheel/pinwheel.hpp>
#include "explosions_view.hpp"
#include "rules.hpp"
#include "screens_view.hpp"
#include "sounds_view.hpp"

using namespace invaders;

int main(int argc, char** argv) {
    int columns = Formation{}.columns;
    pw::Game game = make_game();
    game.setup([&](pw::World& world) { set_columns(world, columns); });

    pw::App app{game};
    app.option("--columns", columns, "Invaders in each of the five rows, from 1 to 12");
    app.settings.window.scale = 3;
    app.settings.window.whole_scaling = true;
    app.settings.input.pointer = false;
    app.bind("left", {pw::Key::left, pw::Pad::left, pw::Pad::stick_left});
    app.bind("right", {pw::Key::right, pw::Pad::right, pw::Pad::stick_right});
    app.bind("fire", {pw::Key::z, pw::Key::space, pw::Pad::a});
    app.bind("start", {pw::Key::enter, pw::Pad::start});

    const auto get_score = [](const pw::Snapshot& world) { return world.resource<Score>().points; };
    const auto& best = app.attach<pw::BestScore>(get_score);
    app.on<pw::Paint>([&](const pw::Paint& paint) { draw_screens(paint, best.value()); });
    app.attach<ExplosionsView>();
    app.attach<SoundsView>();
    app.on<CannonLost>([&](const CannonLost&) { app.bus().post(pw::CameraShake{.strength = 3, .seconds = 0.5F}); });
    app.on<pw::Stopped>([&](const pw::Stopped& end) { std::printf("Your score was %d\n", get_score(end.snapshot)); });
    return app.run(argc, argv);
}
