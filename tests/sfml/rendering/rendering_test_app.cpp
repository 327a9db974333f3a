// Draws the scene that --scene names on a gray field of 200x100, for the tests in this directory.

#include <SFML/Graphics/RectangleShape.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <map>
#include <pinwheel/pinwheel.hpp>
#include "graphics/draw_list.hpp"

namespace pw = pinwheel;
using namespace pw::colors;

namespace {

using pw::BlendMode;

pw::Pixels make_image(const std::vector<std::string_view>& rows) {
    return pw::Pixels::from_rows(rows, {{'r', red}, {'g', green}, {'b', blue}, {'y', yellow}, {'m', magenta}});
}

void define_quadrants(const pw::Paint& paint) {
    paint.canvas.define_image("quadrants", make_image({"rg", "by"}));
}

/// One column for each mode. The rows are opaque and translucent, without a shader and then with one.
void draw_blend_modes(const pw::Paint& paint) {
    float x = 0;
    for (const BlendMode mode :
         {BlendMode::alpha, BlendMode::add, BlendMode::multiply, BlendMode::screen, BlendMode::replace}) {
        float y = 0;
        for (const pw::Name shader : {pw::Name{}, pw::Name{"identity.frag"}}) {
            paint.canvas.material({mode, shader}).rect({x, y, 20, 20}, {200, 100, 0});
            paint.canvas.material({mode, shader}).rect({x, y + 20, 20, 20}, {200, 100, 0, 51});
            y += 40;
        }
        x += 20;
    }
    paint.canvas.material({BlendMode::add}).text({120, 10}, "ADD", {.color = {0, 0, 100}});
}

void draw_shaders(const pw::Paint& paint) {
    define_quadrants(paint);
    const pw::Canvas quadrants = paint.canvas.material({.shader = "quadrants.frag"});
    quadrants.rect({0, 0, 20, 20}, white);
    quadrants.circle({30, 10}, 10, white);
    quadrants.image({40, 0, 20, 20}, "quadrants");
    paint.canvas.material({.shader = "identity.frag"}).tile({60, 0, 20, 20}, "quadrants", {1, 1}, 2);
    paint.canvas.material({.shader = "time.frag"}).rect({80, 0, 20, 20}, white);
    paint.canvas.define_shader("defined", paint.world.tick() < 10 ? "void main() { gl_FragColor = vec4(1.0); }" : R"(
        uniform vec2 resolution, image_size;
        varying vec2 position;
        void main() { gl_FragColor = vec4(resolution.y, image_size.x, floor(position.x), 255.0) / 255.0; })");
    paint.canvas.material({.shader = "defined"}).image({100, 0, 20, 20}, "quadrants");

    float x = 0;
    for (const std::vector<pw::Uniform>& uniforms : std::vector<std::vector<pw::Uniform>>{
             {{"amount", 1.F}, {"count", 7}, {"weights[1]", 0.4F}, {"unused", 1.F}},
             {},
             {{"offset", pw::Vec2{0.2F, 0.6F}}},
             {{"rgb", pw::Color{0, 10, 20}}, {"rgba", pw::Color{0, 1, 2}}},
             {{"rgb", std::array{0.F, 0.2F, 0.F}}, {"rgba", std::array{0.F, 0.F, 0.8F, 0.F}}},
             {{"is_enabled", true}, {"mask", pw::Name{"quadrants"}}}}) {
        paint.canvas.material({.shader = "uniforms.frag", .uniforms = uniforms}).rect({x, 40, 20, 20}, white);
        x += 20;
    }
}

void draw_render_targets(const pw::Paint& paint) {
    define_quadrants(paint);
    paint.canvas.render_target("first", {2, 2}).image({0, 0, 2, 2}, "quadrants");
    paint.canvas.render_target("second", {4, 2}, {.clear_color = cyan}).image({0, 0, 2, 2}, "first");
    paint.canvas.image({0, 0, 40, 20}, "second");
    paint.canvas.material({.shader = "uniforms.frag", .uniforms = {{"is_enabled", true}, {"mask", pw::Name{"first"}}}})
        .rect({40, 0, 20, 20}, white);

    paint.canvas.render_target("translucent", {2, 1}).rect({0, 0, 1, 1}, {200, 100, 0, 51});
    paint.scene.sprite({80, 10}, {.image = "translucent", .scale = {20, 20}});

    const pw::Canvas trail = paint.canvas.render_target("trail", {2, 1}, {.keep = true});
    trail.rect({paint.world.tick() < 30 ? 0.F : 1.F, 0, 1, 1}, magenta);
    paint.canvas.image({0, 40, 40, 20}, "trail");
}

void draw_geometry(const pw::Paint& paint) {
    define_quadrants(paint);
    paint.canvas.clip({5, 5, 30, 30}).clip({0, 0, 15, 15}).image({0, 0, 20, 20}, "quadrants");
    paint.canvas.clip({20, 0, 10, 10}).circle({30, 10}, 40, cyan);

    const std::array<pw::MeshVertex, 4> corners{
        {{{40, 0}, white, {1, 0}}, {{60, 0}, white, {0, 0}}, {{60, 20}, white, {0, 1}}, {{40, 20}, white, {1, 1}}}};
    paint.canvas.mesh(corners, std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3}, "quadrants");
    paint.canvas.mesh(std::array<pw::MeshVertex, 3>{{{{70, 0}, red}, {{110, 0}, blue}, {{70, 40}, red}}});

    paint.canvas.define_image("panel", make_image({"rggm", "bygm", "bbbm"}));
    paint.canvas.nine_slice({0, 50, 60, 30}, "panel", {.left = 1, .top = 1, .right = 2, .bottom = 1, .scale = 2});
}

void draw_sheets(const pw::Paint& paint) {
    paint.canvas.define_image("grid", make_image({"mmmmmm", "mrrmgg", "mmmmmm", "mbbmyy"}));
    paint.canvas.define_image("packed", make_image({"mmmm", "mrgg", "mmgg"}));
    paint.canvas.define_sheet({.image = "packed", .frames = {{1, 1, 1, 1}, {2, 1, 2, 2}}});
    for (int frame = 0; frame < 4; ++frame) {
        paint.canvas.tile({static_cast<float>(frame) * 20, 0, 20, 20}, "grid", {2, 1}, frame);
    }
    paint.scene.sprite({100, 50}, {.image = "packed", .frame = 1, .scale = {10, 10}});
    paint.canvas.image({0, 96, 6, 4}, "grid");
}

void draw_widest_image(const pw::Paint& paint) {
    pw::Pixels pixels{pw::Pixels::max_side, 1, red};
    pixels.at(pw::Pixels::max_side - 1, 0) = green;
    paint.canvas.define_image("widest", pixels);
    paint.canvas.image({0, 0, 40, 20}, "widest", pw::Rect{pw::Pixels::max_side - 2, 0, 2, 1});
    paint.canvas.rect({0, 50, 20, 20}, blue);
}

void draw_retained_geometry(const pw::Paint& paint) {
    static std::shared_ptr<const pw::RetainedGeometry> geometry;
    if (!geometry) {
        pw::DrawList list{paint.scene.get_draw_list().get_texture_cache()};
        list.begin(std::array{paint.screen()}, 1);
        pw::Canvas{list, 3}.material({.shader = "invert.frag"}).rect({20, 0, 20, 20}, white);
        pw::Canvas{list, 1}.rect({0, 0, 20, 20}, red);
        geometry = list.retain();
    }
    paint.scene.layer(2).rect({10, 0, 20, 20}, green);
    paint.scene.get_draw_list().add_retained(geometry);
}

/// Both panes show the world's square from {50, 0} to {150, 100}.
void draw_lights(const pw::Paint& paint) {
    paint.passes.lights = {.ambient = {0, 0, 255}, .layer = 10};
    paint.lights.rect({60, 10, 30, 30}, red);
    paint.lights.pane(1).rect({60, 10, 30, 30}, green);
    paint.scene.layer(10).rect({100, 60, 10, 10}, yellow);
    paint.canvas.rect({0, 90, 10, 10}, orange);
}

void draw_panes(const pw::Paint& paint) {
    paint.scene.pane(0).rect({60, 10, 10, 10}, red);
    paint.scene.pane(1).clip({60, 10, 10, 20}).rect({0, 0, 200, 100}, green);
    paint.canvas.pane(1).rect({0, 90, 200, 10}, blue);
}

void draw_all_layers(const pw::Paint& paint) {
    paint.canvas.layer(-1).rect({0, 0, 10, 10}, red);
    paint.scene.rect({20, 0, 10, 10}, green);
    paint.scene.layer(pw::Canvas::tools).rect({40, 0, 10, 10}, blue);
    paint.canvas.layer(0).rect({60, 0, 10, 10}, orange);
}

void draw_post_process(const pw::Paint& paint) {
    draw_all_layers(paint);
    paint.passes.post_processes.push_back({.material = {BlendMode::replace, "invert.frag"}});
}

/// Inverts the scene twice, and multiplies it by an inverted copy of half the size.
void draw_post_process_chain(const pw::Paint& paint) {
    draw_post_process(paint);
    paint.passes.post_processes.push_back({.output = "half", .scale = 0.5F});
    paint.passes.post_processes.push_back({.material = {BlendMode::replace, "invert.frag"}});
    paint.passes.post_processes.push_back({.material = {BlendMode::multiply}, .input = "half"});
}

void draw_with_uniform(const pw::Paint& paint, const pw::Uniform& uniform) {
    paint.canvas.material({.shader = "uniforms.frag", .uniforms = {uniform}}).rect(paint.screen(), white);
}

const std::map<std::string, void (*)(const pw::Paint&)> scenes{
    {"blend_modes", draw_blend_modes},
    {"shaders", draw_shaders},
    {"render_targets", draw_render_targets},
    {"geometry", draw_geometry},
    {"sheets", draw_sheets},
    {"widest_image", draw_widest_image},
    {"retained_geometry", draw_retained_geometry},
    {"lights", draw_lights},
    {"panes", draw_panes},
    {"post_process", draw_post_process},
    {"post_process_chain", draw_post_process_chain},
    {"syntax_error",
     [](const pw::Paint& paint) {
         paint.canvas.material({.shader = "syntax_error.frag"}).rect(paint.screen(), white);
     }},
    {"wrong_type", [](const pw::Paint& paint) { draw_with_uniform(paint, {"offset", 1.F}); }},
    {"wrong_name", [](const pw::Paint& paint) { draw_with_uniform(paint, {"ofset", 1.F}); }},
};

}  // namespace

int main(int argc, char** argv) {
    std::string scene;
    bool is_split = false;
    bool has_raw_drawing = false;
    float rotation = 0;

    pw::Game game{"rendering_test_app", {200, 100}};
    game.setup([&](pw::World& world) {
        if (scene == "blend_modes") {
            world.spawn(pw::Position{150, 70}, pw::Shape::box({20, 20}, {200, 100, 0}), pw::Material{BlendMode::add});
        }
    });

    pw::App app{game};
    app.settings.window.background = gray;
    app.settings.window.sheets = {{.image = "grid", .frame_size = {2, 1}, .margin = 1, .spacing = 1}};
    app.option("--scene", scene, "the name of the scene");
    app.option("--split", is_split, "shows two viewports side by side");
    app.option("--rotation", rotation, "the angle of the second viewport, in radians");
    app.option("--raw", has_raw_drawing, "draws a white square with SFML");
    app.on<pw::Aim>([&](const pw::Aim& aim) {
        if (is_split) {
            aim.viewports = {{.area = {0, 0, 100, 100}}, {.area = {100, 0, 100, 100}, .rig = {.rotation = rotation}}};
        }
    });
    app.on<pw::Paint>([&](const pw::Paint& paint) { scenes.at(scene)(paint); });
    app.on<pw::RawPaint>([&](const pw::RawPaint& paint) {
        if (has_raw_drawing) {
            sf::RectangleShape square{{10, 10}};
            square.setPosition({80, 0});
            paint.target().draw(square);
        }
    });
    return app.run(argc, argv);
}
