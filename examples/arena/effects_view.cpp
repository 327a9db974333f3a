#include <algorithm>
#include <pinwheel/pinwheel.hpp>
#include "views.hpp"

namespace arena {

namespace {

constexpr float floating_text_seconds = 0.8F;
constexpr std::size_t max_floating_texts = 64;
constexpr int flash_ticks = 18;

pw::Color get_debris_color(Victim victim) {
    return victim == Victim::wall ? palette::stone : victim == Victim::item ? palette::steel : palette::blood;
}

/// Returns `burst` with soft, additive particles that shrink.
pw::Burst make_glowing(pw::Burst burst) {
    burst.image = "glow.png";
    burst.material.blend = pw::BlendMode::add;
    burst.end_size = burst.size / 3;
    return burst;
}

}  // namespace

template <class Event>
void Effects::subscribe_if_visible() {
    subscriptions_.push_back(bus_.on<Event>([this](const Event& event) {
        if (floating_texts_.size() > max_floating_texts) {  // A headless run never paints, so they would not expire.
            floating_texts_.erase(floating_texts_.begin());
        }
        if (is_in_sight(world_, player_, event.at)) {
            show(event);
        }
    }));
}

Effects::Effects(pw::Bus& bus, pw::Lighting& lighting) : bus_{bus}, lighting_{lighting}, audio_{bus}, particles_{bus} {
    subscriptions_.push_back(bus.on<pw::Seated>([this](const pw::Seated& seated) { player_ = seated.player; }));
    subscriptions_.push_back(bus.on<pw::Stepped>([this](const pw::Stepped& stepped) {
        world_ = stepped.snapshot;
        std::erase_if(flashes_, [this](const Flash& flash) { return world_.tick() - flash.start_tick >= flash_ticks; });
    }));
    subscriptions_.push_back(bus.on<pw::Restored>([this](const pw::Restored& restored) {
        world_ = restored.snapshot;
        floating_texts_.clear();
        flashes_.clear();
    }));
    subscriptions_.push_back(bus.on<pw::Paint>([this](const pw::Paint& paint) {
        draw_flashes(paint);
        draw_floating_texts(paint);
    }));
    subscriptions_.push_back(bus.on<pw::ButtonPushed>([this](const pw::ButtonPushed& pushed) {
        if (pushed.player == player_) {
            audio_.play("click.wav");
        }
    }));
    audio_.on<Descended>("descend.wav");
    particles_.trail<Bolt>(make_glowing({.count = 2, .color = palette::tide, .speed = 0.5F, .ticks = 16, .size = 9}));
    subscribe_if_visible<Attacked>();
    subscribe_if_visible<Hurt>();
    subscribe_if_visible<Destroyed>();
    subscribe_if_visible<PickedUp>();
    subscribe_if_visible<Drank>();
    subscribe_if_visible<LevelGained>();
}

bool Effects::is_local_hero(pw::Entity entity) const {
    return world_.resource<Seats>().of(player_).hero == entity;
}

void Effects::show(const Attacked& /*attacked*/) {
    audio_.play("swing.wav", {.volume = 0.5F});
}

void Effects::show(const Hurt& hurt) {
    const bool hero = hurt.victim == Victim::hero;
    const bool is_agent = hero || hurt.victim == Victim::monster;
    particles_.burst(hurt.at,
                     {.count = 8, .color = get_debris_color(hurt.victim), .speed = 1.6F, .ticks = 20, .size = 1.5F});
    particles_.burst(
        hurt.at,
        make_glowing(
            {.count = 6, .color = palette::gold, .end_color = palette::ember, .speed = 2.5F, .ticks = 16, .size = 6}));
    add_flash(hurt.at, 48, hero ? palette::blood : palette::ember);
    audio_.play(hero ? "hurt.wav" : is_agent ? "hit.wav" : "dig.wav");
    if (is_agent) {
        floating_texts_.push_back({std::to_string(hurt.points), hurt.at, hero ? palette::blood : palette::bone});
    }
    if (is_local_hero(hurt.target)) {
        bus_.post(pw::CameraShake{.strength = 3, .seconds = 0.2F});
    }
}

void Effects::show(const Destroyed& destroyed) {
    particles_.burst(destroyed.at, {.count = 28,
                                    .color = get_debris_color(destroyed.victim),
                                    .end_color = palette::night,
                                    .speed = 2,
                                    .ticks = 40,
                                    .size = 2,
                                    .drag = 0.08F});
    audio_.play(destroyed.victim == Victim::hero ? "death.wav" : "slain.wav");
    if (is_local_hero(destroyed.target)) {
        bus_.post(pw::CameraShake{.strength = 9, .seconds = 0.7F});
    } else if (is_local_hero(destroyed.attacker)) {
        bus_.post(pw::CameraShake{.strength = 1.5F, .seconds = 0.12F});
    }
}

void Effects::show(const PickedUp& picked) {
    particles_.burst(picked.at, make_glowing({.count = 12, .color = palette::gold, .speed = 1, .size = 7}));
    floating_texts_.push_back({picked.item.name(), picked.at, palette::gold});
    audio_.play("pickup.wav");
}

void Effects::show(const Drank& drank) {
    particles_.burst(
        drank.at,
        make_glowing({.color = palette::moss, .speed = 0.8F, .ticks = 40, .size = 7, .gravity = {0, -0.04F}}));
    add_flash(drank.at, 80, palette::moss);
    audio_.play("drink.wav");
}

void Effects::show(const LevelGained& gained) {
    particles_.burst(gained.at,
                     make_glowing({.count = 60, .color = palette::gold, .speed = 2.5F, .ticks = 50, .size = 8}));
    add_flash(gained.at, 160, palette::gold);
    floating_texts_.push_back({"LEVEL " + std::to_string(gained.level), gained.at - pw::Vec2{0, 8}, palette::gold});
    audio_.play("level.wav");
}

void Effects::add_flash(pw::Vec2 at, float radius, pw::Color color) {
    flashes_.push_back({at, radius, color, world_.tick()});
}

void Effects::draw_flashes(const pw::Paint& paint) const {
    for (const Flash& flash : flashes_) {
        const float remaining = 1 - static_cast<float>(paint.world.tick() - flash.start_tick) / flash_ticks;
        lighting_.draw_light(
            paint, flash.at,
            {.radius = flash.radius, .color = flash.color, .intensity = 0.5F * std::max(remaining, 0.F)});
    }
}

void Effects::draw_floating_texts(const pw::Paint& paint) {
    std::erase_if(floating_texts_, [](const FloatingText& floating_text) { return floating_text.age >= 1; });
    for (FloatingText& floating_text : floating_texts_) {
        const float opacity = std::min(1.F, 3 * (1 - floating_text.age));
        paint.canvas.text(paint.to_screen(floating_text.at - pw::Vec2{0, 16 + 12 * floating_text.age}),
                          floating_text.text,
                          {.size = 8,
                           .color = floating_text.color.faded(opacity),
                           .align = pw::Align::bottom,
                           .shadow = palette::night.faded(opacity)});
        floating_text.age += paint.seconds / floating_text_seconds;
    }
}

}  // namespace arena
