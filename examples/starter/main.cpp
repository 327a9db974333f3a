#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

int main(int argc, char** argv) {
    pw::Game game = make_game();
    pw::App app{game};
    app.bind("left", pw::Key::left);
    app.bind("right", pw::Key::right);
    app.bind("up", pw::Key::up);
    app.bind("down", pw::Key::down);
    app.on<pw::Paint>([](const pw::Paint& paint) {
        paint.canvas.text({8, 8}, "SCORE " + std::to_string(paint.world.resource<Score>().points));
    });
    return app.run(argc, argv);
}
