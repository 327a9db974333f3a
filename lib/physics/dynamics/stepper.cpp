#include "physics/dynamics/stepper.hpp"
#include "physics/dynamics/bodies.hpp"
#include "physics/dynamics/joints.hpp"

namespace pinwheel::detail {
namespace {

constexpr int max_substep_count = 64;

void check_settings(const PhysicsSettings& settings) {
    check_finite({}, "PhysicsSettings.gravity", settings.gravity);
    check_non_negative({}, "PhysicsSettings.restitution_threshold", settings.restitution_threshold);
    check_non_negative({}, "PhysicsSettings.sleep_speed", settings.sleep_speed);
    check_positive({}, "PhysicsSettings.sleep_ticks", static_cast<float>(settings.sleep_ticks));
    if (settings.substep_count < 1 || settings.substep_count > max_substep_count) {
        throw_invalid_field({}, "PhysicsSettings.substep_count", static_cast<float>(settings.substep_count),
                            "from 1 to 64");
    }
}

}  // namespace

void RigidBodyStepper::step(World& world) {
    state_.settings = std::as_const(world).resource<PhysicsSettings>();
    check_settings(state_.settings);
    add_missing_body_state(world);
    sleep_manager_.wake_changed_islands(world);
    // An island that is touched takes part in this step, and may itself touch another.
    while (true) {
        load_bodies(world, state_);
        load_joints(world, state_);
        narrow_phase_.load_contacts(world, state_);
        if (state_.bodies_to_wake.empty()) {
            break;
        }
        sleep_manager_.wake_islands_of(world, state_.bodies_to_wake);
    }
    islands_.solve(state_);
    apply_restitution(state_);
    tunnelling_guard_.clamp_displacements(world, state_);
    islands_.update_sleep_timers(state_);
    store_bodies(world, state_);
    store_joints(world, state_);
    store_contacts(world, state_);
    sleep_manager_.put_islands_to_sleep(world, state_);
}

void step_rigid_bodies(World& world) {
    world.scratch<RigidBodyStepper>().step(world);
}

}  // namespace pinwheel::detail
