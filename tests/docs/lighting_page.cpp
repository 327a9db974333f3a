// The code in docs/lighting.md.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace lighting_page {

struct Torch {};
PINWHEEL_DESCRIBE(Torch)

void spawn_lights(pw::World& world) {
    world.spawn(pw::Position{200, 150}, pw::Light{.radius = 120, .color = pw::colors::orange});
    world.spawn(pw::Position{400, 150}, pw::Heading{}, pw::Light{.radius = 300, .spread = 1});  // a cone
    world.spawn(pw::Position{250, 150}, pw::Collider::box({20, 20}), pw::Solid{});              // casts a shadow
}

void attach_lighting(pw::App& app) {
    app.attach<pw::Lighting>();
}

void attach_torches(pw::App& app) {
    auto& lighting = app.attach<pw::Lighting>(pw::LightingOptions{.ambient = pw::colors::gray});
    app.on<pw::Paint>([&lighting](const pw::Paint& paint) {
        paint.world.each(
            [&](pw::Entity entity, const Torch&) { lighting.draw_entity_light(paint, entity, {.radius = 80}); });
    });
}

}  // namespace lighting_page
