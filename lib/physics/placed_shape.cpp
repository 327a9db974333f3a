#include "physics/placed_shape.hpp"

namespace pinwheel::detail {
namespace {

/// Moves the outline of `shape` inwards by `distance`. A polygon's corners stay sharp, so that an inset box clears the
/// foot of a slope by as much as it clears the floor.
ConvexShape inset_shape(const ConvexShape& shape, float distance) {
    ConvexShape inset = shape;
    inset.radius -= distance;
    if (inset.radius >= 0 || shape.vertex_count < 3) {
        return inset;
    }
    ConvexShape mitred = shape;
    mitred.radius = 0;
    for (int index = 0, previous = shape.vertex_count - 1; index < shape.vertex_count; previous = index++) {
        const Vec2 before = shape.normals[previous];
        const Vec2 after = shape.normals[index];
        mitred.vertices[index] += (before + after) * (inset.radius / (1 + dot(before, after)));
    }
    for (int index = 0, previous = shape.vertex_count - 1; index < shape.vertex_count; previous = index++) {
        if (!(cross(shape.normals[previous], mitred.vertices[index] - mitred.vertices[previous]) > 0)) {
            return inset;  // An edge is too short to be inset, so the negative radius serves instead.
        }
    }
    return mitred;
}

}  // namespace

ConvexShape PlacedShape::to_convex_shape(Vec2 origin) const {
    if (!is_upright()) {
        return transform_shape(*convex, {box.centre - origin, rotation});
    }
    return make_convex_shape(Collider{box.get_extent() * 2, box.radius > 0, box.centre - origin});
}

std::optional<Contact> find_convex_overlap(const PlacedShape& a, const PlacedShape& b, float tolerance) {
    const ConvexShape inset = inset_shape(a.to_convex_shape(a.box.centre), tolerance);
    const Separation separation = compute_separation(inset, b.to_convex_shape(a.box.centre));
    if (!(separation.distance < 0)) {
        return {};
    }
    return Contact{separation.normal, -separation.distance};
}

std::optional<Contact> sweep_convex_shape(const PlacedShape& a, Vec2 translation, const PlacedShape& b,
                                          float tolerance) {
    const ConvexShape inset = inset_shape(a.to_convex_shape(a.box.centre), tolerance);
    return sweep_shape(inset, translation, b.to_convex_shape(a.box.centre));
}

bool contains_point(const PlacedShape& shape, Vec2 point) {
    if (shape.is_upright()) {
        return contains_point(shape.box, point);
    }
    constexpr float rounding_error = 1e-6F;
    return compute_separation({.vertex_count = 1}, shape.to_convex_shape(point)).distance <= rounding_error;
}

Vec2 compute_contact_point(const PlacedShape& a, const PlacedShape& b, Vec2 normal) {
    if (a.is_upright() && b.is_upright()) {
        return compute_contact_point(a.box, b.box, normal);
    }
    const Vec2 origin = a.box.centre;
    return origin + compute_contact_point(a.to_convex_shape(origin), b.to_convex_shape(origin), normal);
}

}  // namespace pinwheel::detail
