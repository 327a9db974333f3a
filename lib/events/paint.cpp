#include <pinwheel/events/paint.hpp>
#include "graphics/interpolation.hpp"

namespace pinwheel {

Vec2 Paint::position(Entity entity) const {
    const Interpolator interpolator{before, blend, size};
    return interpolator.interpolate_position(find_interpolation_source(world, entity), world.get<Position>(entity));
}

float Paint::heading(Entity entity) const {
    const Interpolator interpolator{before, blend, size};
    const auto* latest = world.find<Heading>(entity);
    return latest != nullptr ? interpolator.interpolate_heading(find_interpolation_source(world, entity), latest->angle)
                             : 0;
}

}  // namespace pinwheel
