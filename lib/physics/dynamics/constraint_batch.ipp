// What the batches of all kinds of constraint have in common.

/// The length of a substep in ticks, and its inverse.
struct Substep {
    float duration;
    float rate;
};

/// A pass over the constraints. `solve` also corrects position errors. `relax` follows the integration of positions,
/// and removes the velocity that the correction added. `last_relax` ends the tick.
enum class Pass : std::uint8_t { solve, relax, last_relax };

/// The coefficients that turn a rigid constraint into an implicitly integrated damped spring.
struct Softness {
    Wide bias_rate;
    Wide mass_scale;
    Wide impulse_scale;
};

[[gnu::always_inline]] inline Softness compute_softness(Wide angular_frequency, Wide damping_ratio, Substep substep) {
    const Wide phase = angular_frequency * substep.duration;
    const Wide damping = 2.0F * damping_ratio + phase;
    const Wide impulse_scale = 1.0F / (1.0F + phase * damping);
    return {angular_frequency / damping, phase * damping * impulse_scale, impulse_scale};
}

/// The two bodies of each lane.
struct BodyPairs {
    Wide inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
    std::uint32_t a[lane_count];
    std::uint32_t b[lane_count];
};

/// The `SolverBody::velocity` of both bodies of each lane.
struct PairVelocities {
    WideQuad a, b;
};

[[gnu::always_inline]] inline void load_pairs(BodyPairs& pairs, const BodyParameters* parameters,
                                              const BodyPair* constraints, const std::uint32_t* indices) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        pairs.a[lane] = constraints[indices[lane]].a;
        pairs.b[lane] = constraints[indices[lane]].b;
    }
    const WideQuad a = gather(parameters, &BodyParameters::response, pairs.a);
    const WideQuad b = gather(parameters, &BodyParameters::response, pairs.b);
    pairs.inverse_mass_a = a.x;
    pairs.inverse_inertia_a = a.y;
    pairs.inverse_mass_b = b.x;
    pairs.inverse_inertia_b = b.y;
}

[[gnu::always_inline]] inline PairVelocities load_velocities(const SolverBody* bodies, const BodyPairs& pairs) {
    return {gather(bodies, &SolverBody::velocity, pairs.a), gather(bodies, &SolverBody::velocity, pairs.b)};
}

// Several lanes may hold one immovable body. They all store the value that they loaded.
[[gnu::always_inline]] inline void store_velocities(SolverBody* bodies, const BodyPairs& pairs,
                                                    const PairVelocities& velocities) {
    scatter(bodies, &SolverBody::velocity, pairs.a, velocities.a);
    scatter(bodies, &SolverBody::velocity, pairs.b, velocities.b);
}

/// Adds the linear impulse (`x`, `y`) and `angular_b` to b, and subtracts it and `angular_a` from a.
[[gnu::always_inline]] inline void add_impulse(PairVelocities& velocities, const BodyPairs& pairs, Wide x, Wide y,
                                               Wide angular_a, Wide angular_b) {
    velocities.a.x -= pairs.inverse_mass_a * x;
    velocities.a.y -= pairs.inverse_mass_a * y;
    velocities.a.z -= pairs.inverse_inertia_a * angular_a;
    velocities.b.x += pairs.inverse_mass_b * x;
    velocities.b.y += pairs.inverse_mass_b * y;
    velocities.b.z += pairs.inverse_inertia_b * angular_b;
}
