#include <algorithm>
#include <map>
#include <pinwheel/core/random.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include "physics/convex_shape.hpp"
#include "support/check.hpp"
#include "views/lighting/spatial_hash.hpp"
#include "views/lighting/visibility_polygon.hpp"

BOOST_AUTO_TEST_SUITE(geometry_test)

using pw::detail::cross;

BOOST_AUTO_TEST_CASE(visibility_polygon_agrees_with_ray_casts) {
    constexpr float radius = 200;
    pw::Random random{1};
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<pw::ShadowEdge> edges;  // One in each cell of a grid, so that no two cross.
        for (int cell = 0; cell < 36; ++cell) {
            const int row = cell / 6;
            const pw::Rect area{static_cast<float>(cell % 6) * 40 - 110, static_cast<float>(row) * 40 - 110, 40, 40};
            edges.push_back({random.point_in(area), random.point_in(area)});
        }
        const pw::LightSector sector{radius, random.real(-3, 3), trial % 2 == 0 ? 2 * pw::pi : random.real(0.1F, 6)};
        const std::vector<pw::LightWedge> wedges = pw::compute_visibility_polygon(sector, edges);
        BOOST_TEST(wedges.front().start_angle == 0);
        BOOST_TEST(wedges.back().end_angle == sector.spread);
        for (const pw::LightWedge& wedge : wedges) {
            const pw::Vec2 middle = (wedge.start + wedge.end) / 2;
            const pw::Vec2 ray = pw::normalized(middle);
            float expected = radius;
            for (const auto& [start, end] : edges) {
                const float distance = cross(start, end) / cross(ray, end - start);
                if (cross(ray, start) * cross(ray, end) < 0 && distance > 0) {
                    expected = std::min(expected, distance);
                }
            }
            if (wedge.end_angle - wedge.start_angle > 1e-4F) {
                BOOST_TEST(std::abs(pw::length(middle) - expected) < 1.1F);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(spatial_hash_agrees_with_a_linear_search) {
    pw::Random random{2};
    const auto make_bounds = [&] {
        const pw::Vec2 centre = random.point_in({-3000, -3000, 6000, 6000});
        return pw::detail::Aabb{centre, centre}.expand(random.real(0, random.integer(0, 20) == 0 ? 4000 : 300));
    };
    pw::SpatialHash index;
    std::map<std::uint32_t, pw::detail::Aabb> bounds_by_slot;
    for (int step = 0; step < 1000; ++step) {
        const pw::Entity entity{static_cast<std::uint32_t>(random.integer(0, 200)), 1};
        if (step % 4 == 0) {
            BOOST_TEST(index.erase(entity) == (bounds_by_slot.erase(entity.slot) > 0));
        } else {
            index.insert(entity, bounds_by_slot[entity.slot] = make_bounds());
        }
        const pw::detail::Aabb area = make_bounds();
        std::vector<pw::Entity> expected;
        for (const auto& [slot, bounds] : bounds_by_slot) {
            if (bounds.intersects(area)) {
                expected.push_back({slot, 1});
            }
        }
        BOOST_TEST((index.find_entities(area) == expected));
    }
}

BOOST_AUTO_TEST_SUITE_END()
