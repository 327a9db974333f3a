#include "physics/sweep_segments.hpp"
#include <pinwheel/components/motion.hpp>
#include "physics/wrapping.hpp"

namespace pinwheel::detail {

void begin_sweeps(World& world) {
    world.each([&](Entity entity, const Blockable&, Without<Swept>) { world.add(entity, Swept{}); });
    world.each([&](Entity entity, const OneWay&, Without<Swept>) { world.add(entity, Swept{}); });
    world.each([&](Entity entity, const Position& position, const Swept& swept, const Teleports* teleports) {
        const std::uint32_t teleport_count = teleports != nullptr ? teleports->count : 0;
        if (!swept.from || swept.teleports != teleport_count) {
            world.add(entity, Swept{position, teleport_count});
            if (auto* blockable = world.find<Blockable>(entity)) {
                blockable->ground = {};
            }
        }
    });
}

SweepSegment get_sweep_segment(const World& world, Entity entity, Vec2 position, const Swept& swept) {
    const Vec2 start = swept.from.value_or(position);
    if (!world.has<Wraps>(entity)) {
        return {entity, start, position - start};
    }
    // Both directions around the field lead to `position`. The velocity says which was taken.
    const auto* velocity = world.find<Velocity>(entity);
    const Vec2 expected = velocity != nullptr ? Vec2{*velocity} : Vec2{};
    return {entity, start, expected + wrapped_step(start + expected, position, get_wrap_period(world, entity))};
}

bool has_teleported(const World& world, Entity entity) {
    const auto* teleports = world.find<Teleports>(entity);
    return teleports != nullptr && teleports->tick == world.tick();
}

}  // namespace pinwheel::detail
