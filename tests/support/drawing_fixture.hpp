#pragma once

#include <functional>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/state/world.hpp>
#include "support/check.hpp"
#include "support/software_renderer.hpp"

/// An 80x60 world with the screens "title" and "play", a SoftwareRenderer, and a Paint listener that calls `view`.
struct DrawingFixture {
    DrawingFixture() { world.resource<pw::Field>() = {80, 60}; }

    /// Advances the tick number and posts Stepped.
    void step() {
        ++world.resource<pw::Elapsed>().ticks;
        bus.post(pw::Stepped{world.snapshot()});
    }
    /// Sets `view` to `next_view`, steps once and returns the rendered frame.
    pw::Pixels draw(std::function<void(const pw::Paint&)> next_view = {}) {
        view = std::move(next_view);
        step();
        return renderer.frame();
    }
    /// Spawns an 8x8 box centred on `position`.
    pw::Entity spawn_square(pw::Vec2 position, pw::Color color) {
        return world.spawn(pw::Position{position}, pw::Shape::box({8, 8}, color));
    }
    static float to_float(int number) { return static_cast<float>(number); }

    pw::World world{std::make_shared<pw::GameInfo>([] {
        pw::GameInfo game;
        game.screens = {"title", "play"};
        return game;
    }())};
    pw::Bus bus;
    SoftwareRenderer renderer{bus};
    std::function<void(const pw::Paint&)> view;
    pw::Subscription paint_subscription = bus.on<pw::Paint>([this](const pw::Paint& paint) {
        if (view) {
            view(paint);
        }
    });
};

/// Checks the bounding box, as x, y, width and height, of the pixels that equal `color`.
#define CHECK_BOX(pixels, color, ...) BOOST_TEST((find_color_bounds(pixels, color) == pw::Rect{__VA_ARGS__}))
