// The game that window_test plays: one sprite that turns black when it is clicked, on a blue field.

#include <SFML/Graphics/RectangleShape.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <iostream>
#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace {

void hit_sprites(pw::World& world) {
    world.each([&](const pw::Position& at, pw::Sprite& sprite) {
        if (pw::Rect::around(at, {16, 16}).contains(world.input().pointer())) {
            sprite.tint = pw::colors::black;
        }
    });
}

/// Covers the screen with the white frame of a sheet whose other frames are red.
void draw_tiles(const pw::Paint& paint) {
    paint.scene.define_image("sheet",
                             pw::Pixels::from_rows({"rrrrrr", "rrrrrr", "rr##rr", "rr##rr", "rrrrrr", "rrrrrr"},
                                                   {{'r', pw::colors::red}, {'#', pw::colors::white}}));
    for (int row = -10; row < 20; ++row) {
        for (int column = -10; column < 30; ++column) {
            const pw::Rect area{static_cast<float>(column) * 16, static_cast<float>(row) * 16, 16, 16};
            paint.scene.tile(area, "sheet", {2, 2}, 4);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::string image = "green.png";
    std::string font;
    std::string text;
    bool tiles = false;
    bool raw = false;
    bool hover = false;
    pw::Camera camera;
    float pan = 0;

    pw::Game game{"window_test_app", {200, 100}};
    game.actions({"hit"});
    game.setup([&](pw::World& world) {
        camera.centre = pw::Vec2{100 + pan, 50 + pan};
        world.resource<pw::Camera>() = camera;
        world.spawn(pw::Position{120, 60}, pw::Sprite{.image = image});
        world.spawn(pw::Position{4, 4}, pw::Text{.text = text, .size = 24, .align = pw::Align::top_left, .font = font});
    });
    game.on_press("hit", hit_sprites);

    pw::App app{game};
    app.settings.window.background = pw::colors::blue;
    app.option("--image", image, "the sprite's image");
    app.option("--font", font, "the text's font");
    app.option("--text", text, "what to write");
    app.option("--zoom", camera.zoom, "the camera's zoom");
    app.option("--pan", pan, "moves the camera down and to the right");
    app.option("--tiles", tiles, "covers the field with tiles");
    app.option("--smooth", app.settings.window.smooth, "blends pixels");
    app.option("--whole", app.settings.window.whole_scaling, "scales by whole numbers");
    app.option("--raw", raw, "draws a square with SFML");
    app.option("--hover", hover, "draws a square under the pointer");
    app.bind("hit", pw::Mouse::left);
    app.attach<pw::WheelZoom>(1.F, 2.F);
    app.on<pw::Paint>([&](const pw::Paint& paint) {
        if (tiles) {
            draw_tiles(paint);
        }
        if (hover && paint.pointer) {
            paint.scene.rect(pw::Rect::around(*paint.pointer, {4, 4}), pw::colors::red);
        }
    });
    app.on<pw::RawPaint>([&](const pw::RawPaint& paint) {
        if (raw) {
            paint.target().draw(sf::RectangleShape{{10, 10}});
        }
    });
    app.on<pw::PointerMoved>([](const pw::PointerMoved& pointer) {
        std::cout << "pointer " << pointer.world.x << ' ' << pointer.world.y << std::endl;
    });
    app.on<pw::KeyDown>([](const pw::KeyDown& down) { std::cout << "key " << pw::name_of(down.key) << std::endl; });
    return app.run(argc, argv);
}
