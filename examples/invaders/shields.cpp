#include "shields.hpp"
#include <algorithm>

namespace invaders {
namespace {

constexpr pw::Vec2 shield_size{Shield::width, Shield::height};
constexpr int blast_radius = 3;

struct Pixel {
    int x = 0;
    int y = 0;
};

// A dome with an arch beneath it.
Shield make_intact_shield() {
    Shield shield;
    for (int y = 0; y < Shield::height; ++y) {
        for (int x = 0; x < Shield::width; ++x) {
            const int inward = std::min(x, Shield::width - 1 - x);
            if (inward + y >= 4 && (inward < 6 || inward + y < 20 || y < 12)) {
                shield.rows[static_cast<std::size_t>(y)] |= 1U << x;
            }
        }
    }
    return shield;
}

void clear_pixel(Shield& shield, Pixel pixel) {
    if (shield.solid(pixel.x, pixel.y)) {
        shield.rows[static_cast<std::size_t>(pixel.y)] &= ~(1U << pixel.x);
    }
}

pw::Vec2 get_pixel_centre(const pw::World& world, pw::Entity shield, Pixel pixel) {
    const pw::Vec2 corner = world.get<pw::Position>(shield) - shield_size / 2;
    return corner + pw::Vec2{static_cast<float>(pixel.x) + 0.5F, static_cast<float>(pixel.y) + 0.5F};
}

// Returns the solid pixels of the shield `hit.b` that `hit.a` covers, from the top down.
std::vector<Pixel> find_covered_pixels(const pw::World& world, const pw::Collided& hit) {
    const pw::Rect box = world.get<pw::Collider>(hit.a).bounds(world.get<pw::Position>(hit.a));
    const Shield& shield = world.get<Shield>(hit.b);
    std::vector<Pixel> pixels;
    for (int y = 0; y < Shield::height; ++y) {
        for (int x = 0; x < Shield::width; ++x) {
            if (shield.solid(x, y) && box.contains(get_pixel_centre(world, hit.b, {x, y}))) {
                pixels.push_back({x, y});
            }
        }
    }
    return pixels;
}

}  // namespace

void raise_shields(pw::World& world) {
    world.destroy_all<Shield>();
    for (const float x : {44.0F, 89.0F, 135.0F, 180.0F}) {
        world.spawn(make_intact_shield(), pw::Position{x, 212}, pw::Collider::box(shield_size));
    }
}

std::optional<pw::Vec2> chip_shield(pw::World& world, const pw::Collided& hit, bool downward) {
    const std::vector<Pixel> touched = find_covered_pixels(world, hit);
    if (touched.empty()) {
        return {};
    }
    const Pixel first = downward ? touched.front() : touched.back();
    Shield& shield = world.get<Shield>(hit.b);
    for (int y = -blast_radius; y <= blast_radius; ++y) {
        for (int x = -blast_radius; x <= blast_radius; ++x) {
            if (x * x + y * y <= world.random().integer(2, 12)) {
                clear_pixel(shield, {first.x + x, first.y + y});
            }
        }
    }
    return get_pixel_centre(world, hit.b, first);
}

void trample_shield(pw::World& world, const pw::Collided& hit) {
    for (const Pixel pixel : find_covered_pixels(world, hit)) {
        clear_pixel(world.get<Shield>(hit.b), pixel);
    }
}

}  // namespace invaders
