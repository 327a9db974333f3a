#include "physics/dynamics/islands.hpp"
#include <cmath>
#include <numeric>

namespace pinwheel::detail {
namespace {

/// The most bodies in an island that takes 4 times, and 2 times, `PhysicsSettings::substep_count`.
constexpr std::uint32_t small_island_size = 128;
constexpr std::uint32_t medium_island_size = 1024;

/// Returns the base-2 logarithm of the factor by which an island multiplies `PhysicsSettings::substep_count`.
std::uint8_t choose_substep_level(const IslandTotals& island) {
    // This many bodies may form a column, and the stiffness that keeps one from buckling grows with its height cubed.
    if (island.body_count >= 12 && island.body_count <= 48) {
        return 3;
    }
    if (island.body_count <= medium_island_size) {
        return island.body_count <= small_island_size ? 2 : 1;
    }
    // A pile is about as many bodies deep as the square root of their number. Its compression is proportional to that
    // depth times its acceleration, over the size of a body.
    return std::sqrt(static_cast<float>(island.body_count)) * island.acceleration > island.reach ? 1 : 0;
}

bool is_moving(const Quad& velocity) {
    return velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
}

}  // namespace

std::uint32_t IslandSolver::find_root(std::uint32_t body) {
    while (parents_[body] != body) {
        body = parents_[body] = parents_[parents_[body]];
    }
    return body;
}

void IslandSolver::connect_bodies(StepState& state, std::span<const BodyPair> pairs) {
    for (std::size_t index = 1; index < pairs.size(); ++index) {
        const std::uint32_t a = pairs[index].a;
        const std::uint32_t b = pairs[index].b;
        if (state.system.is_dynamic(a) && state.system.is_dynamic(b)) {
            const std::uint32_t root_a = find_root(a);
            const std::uint32_t root_b = find_root(b);
            parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
        } else {
            const bool is_a_dynamic = state.system.is_dynamic(a);
            StepBody& body = state.bodies[is_a_dynamic ? a : b];
            body.is_constrained = true;
            body.can_sleep = body.can_sleep && !is_moving(state.system.bodies[is_a_dynamic ? b : a].velocity);
        }
    }
}

void IslandSolver::assign_to_groups(const StepState& state, std::span<const BodyPair> pairs,
                                    std::vector<std::uint32_t> SolverGroup::* list) {
    for (SolverGroup& group : groups_) {
        (group.*list).clear();
    }
    for (std::uint32_t index = 1; index < pairs.size(); ++index) {
        const std::uint32_t body = state.system.is_dynamic(pairs[index].a) ? pairs[index].a : pairs[index].b;
        (groups_[group_of_body_[body]].*list).push_back(index);
    }
}

void IslandSolver::solve(StepState& state) {
    ConstraintSystem& system = state.system;
    const auto body_count = static_cast<std::uint32_t>(state.bodies.size());
    parents_.resize(body_count);
    std::iota(parents_.begin(), parents_.end(), 0);
    connect_bodies(state, system.rows.pairs);
    connect_bodies(state, system.points.pairs);
    connect_bodies(state, system.contacts.pairs);
    totals_.assign(body_count, {});
    for (std::uint32_t index = 1; index < body_count; ++index) {
        parents_[index] = parents_[parents_[index]];
        IslandTotals& totals = totals_[parents_[index]];
        const Quad& acceleration = system.parameters[index].acceleration;
        ++totals.body_count;
        totals.acceleration += std::abs(acceleration.x) + std::abs(acceleration.y);
        totals.reach += state.bodies[index].reach;
    }

    group_of_body_.resize(body_count);
    for (SolverGroup& group : groups_) {
        group.bodies.clear();
    }
    for (std::uint32_t index = 1; index < body_count; ++index) {
        StepBody& body = state.bodies[index];
        body.island = parents_[index];
        body.is_constrained = body.is_constrained || totals_[body.island].body_count > 1;
        group_of_body_[index] = body.island != index  ? group_of_body_[body.island]
                                : body.is_constrained ? choose_substep_level(totals_[index])
                                                      : 0;
        if (system.is_dynamic(index)) {
            groups_[group_of_body_[index]].bodies.push_back(index);
        }
    }
    assign_to_groups(state, system.rows.pairs, &SolverGroup::rows);
    assign_to_groups(state, system.points.pairs, &SolverGroup::points);
    assign_to_groups(state, system.contacts.pairs, &SolverGroup::contacts);

    for (std::size_t level = 0; level < groups_.size(); ++level) {
        SolverGroup& group = groups_[level];
        if (group.bodies.empty()) {
            continue;
        }
        for (std::uint32_t index = 1; index < body_count; ++index) {
            if (!system.is_dynamic(index)) {
                group.bodies.push_back(index);
            }
        }
        group.substep_count = state.settings.substep_count << level;
        constraint_solver_.solve(system, group, *state.kernels);
    }

    // Semi-implicit Euler overshoots a parabola by half a substep's acceleration in each tick.
    const float overshoot = 0.5F / static_cast<float>(state.settings.substep_count);
    for (std::uint32_t index = 1; index < body_count; ++index) {
        if (!state.bodies[index].is_constrained) {
            system.bodies[index].pose.x -= system.parameters[index].acceleration.x * overshoot;
            system.bodies[index].pose.y -= system.parameters[index].acceleration.y * overshoot;
        }
    }
}

void IslandSolver::update_sleep_timers(StepState& state) {
    is_island_active_.assign(state.end_rigid_body, 0);
    for (std::uint32_t index = 1; index < state.end_rigid_body; ++index) {
        StepBody& body = state.bodies[index];
        const SolverBody& solved = state.system.bodies[index];
        if (!state.system.is_dynamic(index)) {
            is_island_active_[index] = is_moving(solved.velocity) ? 1 : 0;
            continue;
        }
        const auto is_slow = [&](float x, float y, float angular) {
            const float allowance = state.settings.sleep_speed - std::abs(angular) * std::max(body.reach, 1.0F);
            return allowance > 0 && x * x + y * y < allowance * allowance;
        };
        const bool is_in_free_fall = !body.is_constrained && is_moving(state.system.parameters[index].acceleration);
        const bool is_at_rest = body.can_sleep && !is_in_free_fall &&
                                is_slow(solved.velocity.x, solved.velocity.y, solved.velocity.z) &&
                                is_slow(solved.pose.x, solved.pose.y, solved.velocity.w);
        body.sleep_ticks = is_at_rest ? std::min(body.sleep_ticks, state.settings.sleep_ticks - 1) + 1 : 0;
        if (body.sleep_ticks < state.settings.sleep_ticks) {
            is_island_active_[body.island] = 1;
        }
    }
    for (std::uint32_t index = 1; index < state.end_rigid_body; ++index) {
        state.bodies[index].falls_asleep = is_island_active_[state.bodies[index].island] == 0;
    }
}

}  // namespace pinwheel::detail
