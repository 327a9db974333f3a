#pragma once

#include <array>
#include <cstddef>
#include <span>
#include "physics/dynamics/constraints.hpp"
#include "physics/dynamics/manifold.hpp"

namespace pinwheel::detail {

/// The number of items that a kernel processes at once. All widths give the same bits.
enum class SimdWidth : std::uint8_t { scalar = 1, four_lanes = 4, eight_lanes = 8 };

/// The length of every list that a kernel takes is a multiple of this.
inline constexpr std::uint32_t max_lane_count = 8;

inline std::uint32_t round_up_to_batch(std::size_t count) {
    return static_cast<std::uint32_t>((count + max_lane_count - 1) / max_lane_count * max_lane_count);
}

/// The memory in which a kernel keeps its transposed constraints.
struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
};

/// The vectorised loops, compiled for one SimdWidth.
struct SimdKernels {
    /// Runs the substeps of `group`, in whose lists no batch of `max_lane_count` has a dynamic body twice.
    void (*solve_group)(ConstraintSystem& system, const SolverGroup& group, std::vector<CacheLine>& batch_memory);

    /// Computes the contact of each pair of `shapes[indices_a[i]]` and `shapes[indices_b[i]]` where they stand, if both
    /// are quadrilaterals with no radius. In `contacts[i].forces`, x is `Manifold::distance`, and y is 1 if the faces
    /// overlap and so give two points, or else 0.
    void (*collide_quadrilaterals)(const OrientedShape* shapes, std::span<const std::uint32_t> indices_a,
                                   std::span<const std::uint32_t> indices_b, ContactConstraint* contacts);
};

/// Returns the widest kernels that this processor can run.
SimdWidth get_widest_simd_width();

/// `width` must not exceed `get_widest_simd_width()`.
const SimdKernels& get_simd_kernels(SimdWidth width);

}  // namespace pinwheel::detail
