#pragma once

#include "physics/dynamics/simd_kernels.hpp"

namespace pinwheel::detail {

/// A substepping Gauss-Seidel solver with soft constraints and warm starting. It colours the constraint graph so that
/// the constraints in one SIMD batch share no dynamic body.
class ConstraintSolver {
public:
    /// Advances the bodies of `group` by one tick from no displacement, and stores its constraints' forces.
    /// It reorders and pads the lists of `group`.
    void solve(ConstraintSystem& system, SolverGroup& group, const SimdKernels& kernels);

private:
    void sort_by_colour(const ConstraintSystem& system, std::span<const BodyPair> pairs,
                        std::vector<std::uint32_t>& indices);

    std::vector<std::array<std::uint32_t, 2>> used_colours_;  // By body: with dynamic bodies, and with others.
    std::vector<std::uint8_t> colours_;
    std::vector<std::uint32_t> sorted_indices_;
    std::vector<CacheLine> batch_memory_;
};

}  // namespace pinwheel::detail
