// Blocks of docs/cheat_sheet.md, laid out as they are there. They are compiled and never run.
// clang-format off

#include <pinwheel/pinwheel.hpp>

namespace cheat_sheet_page {

namespace pw = pinwheel;

enum class Item { arrow, gold };
struct Poisoned {};
PINWHEEL_DESCRIBE(Poisoned)
void poison(pw::Game& game);

extern pw::Game game;
extern pw::World world;
extern pw::App app;
extern const pw::Paint paint;
extern pw::Entity e;
extern pw::Vec2 at, to;

void shapes() {
    world.add(e, pw::ConvexCollider::capsule({0, -6}, {0, 6}, 6));              // or box, circle, polygon; rotates with Heading
    world.add(e, pw::CompoundCollider{pw::ConvexCollider::circle(9)});          // several convex parts
    world.add(e, pw::ChainCollider{.points = {{0, 0}, {300, 0}}});              // terrain; left to right blocks from above
    world.add(e, pw::RotatesCollider{});                                        // its Collider rotates too
    world.add(e, pw::Sensor{});                                                 // reports overlaps, and blocks nothing
    world.add(e, pw::Character{.step_height = 6});                              // also max_slope, snap_distance, push_force
    world.resource<pw::TileShapes>().shapes = {pw::TileShape::slope(2, 0, 1)};  // a shape for a kind of tile
    pw::cast_ray(world, {at, to}, pw::CastTargets::all);                        // CastHit{entity, tile, point, normal, distance}
    pw::cast_shape(world, pw::Collider::circle(4), {at, to});                   // the same, for a moving shape
    pw::find_entities(world, pw::ConvexCollider::circle(9), at);                // also find_tile, find_tiles
}

void physics() {
    game.use(pw::physics);                                                  // includes motion and collision
    world.resource<pw::PhysicsSettings>().gravity = {0, 0.25F};             // pixels per tick squared
    world.add(e, pw::RigidBody{.friction = 0.6F});                          // also type, density, restitution, damping
    pw::apply_impulse(world, e, {0, -500});                                 // also apply_force, get_mass_properties
    pw::spawn_joint(world, pw::RevoluteJoint{.b = e}, at);                  // also Distance, Prismatic, Weld, Wheel, Mouse
    game.on<pw::Impact>([](pw::World&) {});                                 // a contact began, with its impulse
    app.attach<pw::PhysicsDebugView>();                                     // shapes, contacts and joints
}

void materials() {
    world.add(e, pw::Material{.blend = pw::BlendMode::add});               // or multiply, screen, replace
    world.add(e, pw::Material{.shader = "glow.frag", .uniforms = {{"amount", 0.5F}}});
    paint.scene.material({.blend = pw::BlendMode::multiply});              // a canvas; also clip(rect), pane(index)
    paint.canvas.render_target("map", {64, 64});                           // a canvas; "map" is then an image
    paint.canvas.nine_slice({0, 0, 99, 40}, "panel.png", {4, 4, 4, 4});    // also mesh
    app.settings.window.sheets = {{.image = "tiles.png", .frame_size = {16, 16}, .margin = 1, .spacing = 2}};
    world.add(e, pw::Light{.radius = 120, .color = pw::colors::orange});   // spread makes it a cone
    app.attach<pw::Lighting>().draw_light(paint, at, {.radius = 80});      // a light that is not in the world
    app.attach<pw::PostProcess>(pw::Bloom{});                              // or Vignette, Fade, Crt
    app.attach<pw::PostProcess>("wave.frag").set_uniform("amount", 0.5F);  // a shader of your own
}

void cameras_and_text() {
    world.resource<pw::CameraRig>() = {.smoothing_seconds = 0.15F, .dead_zone = {40, 80}, .look_ahead_ticks = 20};
    world.add(e, pw::YSort{.offset = 24});                                       // lower entities are in front
    app.attach<pw::Background>(pw::BackgroundOptions{.image = "sky.png", .parallax = {0.3F, 1}});
    paint.insets.reserve_bottom(32);                                             // notices stay clear of it
    app.settings.window.font = "a.ttf";                                          // for every view; also fallback_fonts
    paint.canvas.text(at, "HI", {.outline = pw::colors::black});                 // also line_spacing, direction, language
    paint.canvas.text(at, "HI", {}, {{.length = 1, .color = pw::colors::red}});  // coloured spans, in bytes
    world.add(e, pw::TextFormat{.wrap = 200});                                   // the same options, for a Text
    pw::StringTable strings{{{"de", "de.po"}}, "en"};                            // gettext files; see set_language
    strings.translate("Hello, {name}", {{"name", "Ada"}});                       // also translate_plural
}

void migrations() {
    pw::EnumArray<Item, int> counts;                                  // counts[Item::gold]; saved by name
    game.renamed("Chest.counts[gold]", "Chest.counts[arrow, gold]");  // the elements of a std::array
    pw::declare_plugin({.plugin = poison, .name = "poison", .types = pw::list_types<Poisoned>()});
    app.bus().defer([] {});                                           // runs after the queued events
    app.bus().get_event_origin();                                     // whether a rule emitted this event
}

}  // namespace cheat_sheet_page
