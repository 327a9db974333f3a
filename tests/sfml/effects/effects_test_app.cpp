// The scenes that effects_test renders, each on a grey 320x200 field.

#include <map>
#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace {

constexpr pw::Color grey{100, 100, 100};

/// A light with a solid to its right, a cone that points down, and a light that wraps.
void spawn_lights(pw::World& world) {
    world.spawn(pw::Position{160, 100}, pw::Light{.radius = 70, .intensity = 2});
    world.spawn(pw::Position{175, 100}, pw::Heading{1}, pw::ConvexCollider::box({10, 10}), pw::Solid{});
    world.spawn(pw::Position{50, 20}, pw::Heading{pw::pi / 2}, pw::Light{.color = pw::colors::red, .spread = 1});
    world.spawn(pw::Position{315, 170}, pw::Wraps{}, pw::Light{.radius = 28, .color = pw::colors::green});
}

void attach_lighting(pw::App& app) {
    app.attach<pw::Lighting>(pw::LightingOptions{.ambient = {0, 0, 128}});
}

void attach_split_screen(pw::App& app) {
    attach_lighting(app);
    app.on<pw::Aim>([](const pw::Aim& aim) {
        aim.viewports = {{.area = {0, 0, 160, 200}}, {.area = {160, 0, 160, 200}, .rig = {.rotation = pw::pi / 2}}};
    });
}

void attach_chain(pw::App& app) {
    auto& first = app.attach<pw::PostProcess>("affine.frag");
    first.set_uniform("gain", 0.0F).set_uniform("bias", pw::Color{100, 0, 0});
    app.on<pw::Aim>([&first](const pw::Aim&) { first.set_uniform("gain", 1.0F); });
    app.attach<pw::PostProcess>("mirror.frag");
    app.attach<pw::PostProcess>(pw::Fade{.amount = 1}).set_enabled(false);
    app.attach<pw::PostProcess>(pw::ShaderEffect{"affine.frag", {{"gain", 0.5F}}});
}

void attach_particles(pw::App& app) {
    app.on<pw::Paint>([](const pw::Paint& paint) {
        paint.scene.define_image("sheet", pw::Pixels::from_rows({"rrgg"}, {{'r', pw::colors::red}, {'g', {0, 50, 0}}}));
    });
    auto& particles = app.attach<pw::Particles>();
    app.on<pw::Stepped>([&particles](const pw::Stepped& stepped) {
        if (stepped.snapshot.tick() == 1) {
            pw::Burst burst{.count = 2,
                            .speed = 0,
                            .ticks = 100'000,
                            .size = 40,
                            .angle = pw::pi / 2,
                            .spread = 0,
                            .image = "sheet",
                            .frame_size = {2, 1},
                            .frame = 1,
                            .material = {.blend = pw::BlendMode::add}};
            particles.burst({100, 100}, burst);
            burst.material = {.shader = "affine.frag", .uniforms = {{"bias", pw::colors::blue}}};
            particles.burst({200, 100}, burst);
        }
    });
}

/// Shows a HUD, a dialog, the inspector and a shape on the tools layer, over a scene that is all magenta.
/// With `has_effects` the scene becomes magenta only through the last of several effects.
void attach_interface(pw::App& app, bool has_effects) {
    app.settings.window.scale = 3;
    app.attach<pw::Hud>().label(pw::Align::top_left, "SCORE 12");
    app.attach<pw::WidgetView>(pw::WidgetTheme{.veil = pw::colors::clear});
    app.on<pw::Stepped>([&app](const pw::Stepped& stepped) {
        if (stepped.snapshot.tick() == 2) {  // The last tick, so that the inspector shows no measured time.
            app.bus().post(pw::KeyDown{pw::Key::f1});
        }
    });
    app.on<pw::Paint>([has_effects](const pw::Paint& paint) {
        if (!has_effects) {
            paint.scene.rect(paint.screen(), pw::colors::magenta);
        }
        paint.scene.layer(pw::Canvas::tools).rect({4, 180, 10, 10}, pw::colors::white);
    });
    if (has_effects) {
        attach_lighting(app);
        app.attach<pw::PostProcess>(pw::Bloom{});
        app.attach<pw::PostProcess>(pw::Crt{});
        app.attach<pw::PostProcess>("mirror.frag");
        app.attach<pw::PostProcess>(pw::Fade{.amount = 1, .color = pw::colors::magenta});
    }
}

const std::map<std::string, void (*)(pw::App&)> scenes{
    {"lights", attach_lighting},
    {"split", attach_split_screen},
    {"chain", attach_chain},
    {"particles", attach_particles},
    {"bloom", [](pw::App& app) { app.attach<pw::PostProcess>(pw::Bloom{}); }},
    {"vignette", [](pw::App& app) { app.attach<pw::PostProcess>(pw::Vignette{.strength = 1}); }},
    {"fade", [](pw::App& app) { app.attach<pw::PostProcess>(pw::Fade{.amount = 0.5F, .color = {200, 0, 100}}); }},
    {"crt", [](pw::App& app) { app.attach<pw::PostProcess>(pw::Crt{.scanlines = 0.5F}); }},
    {"missing", [](pw::App& app) { app.attach<pw::PostProcess>("missing.frag"); }},
    {"interface", [](pw::App& app) { attach_interface(app, false); }},
    {"interface_effects", [](pw::App& app) { attach_interface(app, true); }},
};

}  // namespace

/// The first argument is the name of the scene.
int main(int argc, char** argv) {
    const std::string scene = argc > 1 ? argv[1] : "";
    pw::Game game{"effects_test_app", {320, 200}};
    game.actions({"up", "down", "left", "right", "start", "click"});
    game.use(pw::widgets);
    game.setup([&](pw::World& world) {
        spawn_lights(world);
        world.spawn(pw::Position{260, 50}, pw::Shape::box({20, 20}, pw::colors::white));
        if (scene.starts_with("interface")) {
            pw::open_dialog(world, 0, {.title = "Menu", .widgets = {pw::ButtonWidget{"go", "Play"}}, .width = 120});
        }
    });

    pw::App app{game};
    app.settings.window.background = grey;
    const auto attach_scene = scenes.find(scene);
    if (attach_scene == scenes.end()) {
        return 2;
    }
    attach_scene->second(app);
    return app.run(argc - 1, argv + 1);
}
