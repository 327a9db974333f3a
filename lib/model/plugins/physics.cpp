#include <pinwheel/model/plugins/collision.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include <pinwheel/model/plugins/physics.hpp>
#include "physics/dynamics/stepper.hpp"

namespace pinwheel {

void physics(Game& game) {
    game.use(motion);
    game.on<Tick>(detail::step_rigid_bodies);
    game.use(collision);
}

}  // namespace pinwheel
