// Scrolls over green and blue tiles at zoom 1.37. A seam would show the red background, and a texel from
// beside a tile would show magenta, so any red in the frame is an error.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace {

void create_tile_map(pw::World& world) {
    auto& map = world.resource<pw::TileMap>();
    map.kinds = {{.image = "sheet", .frame_size = {16, 16}, .frame = 4}, {.color = pw::colors::blue}};
    map.tiles = {200, 200};
    for (int i = 0; i < 200 * 200; i += 3) {
        map.tiles.set({i % 200, i / 200}, 1);
    }
    world.resource<pw::Camera>() = {.centre = pw::Vec2{1000, 1000}, .zoom = 1.37F};
}

void scroll_camera(pw::World& world) {
    const auto distance = static_cast<float>(world.tick() % 1000);
    world.resource<pw::Camera>().centre = pw::Vec2{1000, 1000} + pw::Vec2{0.731F, 0.413F} * distance;
}

void define_sheet(const pw::Paint& paint) {
    if (!paint.canvas.has_image("sheet")) {
        pw::Pixels sheet{48, 48, pw::colors::magenta};
        for (int i = 0; i < 16 * 16; ++i) {
            sheet.at(16 + i % 16, 16 + i / 16) = pw::colors::green;
        }
        paint.canvas.define_image("sheet", sheet);
    }
}

}  // namespace

int main(int argc, char** argv) {
    pw::Game game{"scrolling_tiles", {320, 240}};
    game.setup(create_tile_map);
    game.on<pw::Tick>(scroll_camera);

    pw::App app{game};
    app.settings.window.background = pw::colors::red;
    app.option("--smooth", app.settings.window.smooth, "Blend the pixels of scaled images");
    app.on<pw::Paint>(define_sheet);
    app.attach<pw::TileView>();
    return app.run(argc, argv);
}
