#include "physics/dynamics/manifold.hpp"
#include <cmath>
#include <limits>

// Every `offset` in this file is the origin of the second shape relative to that of the first.
namespace pinwheel::detail {
namespace {

constexpr int max_advancement_steps = 8;
/// Advancing this many pixels beyond contact ends the iteration in a few steps, even for a grazing path.
constexpr float advancement_overshoot = 0.1F;

struct FaceSeparation {
    float distance;
    int face;
};

Vec2 get_unit_vector(Vec2 vector, float vector_length, Vec2 fallback) {
    return vector_length > 1e-6F ? vector / vector_length : fallback;
}

/// Returns the face of `shape` that is furthest from `other`, ignoring the radii.
[[gnu::always_inline]] inline FaceSeparation find_separating_face(const OrientedShape& shape,
                                                                  const OrientedShape& other, Vec2 offset) {
    using Lanes = OrientedShape::Lanes;
    FaceSeparation best{-std::numeric_limits<float>::infinity(), 0};
    for (int first = 0; first < shape.vertex_count; first += 4) {
        const OrientedShape::EdgeGroup& faces = shape.groups[first / 4];
        const auto project = [&](const OrientedShape::EdgeGroup& vertices) __attribute__((always_inline)) {
            const Lanes p0 = faces.normal_x * vertices.x[0] + faces.normal_y * vertices.y[0];
            const Lanes p1 = faces.normal_x * vertices.x[1] + faces.normal_y * vertices.y[1];
            const Lanes p2 = faces.normal_x * vertices.x[2] + faces.normal_y * vertices.y[2];
            const Lanes p3 = faces.normal_x * vertices.x[3] + faces.normal_y * vertices.y[3];
            const Lanes low = p0 < p1 ? p0 : p1;
            const Lanes high = p2 < p3 ? p2 : p3;
            return low < high ? low : high;
        };
        Lanes nearest = project(other.groups[0]);
        if (other.vertex_count > 4) {
            const Lanes rest = project(other.groups[1]);
            nearest = nearest < rest ? nearest : rest;
        }
        const Lanes gaps = nearest + (faces.normal_x * (offset.x - faces.x) + faces.normal_y * (offset.y - faces.y));
        // These comparisons are unpredictable, so they are arithmetic and not branches.
        const float low = std::max(gaps[0], gaps[1]);
        const float high = std::max(gaps[2], gaps[3]);
        const int low_lane = static_cast<int>(gaps[0] < gaps[1]);
        const int high_lane = 2 + static_cast<int>(gaps[2] < gaps[3]);
        if (const float gap = std::max(low, high); first == 0 || gap > best.distance) {
            best = {gap, first + low_lane + static_cast<int>(low < high) * (high_lane - low_lane)};
        }
    }
    return best;
}

/// Returns the face of `shape` whose normal is most opposed to `normal`.
[[gnu::always_inline]] inline int find_incident_face(const OrientedShape& shape, Vec2 normal) {
    int best_face = 0;
    float best_alignment = 0;
    for (int first = 0; first < shape.vertex_count; first += 4) {
        const OrientedShape::EdgeGroup& faces = shape.groups[first / 4];
        const OrientedShape::Lanes alignments = faces.normal_x * normal.x + faces.normal_y * normal.y;
        const float low = std::min(alignments[0], alignments[1]);
        const float high = std::min(alignments[2], alignments[3]);
        const int low_lane = static_cast<int>(alignments[1] < alignments[0]);
        const int high_lane = 2 + static_cast<int>(alignments[3] < alignments[2]);
        if (const float alignment = std::min(low, high); first == 0 || alignment < best_alignment) {
            best_alignment = alignment;
            best_face = first + low_lane + static_cast<int>(high < low) * (high_lane - low_lane);
        }
    }
    return best_face;
}

/// Makes `manifold` the contact of two circles, whose centres are relative to the origin of `a`.
void collide_points(const OrientedShape& a, Vec2 centre_a, const OrientedShape& b, Vec2 centre_b, Vec2 offset,
                    Vec2 fallback_normal, Manifold& manifold) {
    const Vec2 difference = centre_b - centre_a;
    const float distance = std::sqrt(dot(difference, difference));
    manifold.normal = get_unit_vector(difference, distance, fallback_normal);
    manifold.distance = distance - (a.radius + b.radius);
    manifold.point_count = 1;
    manifold.points[0] = {centre_a + manifold.normal * a.radius, centre_b - offset - manifold.normal * b.radius,
                          manifold.distance};
}

/// Clips the incident face of `other` to the extent of `face` of `shape`.
[[gnu::always_inline]] inline void clip_to_face(const OrientedShape& shape, int face, const OrientedShape& other,
                                                Vec2 offset, Manifold& manifold) {
    const Vec2 normal = shape.get_normal(face);
    const Vec2 tangent{-normal.y, normal.x};
    const Vec2 start = shape.get_vertex(face);
    const float face_length = dot(shape.get_vertex(shape.get_next_index(face)) - start, tangent);
    const int incident_face = find_incident_face(other, normal);
    // The incident face runs against the tangent. Both of its ends are relative to `start`.
    const Vec2 lower = other.get_vertex(other.get_next_index(incident_face)) + (offset - start);
    const Vec2 upper = other.get_vertex(incident_face) + (offset - start);
    const float lower_along = dot(lower, tangent);
    const float upper_along = dot(upper, tangent);
    const float radius = shape.radius + other.radius;
    const float min_overlap = radius > 0 || shape.is_chain_segment ? 0 : std::min(min_face_overlap, face_length / 4);
    manifold.normal = normal;
    if (upper_along < min_overlap || lower_along > face_length - min_overlap) {
        manifold.point_count = 0;
        return;
    }
    const float lower_height = dot(lower, normal);
    const float upper_height = dot(upper, normal);
    const float span = upper_along - lower_along;
    const float slope = span > 1e-4F ? (upper_height - lower_height) / span : 0;
    const auto make_point = [&](float along, float height) __attribute__((always_inline)) {
        const Vec2 on_face = start + tangent * along;
        return Manifold::Point{on_face + normal * shape.radius, on_face - offset + normal * (height - other.radius),
                               height - radius};
    };
    const float first = std::max(lower_along, 0.0F);
    const float last = std::min(upper_along, face_length);
    manifold.points[0] = make_point(first, lower_height + (first - lower_along) * slope);
    manifold.points[1] = make_point(last, upper_height + (last - upper_along) * slope);
    manifold.point_count = other.vertex_count == 1 ? 1 : 2;
}

/// Replaces a face contact of rounded shapes with a vertex contact, if the closest features are two vertices.
void collide_nearest_vertices(const OrientedShape& shape, FaceSeparation separation, const OrientedShape& other,
                              Vec2 offset, Manifold& manifold) {
    const Vec2 normal = shape.get_normal(separation.face);
    const int incident_face = find_incident_face(other, normal);
    const std::array face{shape.get_vertex(separation.face), shape.get_vertex(shape.get_next_index(separation.face))};
    const std::array incident{other.get_vertex(incident_face) + offset,
                              other.get_vertex(other.get_next_index(incident_face)) + offset};
    const auto project = [](Vec2 point, const std::array<Vec2, 2>& segment) {
        const Vec2 edge = segment[1] - segment[0];
        const float along = dot(point - segment[0], edge);
        return along <= 0 ? segment[0] : segment[0] + edge * (along >= dot(edge, edge) ? 1 : along / dot(edge, edge));
    };
    const std::array<std::array<Vec2, 2>, 4> candidates{{{project(incident[0], face), incident[0]},
                                                         {project(incident[1], face), incident[1]},
                                                         {face[0], project(face[0], incident)},
                                                         {face[1], project(face[1], incident)}}};
    const auto get_squared_length = [](const std::array<Vec2, 2>& pair) {
        return dot(pair[1] - pair[0], pair[1] - pair[0]);
    };
    const std::array<Vec2, 2>& closest = *std::ranges::min_element(candidates, {}, get_squared_length);
    if (manifold.point_count == 0 ||
        std::sqrt(get_squared_length(closest)) > separation.distance + 2 * reference_face_hysteresis) {
        collide_points(shape, closest[0], other, closest[1], offset, normal, manifold);
    }
}

void swap_shapes(Manifold& manifold) {
    const Manifold::Point first = manifold.points[0];
    const Manifold::Point last = manifold.points[manifold.point_count == 2 ? 1 : 0];
    manifold.normal = -manifold.normal;
    manifold.points = {
        {{last.anchor_b, last.anchor_a, last.separation}, {first.anchor_b, first.anchor_a, first.separation}}};
}

/// Computes the normal and the distance, and the points too if the distance is within `margin`.
void collide_shapes(const OrientedShape& a, const OrientedShape& b, Vec2 offset, float margin, Manifold& manifold) {
    if (a.vertex_count == 1 && b.vertex_count == 1) {
        return collide_points(a, a.get_vertex(0), b, b.get_vertex(0) + offset, offset, {0, 1}, manifold);
    }
    constexpr FaceSeparation no_face{-std::numeric_limits<float>::infinity(), 0};
    const FaceSeparation on_a = a.vertex_count > 1 ? find_separating_face(a, b, offset) : no_face;
    const FaceSeparation on_b = b.vertex_count > 1 ? find_separating_face(b, a, -offset) : no_face;
    const bool is_reference_b = on_b.distance + reference_face_hysteresis > on_a.distance;
    const OrientedShape& reference = is_reference_b ? b : a;
    const OrientedShape& incident = is_reference_b ? a : b;
    const FaceSeparation separation = is_reference_b ? on_b : on_a;
    const Vec2 incident_offset = is_reference_b ? -offset : offset;
    const float radius = a.radius + b.radius;
    manifold.distance = separation.distance - radius;
    if (manifold.distance > margin) {
        manifold.normal = is_reference_b ? -b.get_normal(on_b.face) : a.get_normal(on_a.face);
        manifold.point_count = 0;
        return;
    }
    clip_to_face(reference, separation.face, incident, incident_offset, manifold);
    if (radius > 0 && (separation.distance > 0 || manifold.point_count == 0)) {
        collide_nearest_vertices(reference, separation, incident, incident_offset, manifold);
    }
    if (is_reference_b) {
        swap_shapes(manifold);
    }
}

/// Restricts the normal to those that `segment` owns: its own, and at a convex vertex those up to its neighbour's.
void apply_ghost_vertices(const OrientedShape& shape, const OrientedShape& segment, Vec2 offset, Manifold& manifold) {
    constexpr float angle_tolerance = 0.01F;
    const Vec2 normal = -manifold.normal;
    const Vec2 face_normal = segment.get_normal(0);
    const Vec2 tangent{-face_normal.y, face_normal.x};
    const float lean = dot(normal, tangent);
    if (std::abs(lean) < angle_tolerance && dot(normal, face_normal) > 0) {
        return;
    }
    // The direction in which the chain leaves the vertex that the normal leans towards.
    const Vec2 onward = normalized(lean < 0 ? segment.get_vertex(4) - segment.get_vertex(0)
                                            : segment.get_vertex(5) - segment.get_vertex(1));
    const bool is_open_end = dot(onward, tangent) * (lean < 0 ? 1.0F : -1.0F) > 0.9999F;
    const bool is_convex = is_open_end || dot(onward, face_normal) < -angle_tolerance;
    if (is_convex && std::abs(lean) >= angle_tolerance) {
        if (!is_open_end && dot(normal, onward) > angle_tolerance) {
            manifold.point_count = 0;
        }
        return;
    }
    clip_to_face(segment, 0, shape, -offset, manifold);
    swap_shapes(manifold);
}

}  // namespace

void OrientedShape::assign(const ConvexShape& shape, const Transform& transform, Vec2 shape_origin) {
    origin = shape_origin;
    radius = shape.radius;
    vertex_count = static_cast<std::uint8_t>(shape.vertex_count);
    is_chain_segment = shape.is_chain_segment;
    const auto rotate = [&](const std::array<Vec2, max_polygon_vertices>& vectors, int first, Lanes& x, Lanes& y) {
        const int last = shape.vertex_count - 1;
        const Vec2 v0 = vectors[first];
        const Vec2 v1 = vectors[std::min(first + 1, last)];
        const Vec2 v2 = vectors[std::min(first + 2, last)];
        const Vec2 v3 = vectors[std::min(first + 3, last)];
        const Lanes local_x{v0.x, v1.x, v2.x, v3.x};
        const Lanes local_y{v0.y, v1.y, v2.y, v3.y};
        x = local_x * transform.rotation.x - local_y * transform.rotation.y;
        y = local_x * transform.rotation.y + local_y * transform.rotation.x;
    };
    for (int first = 0; first < shape.vertex_count; first += 4) {
        EdgeGroup& group = groups[first / 4];
        rotate(shape.vertices, first, group.x, group.y);
        rotate(shape.normals, first, group.normal_x, group.normal_y);
        group.x += transform.position.x;
        group.y += transform.position.y;
    }
    if (is_chain_segment) {
        const Vec2 previous = transform.apply(shape.previous_ghost);
        const Vec2 next = transform.apply(shape.next_ghost);
        groups[1].x = Lanes{previous.x, next.x, 0, 0};
        groups[1].y = Lanes{previous.y, next.y, 0, 0};
    }
}

Vec2 OrientedShape::get_centre() const {
    Vec2 sum;
    for (int index = 0; index < vertex_count; ++index) {
        sum += get_vertex(index);
    }
    return sum / static_cast<float>(vertex_count);
}

bool compute_manifold(const OrientedShape& a, const OrientedShape& b, Vec2 translation, float margin,
                      Manifold& manifold) {
    const Vec2 offset = b.origin - a.origin;
    const bool is_slow = dot(translation, translation) < contact_margin * contact_margin;
    // Conservative advancement: the shapes cannot meet before the gap along a separating axis has closed. A fast shape
    // that nears a corner advances until it overlaps or has passed, or the corner's normal would deflect a near miss.
    float time = 0;
    for (int step = 0;; ++step) {
        collide_shapes(a, b, offset - translation * time, margin, manifold);
        const float approach = dot(translation, manifold.normal);
        if (step > 0 && approach < 0) {
            return false;
        }
        const float final_distance = manifold.distance - approach * (1 - time);
        if (manifold.distance <= margin) {
            if (is_slow || manifold.point_count == 2 || manifold.distance <= 0 || final_distance >= 0 ||
                step >= max_advancement_steps) {
                break;
            }
        } else if (final_distance > margin || step >= max_advancement_steps) {
            return false;
        }
        time = std::min(time + (manifold.distance + advancement_overshoot) / approach, 1.0F);
    }
    const Vec2 advance = translation * time;
    if (b.is_chain_segment) {
        if (dot(a.get_centre() + advance - offset - b.get_vertex(0), b.get_normal(0)) < 0) {
            return false;
        }
        apply_ghost_vertices(a, b, offset - advance, manifold);
    }
    const float gap = dot(advance, manifold.normal);
    manifold.points[0].separation += gap;
    manifold.points[1].separation += gap;
    return manifold.point_count > 0;
}

}  // namespace pinwheel::detail
