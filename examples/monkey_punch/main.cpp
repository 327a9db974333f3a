#include <cstdio>
#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"
#include "traps.hpp"
#include "view.hpp"

int main(int argc, char** argv) {
    pw::Game game = make_game();
    pw::App app{game};
    app.on<pw::Paint>(paint_monkeys);
    app.bind("punch", pw::Mouse::left);
    app.attach<pw::Hud>(pw::TextStyle{.size = 8}).number(pw::Align::top_right, "SCORE", &Score::points);
    app.on<pw::Stopped>(
        [](const pw::Stopped& end) { std::printf("Your score was %d\n", end.snapshot.resource<Score>().points); });
    app.attach<pw::Radar>().show<Monkey>(pw::colors::cyan).show<Stunned>(pw::colors::red);

    bool traps = false;
    add_traps(game, traps);
    app.option("--traps", traps, "Play with three monkeys and three traps");
    app.on<pw::Paint>(paint_traps);
    return app.run(argc, argv);
}
