// The substep loop.

inline void integrate_velocities(ConstraintSystem& system, std::span<const std::uint32_t> indices, Substep substep) {
    SolverBody* bodies = system.bodies.data();
    const BodyParameters* parameters = system.parameters.data();
    for (std::size_t first = 0; first < indices.size(); first += lane_count) {
        const std::uint32_t* lanes = &indices[first];
        const WideQuad velocity = gather(bodies, &SolverBody::velocity, lanes);
        const WideQuad response = gather(parameters, &BodyParameters::response, lanes);
        const WideQuad acceleration = gather(parameters, &BodyParameters::acceleration, lanes);
        const Wide linear_decay = 1.0F / (1.0F + response.z * substep.duration);
        const Wide angular_decay = 1.0F / (1.0F + response.w * substep.duration);
        scatter(bodies, &SolverBody::velocity, lanes,
                {(velocity.x + acceleration.x * substep.duration) * linear_decay,
                 (velocity.y + acceleration.y * substep.duration) * linear_decay,
                 (velocity.z + acceleration.z * substep.duration) * angular_decay, velocity.w});
    }
}

inline void integrate_positions(SolverBody* bodies, std::span<const std::uint32_t> indices, Substep substep) {
    for (std::size_t first = 0; first < indices.size(); first += lane_count) {
        const std::uint32_t* lanes = &indices[first];
        const WideQuad velocity = gather(bodies, &SolverBody::velocity, lanes);
        const WideQuad pose = gather(bodies, &SolverBody::pose, lanes);
        const Wide spin = wide_max(wide_min(velocity.z, splat(max_body_spin)), splat(-max_body_spin));
        const Wide angle = velocity.w + spin * substep.duration;
        // These Taylor series are accurate to a float's precision up to max_body_spin.
        const Wide square = angle * angle;
        Wide cosine = square * (-1.0F / 3628800) + 1.0F / 40320;
        Wide sine = square * (-1.0F / 39916800) + 1.0F / 362880;
        cosine = (((cosine * square - 1.0F / 720) * square + 1.0F / 24) * square - 0.5F) * square + 1.0F;
        sine = ((((sine * square - 1.0F / 5040) * square + 1.0F / 120) * square - 1.0F / 6) * square + 1.0F) * angle;
        scatter(bodies, &SolverBody::velocity, lanes, {velocity.x, velocity.y, spin, angle});
        scatter(bodies, &SolverBody::pose, lanes,
                {pose.x + velocity.x * substep.duration, pose.y + velocity.y * substep.duration, cosine, sine});
    }
}

/// The batches of one kind of constraint.
template <class Batch>
class BatchList {
public:
    static std::size_t get_byte_count(std::span<const std::uint32_t> indices) {
        return indices.size() / lane_count * sizeof(Batch);
    }

    /// Builds the batches at `memory`, and advances it past them.
    BatchList(ConstraintSystem& system, std::span<const std::uint32_t> indices, Substep substep, std::byte*& memory)
        : system_{&system},
          indices_{indices.data()},
          batches_{reinterpret_cast<Batch*>(memory)},
          count_{indices.size() / lane_count},
          substep_{substep} {
        memory += get_byte_count(indices);
        for (std::size_t i = 0; i < count_; ++i) {
            load_batch(*new (batches_ + i) Batch, system, indices_ + i * lane_count, substep);
        }
    }

    void apply_stored_impulses() const {
        SolverBody* bodies = system_->bodies.data();
        for (std::size_t i = 0; i < count_; ++i) {
            warm_start(batches_[i], bodies);
        }
    }
    template <Pass pass>
    void run_pass() const {
        SolverBody* bodies = system_->bodies.data();
        for (std::size_t i = 0; i < count_; ++i) {
            solve_batch<pass>(batches_[i], bodies, substep_);
        }
    }
    void store_forces() const {
        for (std::size_t i = 0; i < count_; ++i) {
            store_batch(batches_[i], *system_, indices_ + i * lane_count, substep_);
        }
    }

private:
    ConstraintSystem* system_;
    const std::uint32_t* indices_;
    Batch* batches_;
    std::size_t count_;
    Substep substep_;
};

inline void solve_group(ConstraintSystem& system, const SolverGroup& group, std::vector<CacheLine>& batch_memory) {
    const Substep substep{1.0F / static_cast<float>(group.substep_count), static_cast<float>(group.substep_count)};
    const std::size_t byte_count = BatchList<RowBatch>::get_byte_count(group.rows) +
                                   BatchList<PointBatch>::get_byte_count(group.points) +
                                   BatchList<ContactBatch>::get_byte_count(group.contacts);
    batch_memory.resize(std::max(batch_memory.size(), byte_count / sizeof(CacheLine) + 1));
    auto* memory = reinterpret_cast<std::byte*>(batch_memory.data());
    const BatchList<RowBatch> rows{system, group.rows, substep, memory};
    const BatchList<PointBatch> points{system, group.points, substep, memory};
    const BatchList<ContactBatch> contacts{system, group.contacts, substep, memory};

    for (int remaining = group.substep_count; remaining > 0; --remaining) {
        integrate_velocities(system, group.bodies, substep);
        rows.apply_stored_impulses();
        points.apply_stored_impulses();
        contacts.apply_stored_impulses();
        rows.run_pass<Pass::solve>();
        points.run_pass<Pass::solve>();
        contacts.run_pass<Pass::solve>();
        integrate_positions(system.bodies.data(), group.bodies, substep);
        rows.run_pass<Pass::relax>();
        points.run_pass<Pass::relax>();
        if (remaining > 1) {
            contacts.run_pass<Pass::relax>();
        } else {
            contacts.run_pass<Pass::last_relax>();
        }
    }
    rows.store_forces();
    points.store_forces();
    contacts.store_forces();
}
