// The code in docs/materials.md that stands in no example.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace materials_page {

void add_materials(pw::World& world, pw::Entity flame, pw::Entity slime) {
    world.add(flame, pw::Material{.blend = pw::BlendMode::add});
    world.add(slime, pw::Material{.shader = "flash.frag", .uniforms = {{"amount", 0.5F}}});
}

void draw_shadow(const pw::Paint& paint) {
    paint.scene.material({.blend = pw::BlendMode::multiply}).circle({100, 80}, 12, pw::colors::gray);
}

void draw_map(const pw::Paint& paint) {
    const pw::Canvas map = paint.canvas.render_target("map", {64, 64}, {.clear_color = pw::colors::black});
    map.circle({32, 32}, 4, pw::colors::green);
    paint.canvas.image({8, 8, 128, 128}, "map");
}

void add_passes(const pw::Paint& paint) {
    paint.passes.lights = pw::LightPass{.ambient = {40, 40, 60}};
    paint.lights.circle({100, 80}, 60, pw::colors::orange);
    paint.passes.post_processes.push_back({.material = {.blend = pw::BlendMode::replace, .shader = "ripple.frag"}});
}

}  // namespace materials_page
