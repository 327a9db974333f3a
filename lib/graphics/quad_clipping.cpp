#include "graphics/quad_clipping.hpp"
#include <algorithm>
#include <cmath>

namespace pinwheel {
namespace {

struct ClipPolygon {
    std::array<Vertex, 8> vertices{};
    std::size_t count = 0;

    void add(const Vertex& vertex) {
        if (count < vertices.size()) {  // Only a quad that is not convex can exceed it.
            vertices[count++] = vertex;
        }
    }
};

/// Keeps the part of `polygon` where `sign * (position.*axis - limit)` is not negative.
ClipPolygon clip_to_half_plane(const ClipPolygon& polygon, float Vec2::* axis, float limit, float sign) {
    const auto get_distance = [&](const Vertex& vertex) { return sign * (vertex.position.*axis - limit); };
    ClipPolygon clipped;
    for (std::size_t index = 0; index < polygon.count; ++index) {
        const Vertex& current = polygon.vertices[index];
        const Vertex& next = polygon.vertices[(index + 1) % polygon.count];
        const bool is_inside = get_distance(current) >= 0;
        if (is_inside) {
            clipped.add(current);
        }
        if (is_inside != (get_distance(next) >= 0)) {
            // Interpolating from the inner end gives the same point to both quads that share an edge.
            const Vertex& inner = is_inside ? current : next;
            const Vertex& outer = is_inside ? next : current;
            const float fraction = get_distance(inner) / (get_distance(inner) - get_distance(outer));
            if (std::isnan(fraction)) {
                return {};
            }
            Vertex crossing{lerp(inner.position, outer.position, fraction), lerp(inner.color, outer.color, fraction),
                            lerp(inner.texture_coordinates, outer.texture_coordinates, fraction)};
            crossing.position.*axis = limit;
            clipped.add(crossing);
        }
    }
    return clipped;
}

}  // namespace

ClippedQuads clip_quad(const Quad& quad, const Rect& area) {
    if (std::ranges::all_of(quad, [&](const Vertex& vertex) { return area.contains(vertex.position); })) {
        return {{quad}, 1};
    }
    ClipPolygon polygon{{quad[0], quad[1], quad[2], quad[3]}, 4};
    polygon = clip_to_half_plane(polygon, &Vec2::x, area.x, 1);
    polygon = clip_to_half_plane(polygon, &Vec2::x, area.right(), -1);
    polygon = clip_to_half_plane(polygon, &Vec2::y, area.y, 1);
    polygon = clip_to_half_plane(polygon, &Vec2::y, area.bottom(), -1);
    const auto& vertices = polygon.vertices;
    ClippedQuads clipped;
    for (std::size_t index = 1; index + 1 < polygon.count; index += 2) {
        clipped.quads[clipped.count++] = {vertices[0], vertices[index], vertices[index + 1],
                                          vertices[std::min(index + 2, polygon.count - 1)]};
    }
    return clipped;
}

}  // namespace pinwheel
