#include "physics/rounded_box.hpp"
#include <cmath>
#include <limits>

namespace pinwheel::detail {
namespace {

constexpr float infinite_time = std::numeric_limits<float>::infinity();

float get_sign(float value) {
    return value > 0 ? 1 : -1;
}

/// The fractions of a translation between which a point is inside a slab.
struct SlabInterval {
    float enter = infinite_time;
    float leave = -infinite_time;
};

SlabInterval intersect_slab(float start, float translation, float extent, bool is_point) {
    if (translation == 0) {
        // A point hits both edges, or it would pass along the seam between two boxes.
        const bool inside = std::abs(start) < extent || (is_point && std::abs(start) == extent);
        return inside ? SlabInterval{-infinite_time, infinite_time} : SlabInterval{};
    }
    const float edge = get_sign(translation) * extent;
    return {(-edge - start) / translation, (edge - start) / translation};
}

// This uses doubles, since the square of a long translation has more digits than a float holds.
std::optional<Contact> intersect_circle(Vec2 start, Vec2 translation, double radius) {
    const auto product = [](Vec2 a, Vec2 b) { return double{a.x} * b.x + double{a.y} * b.y; };
    const double approach = -product(start, translation);
    const double squared_length = product(translation, translation);
    const double discriminant = approach * approach - squared_length * (product(start, start) - radius * radius);
    if (approach <= 0 || discriminant <= 0) {
        return {};
    }
    const double time = std::max((approach - std::sqrt(discriminant)) / squared_length, 0.0);
    if (time >= 1) {
        return {};
    }
    const Vec2 entry{static_cast<float>(start.x + translation.x * time),
                     static_cast<float>(start.y + translation.y * time)};
    return Contact{.normal = normalized(entry), .time = static_cast<float>(time)};
}

}  // namespace

std::optional<Contact> find_overlap(const RoundedBox& a, const RoundedBox& b) {
    const Vec2 offset = a.centre - b.centre;
    const Vec2 gap = Vec2{std::abs(offset.x), std::abs(offset.y)} - (a.half_size + b.half_size);
    const float radius = a.radius + b.radius;
    const float max_gap = std::max(gap.x, gap.y);
    if (max_gap >= radius) {
        return {};
    }
    const Vec2 sign{get_sign(offset.x), get_sign(offset.y)};
    if (std::min(gap.x, gap.y) <= 0) {
        return Contact{gap.x > gap.y ? Vec2{sign.x, 0} : Vec2{0, sign.y}, radius - max_gap};
    }
    const float distance = length(gap);
    if (distance >= radius) {
        return {};
    }
    return Contact{normalized({gap.x * sign.x, gap.y * sign.y}), radius - distance};
}

std::optional<Contact> sweep_shape(const RoundedBox& a, Vec2 translation, const RoundedBox& b) {
    const RoundedBox sum{a.centre - b.centre, a.half_size + b.half_size, a.radius + b.radius};
    const bool is_point = a.get_extent() == Vec2{};
    const SlabInterval x = intersect_slab(sum.centre.x, translation.x, sum.get_extent().x, is_point);
    const SlabInterval y = intersect_slab(sum.centre.y, translation.y, sum.get_extent().y, is_point);
    const float enter = std::max({x.enter, y.enter, 0.0F});
    if (translation == Vec2{} || enter >= std::min({x.leave, y.leave, 1.0F})) {
        return {};
    }
    const Vec2 entry = sum.centre + translation * enter;
    if (sum.radius > 0 && std::abs(entry.x) >= sum.half_size.x && std::abs(entry.y) >= sum.half_size.y) {
        const Vec2 corner{get_sign(entry.x) * sum.half_size.x, get_sign(entry.y) * sum.half_size.y};
        return intersect_circle(sum.centre - corner, translation, sum.radius);
    }
    return Contact{.normal = x.enter > y.enter ? Vec2{-get_sign(translation.x), 0} : Vec2{0, -get_sign(translation.y)},
                   .time = enter};
}

bool contains_point(const RoundedBox& box, Vec2 point) {
    if (box.radius > 0) {
        return find_overlap({.centre = point}, box).has_value();
    }
    const Aabb bounds = box.get_bounds();
    return point.x >= bounds.min.x && point.x < bounds.max.x && point.y >= bounds.min.y && point.y < bounds.max.y;
}

Vec2 compute_contact_point(const RoundedBox& a, const RoundedBox& b, Vec2 normal) {
    const auto middle = [&](float Vec2::* axis) {
        const float low = b.centre.*axis - b.half_size.*axis;
        const float high = b.centre.*axis + b.half_size.*axis;
        const float sum =
            std::max(a.centre.*axis - a.half_size.*axis, low) + std::min(a.centre.*axis + a.half_size.*axis, high);
        return std::min(std::max(sum / 2, low), high);
    };
    return Vec2{middle(&Vec2::x), middle(&Vec2::y)} + normal * b.radius;
}

}  // namespace pinwheel::detail
