// Lights, shadows, a shader on an entity, and a chain of post-processes.

#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

namespace {

constexpr pw::Color stone = pw::Color::hex(0x84808C);
constexpr pw::Color amber = pw::Color::hex(0xFFC850);

void build_room(pw::World& world) {
    world.spawn(pw::Position{150, 310}, pw::Shape::circle(64, amber).on_layer(pw::Canvas::front),
                pw::Material{.shader = "lava.frag", .uniforms = {{"scale", 9.0F}}},
                pw::Light{.radius = 380, .color = pw::colors::orange, .intensity = 1.6F});
    world.spawn(pw::Position{640, 130}, pw::Heading{2.4F}, pw::Spin{0.01F},
                pw::Shape::triangle({24, 18}, pw::colors::cyan).on_layer(pw::Canvas::front),
                pw::Light{.radius = 560, .color = pw::Color::hex(0x50B0FF), .intensity = 2, .spread = 1.1F});
    for (const pw::Vec2 centre : {pw::Vec2{290, 230}, {500, 210}, {600, 340}}) {
        world.spawn(pw::Position{centre}, pw::Heading{centre.x}, pw::Spin{0.006F}, pw::Shape::box({56, 32}, stone),
                    pw::ConvexCollider::box({56, 32}), pw::Solid{});
    }
    for (const pw::Vec2 centre : {pw::Vec2{160, 130}, {400, 110}, {340, 360}, {720, 250}}) {
        world.spawn(pw::Position{centre}, pw::Shape::circle(18, stone), pw::Collider::circle(18), pw::Solid{});
    }
}

void draw_floor(const pw::Paint& paint) {
    pw::Random random{1};
    for (int row = 0; row < 9; ++row) {
        for (int column = 0; column < 16; ++column) {
            const pw::Rect tile{static_cast<float>(column) * 50 + 1, static_cast<float>(row) * 50 + 1, 48, 48};
            paint.scene.layer(-1).rect(tile, stone.faded(random.real(0.55F, 0.72F)));
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    pw::Game game{"lanterns", {800, 450}};
    game.use(pw::motion);
    game.setup(build_room);

    pw::App app{game};
    app.settings.window.background = pw::Color::hex(0x202028);
    app.on<pw::Paint>(draw_floor);

    // The lantern at the pointer belongs to the view, so it is not in the world.
    auto& lighting = app.attach<pw::Lighting>();
    app.on<pw::Paint>([&](const pw::Paint& paint) {
        if (paint.pointer) {
            lighting.draw_light(paint, *paint.pointer, {.radius = 260, .intensity = 1.2F});
        }
        paint.canvas.text({12, 12}, "MOUSE lantern   CLICK ripple   C CRT", {.shadow = pw::colors::black});
    });

    auto& ripple = app.attach<pw::PostProcess>("ripple.frag");
    app.attach<pw::PostProcess>(pw::Bloom{.threshold = 0.7F});
    auto& crt = app.attach<pw::PostProcess>(pw::Crt{}).set_enabled(false);

    pw::Vec2 pointer;
    float progress = 1;
    bool is_crt_enabled = false;
    app.on<pw::PointerMoved>([&](const pw::PointerMoved& moved) { pointer = moved.screen; });
    app.on<pw::ButtonDown>([&](const pw::ButtonDown&) {
        ripple.set_uniform("centre", pw::Vec2{pointer.x / 800, pointer.y / 450});
        progress = 0;
    });
    app.on<pw::KeyDown>([&](const pw::KeyDown& pressed) {
        if (pressed.key == pw::Key::c) {
            is_crt_enabled = !is_crt_enabled;
            crt.set_enabled(is_crt_enabled);
        }
    });
    app.on<pw::Aim>([&](const pw::Aim& aim) {
        progress += aim.seconds;
        ripple.set_uniform("progress", progress).set_enabled(progress < 1);
    });
    return app.run(argc, argv);
}
