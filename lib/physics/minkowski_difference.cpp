// Distance and shape casts for convex shapes. The Minkowski difference of two shapes is a rounded convex polygon, so
// their distance is that of the origin from it, and a shape cast is a ray cast against it. Neither iterates.

#include <cmath>
#include <limits>
#include "physics/convex_shape.hpp"

namespace pinwheel::detail {
namespace {

constexpr double minkowski_epsilon = 1e-9;

struct DoubleVec2 {
    double x;
    double y;

    friend bool operator==(DoubleVec2, DoubleVec2) = default;
    friend DoubleVec2 operator+(DoubleVec2 a, DoubleVec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend DoubleVec2 operator-(DoubleVec2 a, DoubleVec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend DoubleVec2 operator*(DoubleVec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    [[nodiscard]] double dot(DoubleVec2 other) const { return x * other.x + y * other.y; }
    [[nodiscard]] double cross(DoubleVec2 other) const { return x * other.y - y * other.x; }
    [[nodiscard]] Vec2 to_float() const { return {static_cast<float>(x), static_cast<float>(y)}; }
};

/// A polygon's vertices from the topmost, so that the angles of its edges increase from 0 to a full turn.
class EdgeSequence {
public:
    EdgeSequence(const ConvexShape& shape, double sign) {
        int count = 0;
        for (int index = 0; index < shape.vertex_count; ++index) {
            const DoubleVec2 vertex{sign * shape.vertices[index].x, sign * shape.vertices[index].y};
            if (count == 0 || (vertex != vertices_[count - 1] && vertex != vertices_[0])) {
                vertices_[count++] = vertex;
            }
        }
        const auto end = vertices_.begin() + count;
        const auto is_higher = [](DoubleVec2 a, DoubleVec2 b) { return a.y < b.y || (a.y == b.y && a.x < b.x); };
        std::rotate(vertices_.begin(), std::min_element(vertices_.begin(), end, is_higher), end);
        vertices_[count] = vertices_[0];
        edge_count_ = count > 1 ? count : 0;
    }

    [[nodiscard]] bool has_edge() const { return index_ < edge_count_; }
    [[nodiscard]] DoubleVec2 get_vertex() const { return vertices_[index_]; }
    [[nodiscard]] DoubleVec2 get_edge() const { return vertices_[index_ + 1] - vertices_[index_]; }
    void advance() { ++index_; }

private:
    std::array<DoubleVec2, max_polygon_vertices + 1> vertices_{};
    int edge_count_ = 0;
    int index_ = 0;
};

bool has_smaller_angle(DoubleVec2 a, DoubleVec2 b) {
    const auto is_second_half = [](DoubleVec2 edge) { return edge.y < 0 || (edge.y == 0 && edge.x < 0); };
    return is_second_half(a) != is_second_half(b) ? is_second_half(b) : a.cross(b) > 0;
}

/// The translations of `a` at which it overlaps `b`.
class MinkowskiDifference {
public:
    MinkowskiDifference(const ConvexShape& a, const ConvexShape& b) : radius_{double{a.radius} + b.radius} {
        EdgeSequence first{a, -1};
        EdgeSequence second{b, 1};
        is_point_ = !first.has_edge() && a.radius == 0;
        edges_[0].start = first.get_vertex() + second.get_vertex();
        while (first.has_edge() || second.has_edge()) {
            const bool takes_first =
                !second.has_edge() || (first.has_edge() && has_smaller_angle(first.get_edge(), second.get_edge()));
            EdgeSequence& source = takes_first ? first : second;
            const DoubleVec2 vector = source.get_edge();
            const double length = std::sqrt(vector.dot(vector));
            edges_[edge_count_++] = {
                first.get_vertex() + second.get_vertex(), {vector.x / length, vector.y / length}, length};
            source.advance();
        }
    }

    /// Returns the signed distance of the origin, and the outward normal there.
    [[nodiscard]] Separation compute_separation() const {
        double plane_distance = -std::numeric_limits<double>::infinity();
        DoubleVec2 normal{0, -1};
        for (const Edge& edge : get_edges()) {
            if (const double distance = edge.get_origin_distance(); distance > plane_distance) {
                plane_distance = distance;
                normal = edge.get_normal();
            }
        }
        if (edge_count_ > 0 && plane_distance < -minkowski_epsilon) {
            return {static_cast<float>(plane_distance - radius_), normal.to_float()};
        }
        DoubleVec2 closest = edges_[0].start;
        for (const Edge& edge : get_edges()) {
            const DoubleVec2 point =
                edge.start + edge.tangent * std::clamp(-edge.start.dot(edge.tangent), 0.0, edge.length);
            closest = point.dot(point) < closest.dot(closest) ? point : closest;
        }
        const double distance = std::sqrt(closest.dot(closest));
        // In the Voronoi region of an edge, its own normal is more accurate.
        if (distance > std::max(plane_distance, 0.0) + minkowski_epsilon) {
            normal = closest * (-1 / distance);
        }
        return {static_cast<float>(distance - radius_), normal.to_float()};
    }

    /// Returns where a ray from the origin enters.
    [[nodiscard]] std::optional<Contact> cast_ray(DoubleVec2 translation) const {
        const bool has_area = std::ranges::any_of(get_edges(), [&](const Edge& edge) {
            return std::abs(edge.tangent.cross(edges_[0].tangent)) > minkowski_epsilon;
        });
        return has_area && radius_ <= 0 ? clip_ray(translation) : intersect_outline(translation);
    }

private:
    struct Edge {
        DoubleVec2 start;
        DoubleVec2 tangent;
        double length;

        [[nodiscard]] DoubleVec2 get_normal() const { return {tangent.y, -tangent.x}; }
        [[nodiscard]] double get_origin_distance() const { return -start.dot(get_normal()); }
    };

    [[nodiscard]] std::span<const Edge> get_edges() const { return std::span{edges_}.first(edge_count_); }

    /// Cyrus-Beck clipping. A negative radius insets each half-plane. Only a point hits a surface that it grazes.
    [[nodiscard]] std::optional<Contact> clip_ray(DoubleVec2 translation) const {
        double entry_time = -std::numeric_limits<double>::infinity();
        double exit_time = 1;
        DoubleVec2 normal{};
        for (const Edge& edge : get_edges()) {
            const double distance = edge.get_origin_distance() - radius_;
            const double speed = -translation.dot(edge.get_normal());
            if (speed < 0) {
                exit_time = std::min(exit_time, distance / speed);
            } else if (speed == 0 && (distance > 0 || (distance == 0 && !is_point_))) {
                return {};
            } else if (speed > 0 && distance / speed > entry_time) {
                entry_time = distance / speed;
                normal = edge.get_normal();
            }
        }
        const double time = std::max(entry_time, 0.0);
        if (normal == DoubleVec2{} || time >= exit_time) {
            return {};
        }
        return Contact{.normal = normal.to_float(), .time = static_cast<float>(time)};
    }

    /// Tests each edge, offset by the radius, and the circle around each vertex.
    [[nodiscard]] std::optional<Contact> intersect_outline(DoubleVec2 translation) const {
        const double radius = std::max(radius_, 0.0);
        double first_time = 1;
        DoubleVec2 normal{};
        for (const Edge& edge : get_edges()) {
            const double distance = edge.get_origin_distance() - radius;
            const double speed = -translation.dot(edge.get_normal());
            if (speed <= 0 || distance < -minkowski_epsilon) {
                continue;
            }
            const double time = std::max(distance / speed, 0.0);
            const double along = (translation * time - edge.start).dot(edge.tangent);
            if (time < first_time && along >= -minkowski_epsilon && along <= edge.length + minkowski_epsilon) {
                first_time = time;
                normal = edge.get_normal();
            }
        }
        const double squared_length = translation.dot(translation);
        for (std::size_t index = 0; radius > 0 && index < std::max<std::size_t>(edge_count_, 1); ++index) {
            const DoubleVec2 centre = edges_[index].start;
            const double approach = centre.dot(translation);
            const double offset = centre.cross(translation);
            const double discriminant = squared_length * radius * radius - offset * offset;
            if (approach <= 0 || discriminant <= 0) {
                continue;
            }
            if (const double time = std::max((approach - std::sqrt(discriminant)) / squared_length, 0.0);
                time < first_time) {
                first_time = time;
                const DoubleVec2 outward = translation * time - centre;
                normal = outward * (1 / std::sqrt(outward.dot(outward)));
            }
        }
        if (first_time == 1) {
            return {};
        }
        return Contact{.normal = normal.to_float(), .time = static_cast<float>(first_time)};
    }

    std::array<Edge, 2 * max_polygon_vertices> edges_;  // With no edges, the first `start` is the only vertex.
    std::size_t edge_count_ = 0;
    double radius_;
    bool is_point_ = false;
};

/// The vertex or edge of a shape that is furthest along a direction.
struct SupportFeature {
    float distance = -std::numeric_limits<float>::infinity();
    float min_tangent = std::numeric_limits<float>::infinity();
    float max_tangent = -std::numeric_limits<float>::infinity();
};

SupportFeature find_support_feature(const ConvexShape& shape, Vec2 direction, Vec2 tangent) {
    constexpr float tolerance = 0.01F;
    const auto vertices = std::span{shape.vertices}.first(static_cast<std::size_t>(shape.vertex_count));
    SupportFeature feature;
    for (const Vec2 vertex : vertices) {
        feature.distance = std::max(feature.distance, dot(vertex, direction));
    }
    for (const Vec2 vertex : vertices) {
        if (dot(vertex, direction) >= feature.distance - tolerance) {
            feature.min_tangent = std::min(feature.min_tangent, dot(vertex, tangent));
            feature.max_tangent = std::max(feature.max_tangent, dot(vertex, tangent));
        }
    }
    return feature;
}

}  // namespace

Vec2 compute_contact_point(const ConvexShape& a, const ConvexShape& b, Vec2 normal) {
    const Vec2 tangent{-normal.y, normal.x};
    const SupportFeature first = find_support_feature(a, -normal, tangent);
    const SupportFeature second = find_support_feature(b, normal, tangent);
    const float middle =
        (std::max(first.min_tangent, second.min_tangent) + std::min(first.max_tangent, second.max_tangent)) / 2;
    return normal * (second.distance + b.radius) +
           tangent * std::min(std::max(middle, second.min_tangent), second.max_tangent);
}

Separation compute_separation(const ConvexShape& a, const ConvexShape& b) {
    Separation separation = MinkowskiDifference{a, b}.compute_separation();
    separation.point = compute_contact_point(a, b, separation.normal);
    return separation;
}

std::optional<Contact> sweep_shape(const ConvexShape& a, Vec2 translation, const ConvexShape& b) {
    const std::optional<Contact> contact = MinkowskiDifference{a, b}.cast_ray({translation.x, translation.y});
    return contact && b.is_chain_segment && dot(contact->normal, b.normals[0]) <= 0 ? std::nullopt : contact;
}

}  // namespace pinwheel::detail
