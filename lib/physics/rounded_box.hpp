#pragma once

// Closed-form tests for upright boxes and circles. They are much faster than the general ones in convex_shape.hpp.

#include <cmath>
#include "physics/convex_shape.hpp"

namespace pinwheel::detail {

/// An upright box with round corners. Boxes and circles are both of this kind, and so is the Minkowski sum of two of
/// them, so one test serves every pairing.
struct RoundedBox {
    Vec2 centre{};
    Vec2 half_size{};  ///< Excludes the radius.
    float radius = 0;

    /// Returns the shape of `collider` on an entity at `position`.
    static RoundedBox from_collider(const Collider& collider, Vec2 position) {
        return collider.round ? RoundedBox{position + collider.offset, {}, collider.size.x / 2}
                              : RoundedBox{position + collider.offset, collider.size / 2, 0};
    }
    /// Returns half the size, including the radius.
    [[nodiscard]] Vec2 get_extent() const { return half_size + Vec2{radius, radius}; }
    [[nodiscard]] Aabb get_bounds() const { return {centre - get_extent(), centre + get_extent()}; }
    [[nodiscard]] RoundedBox translate(Vec2 translation) const { return {centre + translation, half_size, radius}; }
};

/// Returns the penetration of `a` into `b`. Shapes that only touch do not overlap.
std::optional<Contact> find_overlap(const RoundedBox& a, const RoundedBox& b);
/// Returns whether `find_overlap` would give a contact.
inline bool overlaps(const RoundedBox& a, const RoundedBox& b) {
    if (a.radius + b.radius != 0) {
        return find_overlap(a, b).has_value();
    }
    const Vec2 offset = a.centre - b.centre;
    const Vec2 gap = Vec2{std::abs(offset.x), std::abs(offset.y)} - (a.half_size + b.half_size);
    return std::max(gap.x, gap.y) < 0;
}
/// Returns the first contact of `a`, which starts outside `b`, while it moves by `translation`.
std::optional<Contact> sweep_shape(const RoundedBox& a, Vec2 translation, const RoundedBox& b);
/// Returns whether `box` contains `point`. Like a Rect, a box includes only its left and top edges.
bool contains_point(const RoundedBox& box, Vec2 point);
/// Returns the middle of the region in which two shapes meet along `normal`.
Vec2 compute_contact_point(const RoundedBox& a, const RoundedBox& b, Vec2 normal);

}  // namespace pinwheel::detail
