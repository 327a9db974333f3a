#pragma once

#include "physics/dynamics/contacts.hpp"
#include "physics/dynamics/islands.hpp"
#include "physics/dynamics/sleep_manager.hpp"
#include "physics/dynamics/tunnelling_guard.hpp"

namespace pinwheel::detail {

/// Advances the rigid bodies of one World. It lives in that world's scratch storage, and no result depends on it.
class RigidBodyStepper {
public:
    /// Makes one tick, and emits Collided and Impact. Throws `Error` for an invalid body, joint or setting.
    void step(World& world);

    /// Chooses the kernels. `width` must not exceed `get_widest_simd_width()`.
    void set_simd_width(SimdWidth width) { state_.kernels = &get_simd_kernels(width); }

private:
    StepState state_;
    SleepManager sleep_manager_;
    NarrowPhase narrow_phase_;
    IslandSolver islands_;
    TunnellingGuard tunnelling_guard_;
};

/// Runs the RigidBodyStepper of `world`.
void step_rigid_bodies(World& world);

}  // namespace pinwheel::detail
