#include "effects_view.hpp"

namespace asteroids {
namespace {

constexpr pw::Color glow = pw::Color::hex(0xFFF1B8);
constexpr pw::Color flame = pw::Color::hex(0xFFB13D);
constexpr pw::Color ember = pw::Color::hex(0xF2602E);
constexpr pw::Color plasma = pw::Color::hex(0x6FE3FF);
constexpr pw::Color dusk = pw::Color::hex(0x5A3CC8);
constexpr pw::Color soot = pw::Color::hex(0x887078);
constexpr pw::Color rose = pw::Color::hex(0xFF4A78);
constexpr pw::Color starlight = pw::Color::hex(0xC8C4E0);
constexpr int wave_ticks = 32;

const pw::Material additive{.blend = pw::BlendMode::add};

void draw_glow(const pw::Paint& paint, pw::Vec2 centre, float radius, pw::Color color) {
    paint.scene.material(additive).image(pw::Rect::around(centre, {2 * radius, 2 * radius}), "glow.png", color);
}

/// Returns `burst` with soft, additive particles that shrink.
pw::Burst make_glowing(pw::Burst burst) {
    burst.image = "glow.png";
    burst.material = additive;
    burst.end_size = burst.size / 3;
    return burst;
}

void draw_flame(const pw::Paint& paint, pw::Entity ship) {
    const pw::Vec2 back = -pw::direction(paint.heading(ship));
    const pw::Vec2 side{-back.y, back.x};
    const pw::Vec2 nozzle = paint.position(ship) + back * 14;
    const auto length = static_cast<float>(22 + paint.world.tick() % 3 * 4);
    const pw::Canvas canvas = paint.scene.layer(2);
    canvas.polygon({nozzle + side * 6, nozzle - side * 6, nozzle + back * length}, plasma);
    canvas.polygon({nozzle + side * 3, nozzle - side * 3, nozzle + back * length * 0.6F}, pw::colors::white);
}

}  // namespace

EffectsView::EffectsView(pw::Bus& bus)
    : bus_{bus}, audio_{bus}, particles_{bus}, lighting_{bus, {.ambient = starlight, .layer = 2, .scale = 0.25F}} {
    audio_.on<Fired>("fire.wav").on<Chipped>("chip.wav").on<Shattered>("shatter.wav");
    audio_.on<Crashed>("crash.wav").on<Alerted>("alert.wav").music("music.wav");
    particles_.on<Chipped>(
        make_glowing({.count = 14, .color = glow, .end_color = ember, .speed = 5, .ticks = 22, .size = 16}));
    particles_.on<Shattered>({.count = 12,
                              .color = soot,
                              .speed = 6,
                              .ticks = 80,
                              .size = 18,
                              .end_size = 6,
                              .image = "rock0.png",
                              .frame_size = {64, 64},
                              .spin = 0.2F,
                              .layer = 1});
    particles_.trail<Bullet>(
        make_glowing({.count = 2, .color = flame, .end_color = ember, .speed = 0.6F, .ticks = 12, .size = 14}));

    subscriptions_.push_back(bus.on<Shattered>([this](const Shattered& rock) { explode(rock.at, 80, flame); }));
    subscriptions_.push_back(bus.on<Crashed>([this](const Crashed& crash) {
        if (const pw::Entity ship = ship_of(world_, crash.player)) {
            explode(world_.get<pw::Position>(ship), 170, plasma);
        }
    }));
    subscriptions_.push_back(bus.on<pw::ScreenEntered>([this](const pw::ScreenEntered& entered) {
        if (entered.screen == "play") {
            audio_.play("start.wav");
        }
    }));
    subscriptions_.push_back(bus.on<pw::Restored>([this](const pw::Restored& restored) {
        world_ = restored.snapshot;
        waves_.clear();
    }));
    subscriptions_.push_back(bus.on<pw::Stepped>([this](const pw::Stepped& stepped) { step(stepped.snapshot); }));
    subscriptions_.push_back(bus.on<pw::Paint>([this](const pw::Paint& paint) { draw(paint); }));
}

void EffectsView::explode(pw::Vec2 at, float radius, pw::Color color) {
    particles_.burst(
        at,
        make_glowing({.count = 44, .color = color, .end_color = ember, .speed = radius / 8, .ticks = 50, .size = 12}));
    particles_.burst(at, make_glowing({.count = 12,
                                       .color = color.faded(0.55F),
                                       .end_color = ember.faded(0.55F),
                                       .speed = radius / 18,
                                       .ticks = 45,
                                       .size = radius * 0.7F}));
    waves_.push_back({at, radius, color, world_.tick()});
    bus_.post(pw::CameraShake{.strength = radius / 16, .seconds = radius / 320});
}

void EffectsView::step(const pw::Snapshot& world) {
    world_ = world;
    std::erase_if(waves_, [&](const ShockWave& wave) { return world.tick() - wave.start_tick >= wave_ticks; });
    world.each([&](const Ship& ship, const pw::Position& at, const pw::Heading& heading) {
        if (world.input(ship.player).held("thrust")) {
            pw::Burst exhaust{.count = 3,
                              .color = plasma.faded(0.45F),
                              .end_color = dusk,
                              .ticks = 36,
                              .size = 14,
                              .spread = 0.6F,
                              .offset = 20};
            exhaust.angle = heading.angle + pw::pi;
            exhaust.wraps = pw::Wraps{};
            particles_.burst(at, make_glowing(exhaust));
        }
    });
}

void EffectsView::draw(const pw::Paint& paint) {
    paint.world.each([&](pw::Entity entity, const Ship& ship) { draw_ship(paint, entity, ship); });
    paint.world.each([&](pw::Entity entity, const Bullet&) {
        lighting_.draw_entity_light(paint, entity, {.radius = 110, .color = flame, .intensity = 1.2F});
        draw_glow(paint, paint.position(entity), 28, flame.faded(0.7F));
    });
    paint.world.each([&](pw::Entity entity, const Alert&, const pw::Sprite& sprite) {
        if (sprite.visible) {
            lighting_.draw_entity_light(paint, entity, {.radius = 140, .color = rose, .intensity = 0.8F});
            draw_glow(paint, paint.position(entity), 70, rose.faded(0.25F));
        }
    });
    for (const ShockWave& wave : waves_) {
        draw_shock_wave(paint, wave);
    }
}

void EffectsView::draw_ship(const pw::Paint& paint, pw::Entity entity, const Ship& ship) {
    lighting_.draw_entity_light(paint, entity,
                                {.radius = 420, .color = glow, .intensity = 1.2F, .spread = 1, .offset = {12, 0}});
    if (paint.world.input(ship.player).held("thrust")) {
        draw_flame(paint, entity);
        draw_glow(paint, paint.position(entity) - pw::direction(paint.heading(entity)) * 28, 40, plasma.faded(0.4F));
        lighting_.draw_entity_light(paint, entity, {.radius = 150, .color = plasma, .offset = {-36, 0}});
    }
}

void EffectsView::draw_shock_wave(const pw::Paint& paint, const ShockWave& wave) {
    const float remaining = 1 - static_cast<float>(paint.world.tick() - wave.start_tick) / wave_ticks;
    const float radius = wave.radius * (1.3F - remaining * remaining);
    lighting_.draw_light(paint, wave.at,
                         {.radius = 4.5F * wave.radius, .color = wave.color, .intensity = 2 * remaining}, pw::Wraps{});
    draw_glow(paint, wave.at, 2 * wave.radius, wave.color.faded(0.6F * remaining * remaining));
    paint.scene.material(additive).ring(wave.at, radius, wave.color.faded(remaining), 1 + 3 * remaining);
}

}  // namespace asteroids
