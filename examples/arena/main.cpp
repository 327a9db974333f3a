// A real-time roguelike for one to eight players.

#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"
#include "views.hpp"

namespace {

void bind_controls(pw::App& app) {
    app.bind("up", {pw::Key::up, pw::Key::w, pw::Pad::up, pw::Pad::stick_up});
    app.bind("down", {pw::Key::down, pw::Key::s, pw::Pad::down, pw::Pad::stick_down});
    app.bind("left", {pw::Key::left, pw::Key::a, pw::Pad::left, pw::Pad::stick_left});
    app.bind("right", {pw::Key::right, pw::Key::d, pw::Pad::right, pw::Pad::stick_right});
    app.bind("attack", {pw::Key::space, pw::Mouse::left, pw::Pad::a});
    app.bind("use", {pw::Key::e, pw::Mouse::right, pw::Pad::b});
    app.bind("start", {pw::Key::enter, pw::Pad::start});
}

}  // namespace

int main(int argc, char** argv) {
    arena::Options options;
    pw::Game game = arena::make_game(options);

    pw::App app{game};
    app.option("--map", options.map, "A text map for the first stage");
    app.option("--size", options.size, "The tiles of a generated stage, as WIDTHxHEIGHT");
    app.option("--monsters", options.monsters, "How many monsters each stage has, or -1 to follow its area and depth");
    bind_controls(app);
    arena::attach_views(app);
    return app.run(argc, argv);
}
