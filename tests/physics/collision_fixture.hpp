#pragma once

#include <cmath>
#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include "support/world_fixture.hpp"

/// A world with the motion and collision plug-ins, and functions that spawn the usual entities.
struct CollisionFixture : WorldFixture {
    static constexpr pw::Acceleration gravity{0, 0.5F};

    CollisionFixture() : WorldFixture{pw::motion, pw::collision} {}

    template <class... Components>
    pw::Entity spawn_solid(const pw::Rect& area, Components... components) {
        return world.spawn(pw::Position{area.centre()}, pw::Collider::box(area.size()), pw::Solid{}, components...);
    }

    /// Spawns a solid Blockable box of 16 by 16 px, with gravity.
    pw::Entity spawn_crate(pw::Vec2 position) {
        return spawn_solid(pw::Rect::around(position, {16, 16}), pw::Velocity{}, gravity, pw::Blockable{});
    }

    /// In `rows`, `#` is a wall, `=` is one-way, `/` and `\` are 45-degree slopes, `a` and `b` are the two halves of a
    /// slope that rises by one tile in two, and `_` is the lower half of a tile.
    pw::TileMap& set_tiles(std::string_view rows) {
        using pw::TileShape;
        world.resource<pw::TileShapes>().shapes = {TileShape::slope(3, 0, 1), TileShape::slope(4, 1, 0),
                                                   TileShape::slope(5, 0, 0.5F), TileShape::slope(6, 0.5F, 1),
                                                   TileShape::slope(7, 0.5F, 0.5F)};
        return world.resource<pw::TileMap>() = pw::parse_tile_map(
                   rows, {{".", true}, {"#"}, {.symbols = "=", .one_way = true}, {"/"}, {"\\"}, {"a"}, {"b"}, {"_"}});
    }

    [[nodiscard]] pw::Vec2 get_position(pw::Entity entity) const { return world.get<pw::Position>(entity); }
};

/// For BOOST_TEST: whether two points are within `tolerance` pixels of each other.
inline boost::test_tools::predicate_result is_near(pw::Vec2 actual, pw::Vec2 expected, float tolerance = 0.02F) {
    boost::test_tools::predicate_result result{pw::length(actual - expected) <= tolerance};
    result.message() << "got " << actual.x << ", " << actual.y << "; expected " << expected.x << ", " << expected.y;
    return result;
}
