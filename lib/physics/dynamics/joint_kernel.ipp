// The point and row constraints of which all joints consist. Positions change only before a relax pass, so that pass
// computes the Jacobians for itself and for the next substep.

/// The angular frequency of a rigid joint times the substep's duration.
constexpr float joint_stiffness = 1.3F;
constexpr float joint_damping_ratio = 2;

/// The anchors of a joint at the present poses, and the vector from a's to b's.
struct JointGeometry {
    Wide ax, ay, bx, by, dx, dy;
    Wide cosine_a, sine_a;
};

[[gnu::always_inline]] inline JointGeometry compute_geometry(const SolverBody* bodies, const BodyPairs& pairs,
                                                             const WideQuad& anchors, Wide offset_x, Wide offset_y) {
    const WideQuad a = gather(bodies, &SolverBody::pose, pairs.a);
    const WideQuad b = gather(bodies, &SolverBody::pose, pairs.b);
    const Wide ax = a.z * anchors.x - a.w * anchors.y;
    const Wide ay = a.w * anchors.x + a.z * anchors.y;
    const Wide bx = b.z * anchors.z - b.w * anchors.w;
    const Wide by = b.w * anchors.z + b.z * anchors.w;
    return {ax, ay, bx, by, offset_x + (bx - ax) + (b.x - a.x), offset_y + (by - ay) + (b.y - a.y), a.z, a.w};
}

/// Returns a spring's softness where `angular_frequency` is positive, and that of a rigid joint elsewhere.
[[gnu::always_inline]] inline Softness compute_joint_softness(Wide angular_frequency, Wide damping_ratio,
                                                              Substep substep) {
    return compute_softness(angular_frequency > 0.0F ? angular_frequency : splat(joint_stiffness * substep.rate),
                            angular_frequency > 0.0F ? damping_ratio : splat(joint_damping_ratio), substep);
}

struct PointBatch {
    BodyPairs pairs;
    Wide ax, ay, bx, by;
    Wide impulse_x, impulse_y;
    Wide mass11, mass12, mass22;
    Wide bias_x, bias_y;
    Softness softness;
    Wide max_impulse;
    Wide relax_scale;  // 0 for a spring, whose velocity is real, and otherwise 1.
    WideQuad anchors;
    Wide offset_x, offset_y;
};

[[gnu::always_inline]] inline void update_jacobian(PointBatch& batch, const SolverBody* bodies) {
    const JointGeometry geometry = compute_geometry(bodies, batch.pairs, batch.anchors, batch.offset_x, batch.offset_y);
    batch.ax = geometry.ax;
    batch.ay = geometry.ay;
    batch.bx = geometry.bx;
    batch.by = geometry.by;
    batch.bias_x = geometry.dx * batch.softness.bias_rate;
    batch.bias_y = geometry.dy * batch.softness.bias_rate;
    const Wide linear = batch.pairs.inverse_mass_a + batch.pairs.inverse_mass_b;
    const Wide inertia_a = batch.pairs.inverse_inertia_a;
    const Wide inertia_b = batch.pairs.inverse_inertia_b;
    const Wide k11 = linear + inertia_a * batch.ay * batch.ay + inertia_b * batch.by * batch.by;
    const Wide k12 = -(inertia_a * batch.ax * batch.ay + inertia_b * batch.bx * batch.by);
    const Wide k22 = linear + inertia_a * batch.ax * batch.ax + inertia_b * batch.bx * batch.bx;
    const Wide inverse_determinant = invert_or_zero(k11 * k22 - k12 * k12);
    batch.mass11 = k22 * inverse_determinant;
    batch.mass12 = -k12 * inverse_determinant;
    batch.mass22 = k11 * inverse_determinant;
}

inline void load_batch(PointBatch& batch, const ConstraintSystem& system, const std::uint32_t* indices,
                       Substep substep) {
    const PointConstraint* points = system.points.items.data();
    load_pairs(batch.pairs, system.parameters.data(), system.points.pairs.data(), indices);
    const WideQuad frame = gather(points, &PointConstraint::frame, indices);
    const WideQuad forces = gather(points, &PointConstraint::forces, indices);
    batch.anchors = gather(points, &PointConstraint::anchors, indices);
    batch.offset_x = frame.x;
    batch.offset_y = frame.y;
    batch.softness = compute_joint_softness(frame.z, frame.w, substep);
    batch.relax_scale = frame.z > 0.0F ? Wide{} : splat(1);
    batch.impulse_x = forces.x * substep.duration;
    batch.impulse_y = forces.y * substep.duration;
    batch.max_impulse = forces.z * substep.duration;
    update_jacobian(batch, system.bodies.data());
}

inline void store_batch(const PointBatch& batch, ConstraintSystem& system, const std::uint32_t* indices,
                        Substep substep) {
    scatter(system.points.items.data(), &PointConstraint::forces, indices,
            {batch.impulse_x * substep.rate, batch.impulse_y * substep.rate, Wide{}, Wide{}});
}

[[gnu::always_inline]] inline void add_point_impulse(PairVelocities& velocities, const PointBatch& batch, Wide x,
                                                     Wide y) {
    add_impulse(velocities, batch.pairs, x, y, batch.ax * y - batch.ay * x, batch.bx * y - batch.by * x);
}

inline void warm_start(const PointBatch& batch, SolverBody* bodies) {
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    add_point_impulse(velocities, batch, batch.impulse_x, batch.impulse_y);
    store_velocities(bodies, batch.pairs, velocities);
}

template <Pass pass>
inline void solve_batch(PointBatch& batch, SolverBody* bodies, Substep /*substep*/) {
    if constexpr (pass != Pass::solve) {
        update_jacobian(batch, bodies);
    }
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    const WideQuad& a = velocities.a;
    const WideQuad& b = velocities.b;
    Wide error_x = (b.x - a.x) - (b.z * batch.by - a.z * batch.ay);
    Wide error_y = (b.y - a.y) + (b.z * batch.bx - a.z * batch.ax);
    Wide x = batch.impulse_x;
    Wide y = batch.impulse_y;
    if constexpr (pass == Pass::solve) {
        error_x = (error_x + batch.bias_x) * batch.softness.mass_scale;
        error_y = (error_y + batch.bias_y) * batch.softness.mass_scale;
        x -= batch.softness.impulse_scale * x + (batch.mass11 * error_x + batch.mass12 * error_y);
        y -= batch.softness.impulse_scale * y + (batch.mass12 * error_x + batch.mass22 * error_y);
        const Wide magnitude = wide_sqrt(x * x + y * y);
        const Wide scale = magnitude > batch.max_impulse ? batch.max_impulse / magnitude : splat(1);
        x *= scale;
        y *= scale;
    } else {
        x -= batch.relax_scale * (batch.mass11 * error_x + batch.mass12 * error_y);
        y -= batch.relax_scale * (batch.mass12 * error_x + batch.mass22 * error_y);
    }
    add_point_impulse(velocities, batch, x - batch.impulse_x, y - batch.impulse_y);
    batch.impulse_x = x;
    batch.impulse_y = y;
    store_velocities(bodies, batch.pairs, velocities);
}

struct RowBatch {
    BodyPairs pairs;
    Wide direction_x, direction_y, arm_a, arm_b;
    Wide impulse, mass, coordinate;
    Wide mode, lower_impulse, upper_impulse;
    Softness softness;
    WideQuad anchors, frame, terms;
};

[[gnu::always_inline]] inline void update_jacobian(RowBatch& batch, const SolverBody* bodies, Wide angle) {
    const JointGeometry geometry = compute_geometry(bodies, batch.pairs, batch.anchors, batch.frame.x, batch.frame.y);
    const Wide distance_scale =
        batch.terms.x * invert_or_zero(wide_sqrt(geometry.dx * geometry.dx + geometry.dy * geometry.dy));
    const Wide x = geometry.cosine_a * batch.frame.z - geometry.sine_a * batch.frame.w + distance_scale * geometry.dx;
    const Wide y = geometry.sine_a * batch.frame.z + geometry.cosine_a * batch.frame.w + distance_scale * geometry.dy;
    batch.direction_x = x;
    batch.direction_y = y;
    batch.arm_a = (geometry.ax + geometry.dx) * y - (geometry.ay + geometry.dy) * x + batch.terms.y;
    batch.arm_b = geometry.bx * y - geometry.by * x + batch.terms.y;
    batch.coordinate = x * geometry.dx + y * geometry.dy + batch.terms.y * angle + batch.terms.z;
    batch.mass = invert_or_zero((batch.pairs.inverse_mass_a + batch.pairs.inverse_mass_b) * (x * x + y * y) +
                                batch.pairs.inverse_inertia_a * batch.arm_a * batch.arm_a +
                                batch.pairs.inverse_inertia_b * batch.arm_b * batch.arm_b);
}

inline void load_batch(RowBatch& batch, const ConstraintSystem& system, const std::uint32_t* indices, Substep substep) {
    const RowConstraint* rows = system.rows.items.data();
    load_pairs(batch.pairs, system.parameters.data(), system.rows.pairs.data(), indices);
    const WideQuad behaviour = gather(rows, &RowConstraint::behaviour, indices);
    const WideQuad forces = gather(rows, &RowConstraint::forces, indices);
    batch.anchors = gather(rows, &RowConstraint::anchors, indices);
    batch.frame = gather(rows, &RowConstraint::frame, indices);
    batch.terms = gather(rows, &RowConstraint::terms, indices);
    batch.mode = behaviour.x;
    batch.softness = compute_joint_softness(behaviour.y, behaviour.z, substep);
    batch.impulse = forces.x * substep.duration;
    batch.lower_impulse = forces.y * substep.duration;
    batch.upper_impulse = forces.z * substep.duration;
    update_jacobian(batch, system.bodies.data(), Wide{});
}

inline void store_batch(const RowBatch& batch, ConstraintSystem& system, const std::uint32_t* indices,
                        Substep substep) {
    scatter(system.rows.items.data(), &RowConstraint::forces, indices,
            {batch.impulse * substep.rate, Wide{}, Wide{}, Wide{}});
}

[[gnu::always_inline]] inline void add_row_impulse(PairVelocities& velocities, const RowBatch& batch, Wide impulse) {
    add_impulse(velocities, batch.pairs, batch.direction_x * impulse, batch.direction_y * impulse,
                batch.arm_a * impulse, batch.arm_b * impulse);
}

inline void warm_start(const RowBatch& batch, SolverBody* bodies) {
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    add_row_impulse(velocities, batch, batch.impulse);
    store_velocities(bodies, batch.pairs, velocities);
}

template <Pass pass>
inline void solve_batch(RowBatch& batch, SolverBody* bodies, Substep substep) {
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    const WideQuad& a = velocities.a;
    const WideQuad& b = velocities.b;
    if constexpr (pass != Pass::solve) {
        update_jacobian(batch, bodies, b.w - a.w);
    }
    const Wide error = batch.direction_x * (b.x - a.x) + batch.direction_y * (b.y - a.y) +
                       (b.z * batch.arm_b - a.z * batch.arm_a) - batch.terms.w;
    // A limit that has not been reached is speculative.
    const Wide gap = batch.mode == row_mode::limit ? wide_max(batch.coordinate, Wide{}) : Wide{};
    Wide change = batch.mass * (error + gap * substep.rate);
    if constexpr (pass == Pass::solve) {
        const Wide soft_change =
            batch.mass * batch.softness.mass_scale * (error + batch.softness.bias_rate * batch.coordinate) +
            batch.softness.impulse_scale * batch.impulse;
        change = batch.mode == row_mode::motor ? change : (gap > 0.0F ? change : soft_change);
    } else {
        change = batch.mode == row_mode::spring ? Wide{} : change;
    }
    const Wide impulse = wide_max(wide_min(batch.impulse - change, batch.upper_impulse), batch.lower_impulse);
    add_row_impulse(velocities, batch, impulse - batch.impulse);
    batch.impulse = impulse;
    store_velocities(bodies, batch.pairs, velocities);
}
