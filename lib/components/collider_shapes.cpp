#include <pinwheel/components/collider_shapes.hpp>

namespace pinwheel {

ConvexCollider ConvexCollider::box(Vec2 size, Vec2 centre, float angle) {
    const Vec2 half = size / 2;
    ConvexCollider collider{.vertices = {-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    for (Vec2& vertex : collider.vertices) {
        vertex = centre + rotated(vertex, angle);
    }
    return collider;
}

ConvexCollider ConvexCollider::circle(float circle_radius, Vec2 centre) {
    return {.vertices = {centre}, .radius = circle_radius};
}

ConvexCollider ConvexCollider::capsule(Vec2 start, Vec2 end, float capsule_radius) {
    return start == end ? circle(capsule_radius, start)
                        : ConvexCollider{.vertices = {start, end}, .radius = capsule_radius};
}

ConvexCollider ConvexCollider::polygon(std::vector<Vec2> polygon_vertices, float corner_radius) {
    return {.vertices = std::move(polygon_vertices), .radius = corner_radius};
}

ConvexCollider ConvexCollider::on(Layers own_layers) const {
    return {vertices, radius, own_layers, hits, is_sensor};
}

ConvexCollider ConvexCollider::against(Layers other_layers) const {
    return {vertices, radius, layers, other_layers, is_sensor};
}

ConvexCollider ConvexCollider::as_sensor() const {
    return {vertices, radius, layers, hits, true};
}

}  // namespace pinwheel
