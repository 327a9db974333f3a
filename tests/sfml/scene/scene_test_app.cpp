// The program that scene_window_test runs. `--scene` selects what it shows on a screen of 200x100.

#include <cmath>
#include <iostream>
#include <pinwheel/core/trigonometry.hpp>
#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;
using namespace pw::colors;

/// The value of `--scene`, for the rules.
struct SelectedScene {
    std::string name;
};
PINWHEEL_DESCRIBE(SelectedScene, name)

namespace {

pw::Entity spawn_square(pw::World& world, pw::Vec2 position, pw::Color color) {
    return world.spawn(pw::Position{position}, pw::Sprite{.image = "square", .tint = color});
}

void set_up_scene(pw::World& world, const std::string& scene, float shift) {
    auto& rig = world.resource<pw::CameraRig>();
    if (scene == "follow" || scene == "pixel_exact") {
        world.add(spawn_square(world, {200 + shift, 50}, red), pw::CameraTarget{});
        spawn_square(world, {170, 35}, green);
        spawn_square(world, {230.4F, 65}, blue);
        rig.pixel_exact = scene == "pixel_exact";
        world.resource<pw::Camera>().zoom = rig.pixel_exact ? 2.5F : 1;
    } else if (scene == "dead_zone" || scene == "smoothing" || scene == "look_ahead") {
        world.add(spawn_square(world, {500, 500}, red), pw::CameraTarget{});
        rig.dead_zone = {scene == "dead_zone" ? 40.F : 0, 0};
        rig.smoothing_seconds = scene == "smoothing" ? 0.3F : 0;
        rig.look_ahead_ticks = scene == "look_ahead" ? 20 : 0;
    } else if (scene == "framing") {
        rig.targets = {spawn_square(world, {1000, 700}, red), spawn_square(world, {1320, 740}, green)};
        rig.framing_margin = 20;
    } else if (scene == "rotation") {
        spawn_square(world, {130, 50}, green);
    } else if (scene == "y_sort") {
        world.add(spawn_square(world, {104, 54}, red), pw::YSort{});
        world.add(spawn_square(world, {100, 50}, green), pw::YSort{});
    } else if (scene == "retained") {
        // A checkerboard of 100x100 squares, of which 25x13 are visible.
        for (int index = 0; index < 10'000; ++index) {
            const int column = index % 100;
            const int row = index / 100;
            spawn_square(world, {static_cast<float>(8 * column + 4), static_cast<float>(8 * row + 4)},
                         (column + row) % 2 == 0 ? white : blue);
        }
    }
}

void update_scene(pw::World& world) {
    const std::string scene = world.resource<SelectedScene>().name;
    if (scene == "dead_zone" || scene == "smoothing" || scene == "look_ahead") {
        world.each([](const pw::CameraTarget&, pw::Position& position) { position.x += 2; });
    } else if (scene == "retained" && world.tick() == 30) {
        world.each([](pw::Position& position, pw::Sprite& sprite) {
            if (position == pw::Vec2{796, 796}) {
                position = {102, 52};
                sprite.tint = red;
            }
        });
    }
}

void set_viewports(const pw::Aim& aim, const std::string& scene) {
    if (scene == "rotation") {
        aim.viewports = {{.area = {0, 0, 100, 100}}, {.area = {100, 0, 100, 100}, .rig = {.rotation = pw::pi / 2}}};
    } else if (scene == "parallax") {
        aim.viewports = {{.area = {0, 0, 100, 100}},
                         {.area = {100, 0, 100, 100}, .camera = {.centre = pw::Vec2{120, 50}}}};
    }
}

void define_images(const pw::Paint& paint) {
    if (!paint.scene.has_image("square")) {
        pw::Pixels square{8, 8};
        std::ranges::fill(square.all(), white);
        paint.scene.define_image("square", square);
        paint.scene.define_image("stripes", pw::Pixels::from_rows({"rbbbb"}, {{'r', red}, {'b', blue}}));
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::string scene;
    float shift = 0;

    pw::Game game{"scene_test_app", {200, 100}};
    game.screens({"other", "parallax"});
    game.setup([&](pw::World& world) {
        set_up_scene(world, scene, shift);
        world.resource<SelectedScene>().name = scene;
        pw::go_to(world, scene == "parallax" ? "parallax" : "other");
    });
    game.on<pw::Tick>(update_scene);

    pw::App app{game};
    app.settings.window.whole_scaling = true;
    app.option("--scene", scene, "the scene to show");
    app.option("--shift", shift, "added to the x of the camera's target");
    app.on<pw::Aim>([&](const pw::Aim& aim) { set_viewports(aim, scene); });
    app.on<pw::Paint>(define_images);
    app.on<pw::PointerMoved>([](const pw::PointerMoved& pointer) {
        std::cout << "pointer " << std::lround(pointer.world.x) << ' ' << std::lround(pointer.world.y) << std::endl;
    });
    app.attach<pw::Background>(
        pw::BackgroundOptions{.image = "stripes", .parallax = {0.25F, 0}, .scale = {8, 30}, .screens = {"parallax"}});
    return app.run(argc, argv);
}
