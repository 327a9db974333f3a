#include "physics/kinematic_solver.hpp"
#include <pinwheel/components/motion.hpp>
#include "physics/collide_and_slide.hpp"
#include "physics/dynamics/collision_hooks.hpp"
#include "physics/partial_writes.hpp"
#include "physics/solid_sweep.hpp"

namespace pinwheel::detail {
namespace {

/// Moves the riders of any mover that was pushed after they had been solved.
void follow_pushed_ground(MoverSet& movers) {
    for (Mover* mover : movers.get_solve_order()) {
        auto& state = movers.get_world().get<Blockable>(mover->path.entity);
        if (movers.find_mover(state.ground) != nullptr) {
            movers.push_mover(*mover, movers.take_ground_displacement(*mover, state.ground, state.ground_at),
                              state.ground);
            state.ground_at = movers.get_solid_position(state.ground);
        }
    }
}

}  // namespace

void begin_kinematic_tick(World& world) {
    begin_sweeps(world);
    const bool has_movers = world.count<Blockable>() != 0;
    (has_movers ? synchronize_collision_world(world) : world.scratch<CollisionWorld>()).set_solid_recording(has_movers);
}

void solve_movers(World& world, std::vector<SweepSegment>& segments, std::vector<Collided>& contacts) {
    if (world.count<Blockable>() == 0) {
        return;
    }
    auto& movers = world.scratch<MoverSet>();
    movers.begin_tick(world);
    sweep_moved_solids(movers);
    std::vector<BodyPush> body_pushes;
    for (Mover* mover : movers.get_solve_order()) {
        collide_and_slide(movers, *mover, {segments, contacts, body_pushes});
    }
    if (movers.has_pushed_solved_mover()) {
        follow_pushed_ground(movers);
    }
    sweep_solid_movers(movers);

    for (const Mover* mover : movers.get_solve_order()) {
        if (mover->is_displaced) {
            assign_component(world, mover->path.entity, Position{wrapped(mover->position, mover->period)});
        }
    }
    for (const BodyPush& push : body_pushes) {
        push_body(world, push.body, push.point, push.direction, push.speed, push.max_impulse);
    }
}

}  // namespace pinwheel::detail
