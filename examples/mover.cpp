#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

int main(int argc, char** argv) {
    pw::Game game{"mover", {800, 450}};
    game.actions({"left", "right"});
    game.setup([](pw::World& world) { world.spawn(pw::Position{400, 225}, pw::Shape::circle(20, pw::colors::red)); });
    game.on<pw::Tick>([](pw::World& world) {
        const float step = 4 * world.input().axis("left", "right");
        world.each([step](pw::Position& at) { at.x += step; });
    });

    pw::App app{game};
    app.bind("left", pw::Key::left);
    app.bind("right", pw::Key::right);
    return app.run(argc, argv);
}
