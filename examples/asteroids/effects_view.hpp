#pragma once

#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

namespace asteroids {

/// Plays the sounds, and draws the sparks, shock waves, camera shakes, engine flames and lights.
class EffectsView {
public:
    explicit EffectsView(pw::Bus& bus);

private:
    struct ShockWave {
        pw::Vec2 at{};
        float radius = 0;
        pw::Color color{};
        pw::TickNumber start_tick = 0;
    };

    void explode(pw::Vec2 at, float radius, pw::Color color);
    void step(const pw::Snapshot& world);
    void draw(const pw::Paint& paint);
    void draw_ship(const pw::Paint& paint, pw::Entity entity, const Ship& ship);
    void draw_shock_wave(const pw::Paint& paint, const ShockWave& wave);

    pw::Bus& bus_;
    pw::Audio audio_;
    pw::Particles particles_;
    pw::Lighting lighting_;
    pw::Snapshot world_;  // A tick's events come before its snapshot, so this still has a ship that has just crashed.
    std::vector<ShockWave> waves_;
    std::vector<pw::Subscription> subscriptions_;
};

}  // namespace asteroids
