// The separating-axis test and clipping of manifold.cpp, for a pair of quadrilaterals in each lane.

/// A quadrilateral in each lane.
struct WidePolygon {
    WideQuad x, y, normal_x, normal_y;
};

/// An edge in each lane, and the value by which it was chosen.
struct WideFace {
    Wide score, start_x, start_y, end_x, end_y, normal_x, normal_y;
};

[[gnu::always_inline]] inline WidePolygon load_polygons(const OrientedShape* shapes, const std::uint32_t* indices) {
    const auto* first = reinterpret_cast<const std::byte*>(shapes->groups.data());
    return {gather_bytes(first, sizeof(OrientedShape), indices),
            gather_bytes(first + sizeof(Quad), sizeof(OrientedShape), indices),
            gather_bytes(first + 2 * sizeof(Quad), sizeof(OrientedShape), indices),
            gather_bytes(first + 3 * sizeof(Quad), sizeof(OrientedShape), indices)};
}

/// Returns `second` in the lanes where its score is higher, and `first` in the others.
[[gnu::always_inline]] inline WideFace choose_face(const WideFace& first, const WideFace& second) {
    const auto is_second = second.score > first.score;
    return {is_second ? second.score : first.score,      is_second ? second.start_x : first.start_x,
            is_second ? second.start_y : first.start_y,  is_second ? second.end_x : first.end_x,
            is_second ? second.end_y : first.end_y,      is_second ? second.normal_x : first.normal_x,
            is_second ? second.normal_y : first.normal_y};
}

/// Returns the face of `shape` with the highest of `scores`.
[[gnu::always_inline]] inline WideFace choose_face(const WidePolygon& shape, const WideQuad& scores) {
    const WideQuad& x = shape.x;
    const WideQuad& y = shape.y;
    return choose_face(choose_face(WideFace{scores.x, x.x, y.x, x.y, y.y, shape.normal_x.x, shape.normal_y.x},
                                   WideFace{scores.y, x.y, y.y, x.z, y.z, shape.normal_x.y, shape.normal_y.y}),
                       choose_face(WideFace{scores.z, x.z, y.z, x.w, y.w, shape.normal_x.z, shape.normal_y.z},
                                   WideFace{scores.w, x.w, y.w, x.x, y.x, shape.normal_x.w, shape.normal_y.w}));
}

/// Returns how far `other` is in front of the line through (`x`, `y`) with the given normal.
[[gnu::always_inline]] inline Wide get_face_gap(Wide x, Wide y, Wide normal_x, Wide normal_y,
                                                const WidePolygon& other) {
    return wide_min(
               wide_min(normal_x * other.x.x + normal_y * other.y.x, normal_x * other.x.y + normal_y * other.y.y),
               wide_min(normal_x * other.x.z + normal_y * other.y.z, normal_x * other.x.w + normal_y * other.y.w)) -
           (normal_x * x + normal_y * y);
}

[[gnu::always_inline]] inline WideFace find_widest_gap(const WidePolygon& shape, const WidePolygon& other) {
    return choose_face(shape, {get_face_gap(shape.x.x, shape.y.x, shape.normal_x.x, shape.normal_y.x, other),
                               get_face_gap(shape.x.y, shape.y.y, shape.normal_x.y, shape.normal_y.y, other),
                               get_face_gap(shape.x.z, shape.y.z, shape.normal_x.z, shape.normal_y.z, other),
                               get_face_gap(shape.x.w, shape.y.w, shape.normal_x.w, shape.normal_y.w, other)});
}

/// Returns the face of `shape` that points most nearly along (`x`, `y`), with `score` as its score.
[[gnu::always_inline]] inline WideFace find_aligned_face(const WidePolygon& shape, Wide x, Wide y, Wide score) {
    WideFace face =
        choose_face(shape, {shape.normal_x.x * x + shape.normal_y.x * y, shape.normal_x.y * x + shape.normal_y.y * y,
                            shape.normal_x.z * x + shape.normal_y.z * y, shape.normal_x.w * x + shape.normal_y.w * y});
    face.score = score;
    return face;
}

inline void collide_batch(const OrientedShape* shapes, const std::uint32_t* indices_a, const std::uint32_t* indices_b,
                          ContactConstraint* contacts) {
    static_assert(offsetof(OrientedShape, origin) == 0 && sizeof(OrientedShape::EdgeGroup) == 4 * sizeof(Quad));
    const auto* origins = reinterpret_cast<const std::byte*>(shapes);
    const WideQuad origin_a = gather_bytes(origins, sizeof(OrientedShape), indices_a);
    const WideQuad origin_b = gather_bytes(origins, sizeof(OrientedShape), indices_b);
    const Wide offset_x = origin_b.x - origin_a.x;
    const Wide offset_y = origin_b.y - origin_a.y;
    const WidePolygon a = load_polygons(shapes, indices_a);
    WidePolygon b = load_polygons(shapes, indices_b);
    b.x = {b.x.x + offset_x, b.x.y + offset_x, b.x.z + offset_x, b.x.w + offset_x};
    b.y = {b.y.x + offset_y, b.y.y + offset_y, b.y.z + offset_y, b.y.w + offset_y};

    const WideFace on_a = find_widest_gap(a, b);
    WideFace on_b = find_widest_gap(b, a);
    const Wide gap_b = on_b.score;
    on_b.score += reference_face_hysteresis;
    const auto is_reference_b = on_b.score > on_a.score;
    const WideFace reference = choose_face(on_a, on_b);
    const WideFace incident = choose_face(find_aligned_face(b, -on_a.normal_x, -on_a.normal_y, on_a.score),
                                          find_aligned_face(a, -on_b.normal_x, -on_b.normal_y, on_b.score));

    // Coordinates along the reference face and above it. The incident face runs backwards.
    const Wide x = reference.normal_x;
    const Wide y = reference.normal_y;
    const Wide face_length = (reference.end_y - reference.start_y) * x - (reference.end_x - reference.start_x) * y;
    const Wide lower_x = incident.end_x - reference.start_x;
    const Wide lower_y = incident.end_y - reference.start_y;
    const Wide upper_x = incident.start_x - reference.start_x;
    const Wide upper_y = incident.start_y - reference.start_y;
    const Wide lower_along = lower_y * x - lower_x * y;
    const Wide upper_along = upper_y * x - upper_x * y;
    const Wide lower_height = lower_x * x + lower_y * y;
    const Wide upper_height = upper_x * x + upper_y * y;
    const Wide span = upper_along - lower_along;
    const Wide slope = span > 1e-4F ? (upper_height - lower_height) / span : Wide{};
    const Wide first = wide_max(lower_along, Wide{});
    const Wide last = wide_min(upper_along, face_length);
    const Wide first_height = lower_height + (first - lower_along) * slope;
    const Wide last_height = upper_height + (last - upper_along) * slope;
    const Wide overlap =
        wide_min(upper_along, face_length - lower_along) - wide_min(splat(min_face_overlap), face_length * 0.25F);

    const Wide along1 = is_reference_b ? last : first;
    const Wide along2 = is_reference_b ? first : last;
    const Wide height1 = is_reference_b ? last_height : first_height;
    const Wide height2 = is_reference_b ? first_height : last_height;
    const Wide normal_x = is_reference_b ? -x : x;
    const Wide normal_y = is_reference_b ? -y : y;
    const Wide lift1 = is_reference_b ? height1 : Wide{};
    const Wide lift2 = is_reference_b ? height2 : Wide{};
    const WideQuad anchors{reference.start_x - y * along1 + x * lift1, reference.start_y + x * along1 + y * lift1,
                           reference.start_x - y * along2 + x * lift2, reference.start_y + x * along2 + y * lift2};
    static constexpr std::uint32_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    scatter(contacts, &ContactConstraint::geometry, lanes, {normal_x, normal_y, height1, height2});
    scatter(contacts, &ContactConstraint::anchors_a, lanes, anchors);
    scatter(contacts, &ContactConstraint::anchors_b, lanes,
            {anchors.x + normal_x * height1 - offset_x, anchors.y + normal_y * height1 - offset_y,
             anchors.z + normal_x * height2 - offset_x, anchors.w + normal_y * height2 - offset_y});
    scatter(contacts, &ContactConstraint::forces, lanes,
            {is_reference_b ? gap_b : on_a.score, overlap >= 0.0F ? splat(1) : Wide{}, Wide{}, Wide{}});
}

inline void collide_quadrilaterals(const OrientedShape* shapes, std::span<const std::uint32_t> indices_a,
                                   std::span<const std::uint32_t> indices_b, ContactConstraint* contacts) {
    for (std::size_t first = 0; first < indices_a.size(); first += lane_count) {
        collide_batch(shapes, &indices_a[first], &indices_b[first], contacts + first);
    }
}
