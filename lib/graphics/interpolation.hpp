#pragma once

#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// In radians. A larger rotation in one tick is a change of direction, which has no intermediate angles.
inline constexpr float max_interpolated_rotation = 1.5F;

/// An entity, and those of its components in the latest tick that affect interpolation.
struct InterpolationSource {
    Entity entity{};
    const Wraps* wraps = nullptr;
    const Teleports* teleports = nullptr;
};

/// Looks up the InterpolationSource of `entity` in `world`.
InterpolationSource find_interpolation_source(const Snapshot& world, Entity entity);

/// Interpolates between the previous tick and the latest. An entity that is new or has teleported is not interpolated.
struct Interpolator {
    const Snapshot& previous;
    float blend = 1;  ///< 0 is the previous tick and 1 the latest.
    Vec2 field_size{};

    /// `latest` is the position in the latest tick. An axis that wraps takes the shorter path.
    [[nodiscard]] Vec2 interpolate_position(const InterpolationSource& source, Vec2 latest) const;
    /// `latest` is the heading in the latest tick, in radians.
    [[nodiscard]] float interpolate_heading(const InterpolationSource& source, float latest) const;
};

}  // namespace pinwheel
