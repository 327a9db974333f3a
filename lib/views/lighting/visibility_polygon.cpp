#include "views/lighting/visibility_polygon.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/trigonometry.hpp>
#include "physics/convex_shape.hpp"

namespace pinwheel {
namespace {

constexpr int uniform_wedge_count = 32;

/// An edge that runs clockwise about the origin, with the angles of its ends from the start of the sector.
struct AngularEdge {
    ShadowEdge edge;
    float start_angle = 0;
    float end_angle = 0;
};

/// An edge that crosses the sector's first direction is split in two.
std::vector<AngularEdge> convert_to_angular_edges(const LightSector& sector, std::span<const ShadowEdge> edges) {
    // Edges that share a vertex get exactly the same angle for it, so no light passes between them.
    const auto get_angle = [&](Vec2 point) {
        const float angle = std::atan2(point.y, point.x) - sector.start_angle;
        return angle - 2 * pi * std::floor(angle / (2 * pi));
    };
    std::vector<AngularEdge> result;
    for (ShadowEdge edge : edges) {
        const float area = detail::cross(edge.start, edge.end);
        if (area < 0) {
            std::swap(edge.start, edge.end);
        }
        const float start_angle = get_angle(edge.start);
        const float end_angle = get_angle(edge.end);
        if (area != 0 && start_angle < end_angle && end_angle - start_angle < 1.5F * pi) {
            result.push_back({edge, start_angle, end_angle});
        } else if (area != 0 && start_angle - end_angle > pi / 2) {  // A smaller difference is a rounding error.
            result.push_back({edge, start_angle, 2 * pi});
            result.push_back({edge, 0, end_angle});
        }
    }
    return result;
}

/// Returns the distance to `edge` along the unit vector `ray`, which lies between its ends.
float intersect_shadow_edge(const ShadowEdge& edge, Vec2 ray) {
    const float denominator = detail::cross(ray, edge.end - edge.start);
    return denominator > 0 ? detail::cross(edge.start, edge.end) / denominator
                           : std::max(length(edge.start), length(edge.end));
}

}  // namespace

std::vector<LightWedge> compute_visibility_polygon(const LightSector& sector, std::span<const ShadowEdge> edges) {
    const std::vector<AngularEdge> angular_edges = convert_to_angular_edges(sector, edges);
    std::vector<float> angles;
    for (int index = 0; index <= uniform_wedge_count; ++index) {
        angles.push_back(sector.spread * static_cast<float>(index) / uniform_wedge_count);
    }
    for (const AngularEdge& edge : angular_edges) {
        angles.push_back(std::min(edge.start_angle, sector.spread));
        angles.push_back(std::min(edge.end_angle, sector.spread));
    }
    std::ranges::sort(angles);
    angles.erase(std::ranges::unique(angles).begin(), angles.end());

    std::vector<Vec2> rays;
    for (const float angle : angles) {
        rays.emplace_back(std::cos(sector.start_angle + angle), std::sin(sector.start_angle + angle));
    }
    if (sector.spread >= 2 * pi) {
        rays.back() = rays.front();
    }
    // No edge ends inside a wedge, so the nearest distance along each of its two sides determines it.
    std::vector<float> start_distances(angles.size() - 1, sector.radius);
    std::vector<float> end_distances = start_distances;
    for (const auto& [edge, start_angle, end_angle] : angular_edges) {
        auto index = static_cast<std::size_t>(std::ranges::lower_bound(angles, start_angle) - angles.begin());
        for (; index + 1 < angles.size() && angles[index] < end_angle; ++index) {
            start_distances[index] = std::min(start_distances[index], intersect_shadow_edge(edge, rays[index]));
            end_distances[index] = std::min(end_distances[index], intersect_shadow_edge(edge, rays[index + 1]));
        }
    }
    std::vector<LightWedge> wedges;
    for (std::size_t index = 0; index + 1 < angles.size(); ++index) {
        wedges.push_back({rays[index] * start_distances[index], rays[index + 1] * end_distances[index], angles[index],
                          angles[index + 1]});
    }
    return wedges;
}

}  // namespace pinwheel
