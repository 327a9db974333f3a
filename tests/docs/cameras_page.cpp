// The code in docs/cameras.md that stands in no example.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace cameras_page {

// clang-format off
void set_up_world(pw::World& world, pw::Entity hero) {
    world.add(hero, pw::CameraTarget{});
    world.resource<pw::Camera>().bounds = pw::Rect{0, 0, 4000, 600};
    world.resource<pw::CameraRig>() = {.smoothing_seconds = 0.15F, .dead_zone = {40, 80}, .look_ahead_ticks = 20};

    world.spawn(pw::Position{200, 150}, pw::Sprite{.image = "tree.png"}, pw::YSort{.offset = 24});
}

void attach_views(pw::App& app) {
    app.on<pw::Paint>([](const pw::Paint& paint) {
        for (std::size_t index = 0; index < paint.panes.size(); ++index) {
            const pw::Pane& pane = paint.panes[index];
            const pw::Vec2 moon = pane.camera_centre * 0.9F - pane.wrap_offset;
            paint.scene.pane(index).layer(-500).circle(moon, 30, pw::colors::white);
        }
    });

    app.attach<pw::Background>(pw::BackgroundOptions{.image = "sky.png", .parallax = {0, 0}});
    app.attach<pw::Background>(
        pw::BackgroundOptions{.image = "hills.png", .parallax = {0.3F, 1}, .repeat_y = false, .offset = {0, 400}});
}
// clang-format on

}  // namespace cameras_page
