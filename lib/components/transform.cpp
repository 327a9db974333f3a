#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/world.hpp>

namespace pinwheel {

void teleport(World& world, Entity entity, Vec2 to) {
    const auto* earlier = world.find<const Teleports>(entity);
    world.add(entity, Teleports{earlier != nullptr ? earlier->count + 1 : 1, world.tick()});
    world.add(entity, Position{to});
}

}  // namespace pinwheel
