// The code in docs/collision.md and docs/tiles.md that stands in no example.

#include <pinwheel/rules.hpp>

namespace pw = pinwheel;

namespace {

void spawn_shapes(pw::World& world) {
    world.spawn(pw::Position{200, 300}, pw::Heading{0.3F}, pw::ConvexCollider::box({120, 10}), pw::Solid{});
    world.spawn(pw::Position{0, 500}, pw::ChainCollider{.points = {{0, 0}, {300, 0}, {400, -60}}}, pw::Solid{});
}

void spawn_character(pw::World& world, pw::Position at) {
    world.spawn(at, pw::Velocity{}, pw::Acceleration{0, 0.5F}, pw::ConvexCollider::capsule({0, -6}, {0, 6}, 6),
                pw::Blockable{}, pw::Character{.step_height = 6});
}

void dig(pw::World& world, pw::Entity hero, pw::Vec2 eye, pw::Vec2 target) {
    const auto hit = pw::cast_ray(world, {.from = eye, .to = target, .ignore = hero}, pw::CastTargets::all);
    if (hit && hit->tile) {
        world.resource<pw::TileMap>().dig(*hit->tile);
    }
}

void add_slopes(pw::World& world) {
    world.resource<pw::TileMap>() = pw::parse_tile_map("../#\n####", {{".", true}, {"#"}, {"/"}});
    world.resource<pw::TileShapes>().shapes = {pw::TileShape::slope(2, 0, 1)};
}

}  // namespace
