#pragma once

#include "physics/dynamics/constraint_solver.hpp"
#include "physics/dynamics/step_state.hpp"

namespace pinwheel::detail {

/// Sums over the bodies of one island.
struct IslandTotals {
    std::uint32_t body_count = 0;
    float acceleration = 0;
    float reach = 0;
};

/// Finds the islands, which are the connected components of the graph of dynamic bodies and their constraints.
class IslandSolver {
public:
    /// Sets `StepBody::island`, and advances each island by one tick. Tall stacks, long chains and high mass ratios
    /// need short substeps, so an island takes more of them if that is cheap or if it is heavily loaded.
    void solve(StepState& state);

    /// Advances the sleep timers, and sets `StepBody::falls_asleep` for the islands that have come to rest.
    void update_sleep_timers(StepState& state);

private:
    void connect_bodies(StepState& state, std::span<const BodyPair> pairs);
    void assign_to_groups(const StepState& state, std::span<const BodyPair> pairs,
                          std::vector<std::uint32_t> SolverGroup::* list);
    std::uint32_t find_root(std::uint32_t body);

    ConstraintSolver constraint_solver_;
    std::vector<std::uint32_t> parents_;  // A union-find forest, in which a parent has a lower index.
    std::vector<IslandTotals> totals_;    // By root.
    std::vector<std::uint8_t> group_of_body_;
    std::vector<std::uint8_t> is_island_active_;
    std::array<SolverGroup, 4> groups_;  // With 1, 2, 4 and 8 times the substep count.
};

}  // namespace pinwheel::detail
