#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"
#include "sandbox_view.hpp"

using namespace sandbox;

int main(int argc, char** argv) {
    pw::Game game = make_game();
    pw::App app{game};
    app.bind("grab", pw::Mouse::left);
    app.bind("drop", pw::Mouse::right);
    app.bind("explode", pw::Key::e);
    app.bind("left", {pw::Key::left, pw::Key::a});
    app.bind("right", {pw::Key::right, pw::Key::d});
    app.bind("jump", {pw::Key::up, pw::Key::w, pw::Key::space});
    app.bind("pyramid", pw::Key::num1);
    app.bind("bridge", pw::Key::num2);
    app.bind("machines", pw::Key::num3);
    app.bind("car", pw::Key::num4);
    app.bind("crates", pw::Key::num5);

    app.on<pw::Paint>(draw_sandbox);
    auto& debug_view = app.attach<pw::PhysicsDebugView>();
    debug_view.is_visible = false;
    app.on<pw::KeyDown>([&](const pw::KeyDown& down) {
        if (down.key == pw::Key::tab) {
            debug_view.is_visible = !debug_view.is_visible;
        }
    });
    return app.run(argc, argv);
}
