#include "physics/dynamics/constraint_solver.hpp"
#include <bit>

namespace pinwheel::detail {
namespace {

/// The number of colours in each of the two classes. One more holds the overflow, which takes a batch each.
constexpr std::uint32_t colour_count = 32;

}  // namespace

// Constraints against immovable bodies form a second class that is solved last, so that they take priority.
void ConstraintSolver::sort_by_colour(const ConstraintSystem& system, std::span<const BodyPair> pairs,
                                      std::vector<std::uint32_t>& indices) {
    if (indices.empty()) {
        return;
    }
    used_colours_.assign(system.bodies.size(), {});
    colours_.resize(indices.size());
    std::array<std::uint32_t, 2 * std::size_t{colour_count + 1}> offsets{};
    const auto get_stride = [](std::size_t colour) {
        return colour % (colour_count + 1) == colour_count ? max_lane_count : 1;
    };
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const BodyPair pair = pairs[indices[i]];
        const std::uint32_t a = system.is_dynamic(pair.a) ? pair.a : pair.b;
        const std::uint32_t b = system.is_dynamic(pair.b) ? pair.b : pair.a;
        const std::uint32_t colour_class = a == b ? 1 : 0;
        const std::uint32_t used = used_colours_[a][colour_class] | used_colours_[b][colour_class];
        const std::uint32_t lowest_free_bit = ~used & (used + 1);
        used_colours_[a][colour_class] |= lowest_free_bit;
        used_colours_[b][colour_class] |= lowest_free_bit;
        colours_[i] = static_cast<std::uint8_t>(colour_class * (colour_count + 1) + std::countr_one(used));
        ++offsets[colours_[i]];
    }
    std::uint32_t total = 0;
    for (std::size_t colour = 0; colour < offsets.size(); ++colour) {
        const std::uint32_t size = round_up_to_batch(std::size_t{offsets[colour]} * get_stride(colour));
        offsets[colour] = total;
        total += size;
    }
    sorted_indices_.assign(total, 0);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        sorted_indices_[offsets[colours_[i]]] = indices[i];
        offsets[colours_[i]] += get_stride(colours_[i]);
    }
    indices.swap(sorted_indices_);
}

void ConstraintSolver::solve(ConstraintSystem& system, SolverGroup& group, const SimdKernels& kernels) {
    for (const std::uint32_t body : group.bodies) {
        system.bodies[body].velocity.w = 0;
        system.bodies[body].pose = SolverBody{}.pose;
    }
    group.bodies.resize(round_up_to_batch(group.bodies.size()));
    sort_by_colour(system, system.rows.pairs, group.rows);
    sort_by_colour(system, system.points.pairs, group.points);
    sort_by_colour(system, system.contacts.pairs, group.contacts);
    kernels.solve_group(system, group, batch_memory_);
}

}  // namespace pinwheel::detail
