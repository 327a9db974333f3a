#pragma once

// The game and the fixture that the radar and particle tests share.

#include <pinwheel/components/screen.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/model/sim.hpp>
#include "support/check.hpp"
#include "support/software_renderer.hpp"

namespace view_fixture {

namespace colors = pw::colors;

struct Rock {};
PINWHEEL_DESCRIBE(Rock)
struct Ship {};
PINWHEEL_DESCRIBE(Ship)
struct Exploded {
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Exploded, at)

inline pw::Game make_game() {
    pw::Game game{"test", {240, 120}};
    game.actions({"boom"});
    game.screens({"play", "paused"});
    game.setup([](pw::World& world) {
        world.spawn(pw::Position{120, 60}, Ship{}, pw::Heading{pw::pi / 2});
        world.spawn(pw::Position{40, 40}, Rock{});
        world.spawn(pw::Position{-50, 40}, Rock{});
    });
    game.on_press("boom", [](pw::World& world) { world.emit(Exploded{{60, 60}}); });
    return game;
}

struct ViewFixture {
    ViewFixture() { sim.step(); }

    pw::Pixels render_after_key(pw::KeyDown key) {
        sim.bus().post(key);
        return renderer.frame();
    }

    pw::Sim sim{make_game()};
    SoftwareRenderer renderer{sim.bus()};
};

/// The bounding box of the pixels that are not black.
inline pw::Rect get_lit_bounds(pw::Pixels pixels) {
    for (pw::Color& color : pixels.all()) {
        color = color == colors::black ? colors::black : colors::white;
    }
    return find_color_bounds(pixels, colors::white);
}

}  // namespace view_fixture
