#pragma once

#include "physics/rounded_box.hpp"

namespace pinwheel::detail {

/// A shape of any kind in world coordinates. Tests between two upright shapes use the closed forms.
struct PlacedShape {
    RoundedBox box;                       ///< If `convex` is set, only its centre is used, as the origin of `convex`.
    const ConvexShape* convex = nullptr;  ///< Null for an upright box or circle.
    Vec2 rotation{1, 0};

    [[nodiscard]] bool is_upright() const { return convex == nullptr; }
    [[nodiscard]] bool is_chain_segment() const { return convex != nullptr && convex->is_chain_segment; }
    [[nodiscard]] float get_radius() const { return is_upright() ? box.radius : convex->radius; }
    [[nodiscard]] Aabb get_bounds() const {
        return is_upright() ? box.get_bounds() : compute_aabb(*convex, {box.centre, rotation});
    }
    [[nodiscard]] PlacedShape translate(Vec2 translation) const {
        return {box.translate(translation), convex, rotation};
    }
    /// Returns the shape relative to `origin`, where coordinates have more precision than in the world.
    [[nodiscard]] ConvexShape to_convex_shape(Vec2 origin) const;
};

/// Returns the penetration of `a`, inset by `tolerance`, into `b`.
std::optional<Contact> find_convex_overlap(const PlacedShape& a, const PlacedShape& b, float tolerance = 0);
/// Returns the first contact of `a`, inset by `tolerance`, while it moves by `translation`.
std::optional<Contact> sweep_convex_shape(const PlacedShape& a, Vec2 translation, const PlacedShape& b,
                                          float tolerance = 0);

// These are the functions of rounded_box.hpp, for any pair of shapes.

inline std::optional<Contact> find_overlap(const PlacedShape& a, const PlacedShape& b) {
    return a.is_upright() && b.is_upright() ? find_overlap(a.box, b.box) : find_convex_overlap(a, b);
}
inline std::optional<Contact> sweep_shape(const PlacedShape& a, Vec2 translation, const PlacedShape& b) {
    return a.is_upright() && b.is_upright() ? sweep_shape(a.box, translation, b.box)
                                            : sweep_convex_shape(a, translation, b);
}
/// A shape that is not upright includes its whole outline.
bool contains_point(const PlacedShape& shape, Vec2 point);
Vec2 compute_contact_point(const PlacedShape& a, const PlacedShape& b, Vec2 normal);

}  // namespace pinwheel::detail
