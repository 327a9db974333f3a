// Contact constraints. The two normal impulses of a manifold are solved together, as a 2 by 2 linear complementarity
// problem, so that a symmetric stack stays symmetric. The points share one friction constraint.

/// The angular frequency of a contact times the substep's duration. A stiffer stack takes longer to settle.
constexpr float contact_stiffness = 1.1F;
constexpr float contact_damping_ratio = 7;
/// The fastest that overlapping shapes are pushed apart, in pixels per tick.
constexpr float max_push_speed = 1.5F;

/// An `arm` is the cross product of an anchor with the normal or the tangent. The tangent is (normal_y, -normal_x).
struct ContactBatch {
    BodyPairs pairs;
    Wide normal_x, normal_y;
    Wide arm_a1, arm_b1, arm_a2, arm_b2, tangent_arm_a, tangent_arm_b;
    Wide impulse1, impulse2, tangent_impulse;
    Wide k11, k12, k22;  // The inverse effective mass matrix.
    Wide tangent_mass, friction;
    Wide separation1, separation2;
    Wide initial_separation1, initial_separation2;
    Wide total_impulse;
};

inline void load_batch(ContactBatch& batch, const ConstraintSystem& system, const std::uint32_t* indices,
                       Substep substep) {
    const ContactConstraint* contacts = system.contacts.items.data();
    load_pairs(batch.pairs, system.parameters.data(), system.contacts.pairs.data(), indices);
    const WideQuad geometry = gather(contacts, &ContactConstraint::geometry, indices);
    const WideQuad a = gather(contacts, &ContactConstraint::anchors_a, indices);
    const WideQuad b = gather(contacts, &ContactConstraint::anchors_b, indices);
    const WideQuad forces = gather(contacts, &ContactConstraint::forces, indices);
    const Wide x = batch.normal_x = geometry.x;
    const Wide y = batch.normal_y = geometry.y;
    batch.separation1 = batch.initial_separation1 = geometry.z;
    batch.separation2 = batch.initial_separation2 = geometry.w;
    batch.arm_a1 = a.x * y - a.y * x;
    batch.arm_b1 = b.x * y - b.y * x;
    batch.arm_a2 = a.z * y - a.w * x;
    batch.arm_b2 = b.z * y - b.w * x;
    batch.tangent_arm_a = -(geometry.z <= geometry.w ? a.x * x + a.y * y : a.z * x + a.w * y);
    batch.tangent_arm_b = -(geometry.z <= geometry.w ? b.x * x + b.y * y : b.z * x + b.w * y);

    const Wide linear = batch.pairs.inverse_mass_a + batch.pairs.inverse_mass_b;
    const Wide inertia_a = batch.pairs.inverse_inertia_a;
    const Wide inertia_b = batch.pairs.inverse_inertia_b;
    // An unused lane gets the identity matrix.
    const Wide diagonal = linear > 0.0F ? linear : splat(1);
    batch.k11 = diagonal + inertia_a * batch.arm_a1 * batch.arm_a1 + inertia_b * batch.arm_b1 * batch.arm_b1;
    batch.k22 = diagonal + inertia_a * batch.arm_a2 * batch.arm_a2 + inertia_b * batch.arm_b2 * batch.arm_b2;
    // The matrix is singular for coincident points or fixed rotation. The clamp changes only the rate of convergence.
    const Wide coupling = linear + inertia_a * batch.arm_a1 * batch.arm_a2 + inertia_b * batch.arm_b1 * batch.arm_b2;
    const Wide max_coupling = 0.99F * wide_sqrt(batch.k11 * batch.k22);
    batch.k12 = wide_max(wide_min(coupling, max_coupling), -max_coupling);
    batch.tangent_mass = invert_or_zero(linear + inertia_a * batch.tangent_arm_a * batch.tangent_arm_a +
                                        inertia_b * batch.tangent_arm_b * batch.tangent_arm_b);
    batch.impulse1 = forces.x * substep.duration;
    batch.impulse2 = forces.y * substep.duration;
    batch.tangent_impulse = forces.z * substep.duration;
    batch.friction = forces.w;
    batch.total_impulse = Wide{};
}

inline void store_batch(const ContactBatch& batch, ConstraintSystem& system, const std::uint32_t* indices,
                        Substep substep) {
    scatter(system.contacts.items.data(), &ContactConstraint::forces, indices,
            {batch.impulse1 * substep.rate, batch.impulse2 * substep.rate, batch.tangent_impulse * substep.rate,
             batch.total_impulse});
}

inline void warm_start(const ContactBatch& batch, SolverBody* bodies) {
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    const Wide normal_impulse = batch.impulse1 + batch.impulse2;
    add_impulse(
        velocities, batch.pairs, batch.normal_x * normal_impulse + batch.normal_y * batch.tangent_impulse,
        batch.normal_y * normal_impulse - batch.normal_x * batch.tangent_impulse,
        batch.arm_a1 * batch.impulse1 + batch.arm_a2 * batch.impulse2 + batch.tangent_arm_a * batch.tangent_impulse,
        batch.arm_b1 * batch.impulse1 + batch.arm_b2 * batch.impulse2 + batch.tangent_arm_b * batch.tangent_impulse);
    store_velocities(bodies, batch.pairs, velocities);
}

/// Updates the separations to first order in the displacements, which is exact for a rolling circle.
[[gnu::always_inline]] inline void update_separations(ContactBatch& batch, const SolverBody* bodies,
                                                      const PairVelocities& velocities) {
    const WideQuad a = gather(bodies, &SolverBody::pose, batch.pairs.a);
    const WideQuad b = gather(bodies, &SolverBody::pose, batch.pairs.b);
    const Wide linear = batch.normal_x * (b.x - a.x) + batch.normal_y * (b.y - a.y);
    batch.separation1 =
        batch.initial_separation1 + linear + (velocities.b.w * batch.arm_b1 - velocities.a.w * batch.arm_a1);
    batch.separation2 =
        batch.initial_separation2 + linear + (velocities.b.w * batch.arm_b2 - velocities.a.w * batch.arm_a2);
}

/// Returns the velocity error that one point would have with no impulse. `response` is what the impulses contribute.
/// A point with a positive separation is speculative: it may approach until it touches.
template <Pass pass>
[[gnu::always_inline]] inline Wide compute_residual(Wide velocity, Wide separation, Wide impulse, Wide response,
                                                    Substep substep) {
    if constexpr (pass == Pass::solve) {
        constexpr float damping = 2 * contact_damping_ratio + contact_stiffness;
        constexpr float mass_scale = contact_stiffness * damping / (1 + contact_stiffness * damping);
        const Wide gap_speed = separation * substep.rate;
        const Wide push_speed = wide_max(gap_speed * (contact_stiffness / damping), splat(-max_push_speed));
        return separation > 0.0F ? velocity - response + gap_speed : (velocity - response + push_speed) * mass_scale;
    } else if constexpr (pass == Pass::relax) {
        return velocity - response + wide_max(separation, Wide{}) * substep.rate;
    } else {
        // An impact that has not begun is left whole to the next tick.
        const Wide gap = impulse > 0.0F ? separation : splat(absent_point_separation);
        return velocity - response + (separation > 0.0F ? gap : Wide{}) * substep.rate;
    }
}

template <Pass pass>
inline void solve_batch(ContactBatch& batch, SolverBody* bodies, Substep substep) {
    PairVelocities velocities = load_velocities(bodies, batch.pairs);
    const WideQuad& a = velocities.a;
    const WideQuad& b = velocities.b;
    if constexpr (pass != Pass::solve) {
        update_separations(batch, bodies, velocities);
    }
    const Wide linear = batch.normal_x * (b.x - a.x) + batch.normal_y * (b.y - a.y);
    const Wide residual1 =
        compute_residual<pass>(linear + (b.z * batch.arm_b1 - a.z * batch.arm_a1), batch.separation1, batch.impulse1,
                               batch.k11 * batch.impulse1 + batch.k12 * batch.impulse2, substep);
    const Wide residual2 =
        compute_residual<pass>(linear + (b.z * batch.arm_b2 - a.z * batch.arm_a2), batch.separation2, batch.impulse2,
                               batch.k12 * batch.impulse1 + batch.k22 * batch.impulse2, substep);
    // Either both points push, or the one that would pull is released and the other is solved alone.
    const Wide inverse_determinant = 1.0F / (batch.k11 * batch.k22 - batch.k12 * batch.k12);
    const Wide both1 = (batch.k12 * residual2 - batch.k22 * residual1) * inverse_determinant;
    const Wide both2 = (batch.k12 * residual1 - batch.k11 * residual2) * inverse_determinant;
    const Wide alone1 = wide_max(-residual1 / batch.k11, Wide{});
    const Wide alone2 = wide_max(-residual2 / batch.k22, Wide{});
    const auto are_both_active = wide_min(both1, both2) >= 0.0F;
    const auto is_second_released = batch.k12 * alone1 + residual2 >= 0.0F;
    const Wide impulse1 = are_both_active ? both1 : (is_second_released ? alone1 : Wide{});
    const Wide impulse2 = are_both_active ? both2 : (is_second_released ? Wide{} : alone2);
    const Wide change1 = impulse1 - batch.impulse1;
    const Wide change2 = impulse2 - batch.impulse2;
    batch.impulse1 = impulse1;
    batch.impulse2 = impulse2;
    add_impulse(velocities, batch.pairs, batch.normal_x * (change1 + change2), batch.normal_y * (change1 + change2),
                batch.arm_a1 * change1 + batch.arm_a2 * change2, batch.arm_b1 * change1 + batch.arm_b2 * change2);

    const Wide slip = (batch.normal_y * (b.x - a.x) - batch.normal_x * (b.y - a.y)) +
                      (b.z * batch.tangent_arm_b - a.z * batch.tangent_arm_a);
    const Wide max_friction = batch.friction * (impulse1 + impulse2);
    const Wide tangent_impulse =
        wide_max(wide_min(batch.tangent_impulse - batch.tangent_mass * slip, max_friction), -max_friction);
    const Wide change = tangent_impulse - batch.tangent_impulse;
    batch.tangent_impulse = tangent_impulse;
    add_impulse(velocities, batch.pairs, batch.normal_y * change, -batch.normal_x * change,
                batch.tangent_arm_a * change, batch.tangent_arm_b * change);
    if constexpr (pass != Pass::solve) {
        batch.total_impulse += impulse1 + impulse2;
    }
    store_velocities(bodies, batch.pairs, velocities);
}
