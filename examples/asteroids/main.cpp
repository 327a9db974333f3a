#include <cstdio>
#include <pinwheel/pinwheel.hpp>
#include "effects_view.hpp"
#include "rules.hpp"
#include "screens_view.hpp"

using namespace asteroids;

int main(int argc, char** argv) {
    pw::Game game = make_game();
    pw::App app{game};
    app.settings.window.preload = {"sky.png",   "ship.png",  "bullet.png", "alert.png",
                                   "rock0.png", "rock1.png", "rock2.png",  "glow.png"};
    app.settings.input.pointer = false;
    app.bind("left", {pw::Key::left, pw::Pad::left, pw::Pad::stick_left});
    app.bind("right", {pw::Key::right, pw::Pad::right, pw::Pad::stick_right});
    app.bind("thrust", {pw::Key::up, pw::Pad::b, pw::Pad::right_trigger});
    app.bind("fire", {pw::Key::z, pw::Key::space, pw::Pad::a});
    app.bind("start", {pw::Key::enter, pw::Pad::start});

    const auto get_score = [](const pw::Snapshot& world) { return world.resource<Score>().points; };
    const auto& best = app.attach<pw::BestScore>(get_score);
    app.attach<EffectsView>();
    app.attach<ScreensView>(best);
    app.attach<pw::Radar>().show<Asteroid>(pw::colors::orange).show<Ship>(pw::colors::cyan);
    app.attach<pw::WheelZoom>(1.0F, 3.0F);
    app.on<pw::Stopped>([&](const pw::Stopped& end) { std::printf("Your score was %d\n", get_score(end.snapshot)); });
    return app.run(argc, argv);
}
