#pragma once

#include <pinwheel/physics/dynamics.hpp>
#include "physics/convex_shape.hpp"

namespace pinwheel::detail {

/// Sums the area and its first and second moments over the shapes of one body.
class AreaMoments {
public:
    void add_shape(const ConvexShape& shape);
    /// A body with no area gets a mass and an inertia of `density`.
    [[nodiscard]] MassProperties get_mass_properties(float density) const;

private:
    /// Adds a region whose second moment about its own `centroid` is `central_moment`.
    void add_region(float area, Vec2 centroid, float central_moment);
    void add_rounding(const ConvexShape& shape);

    // Doubles, because the moment about the centroid is a small difference if the origin is far from it.
    double area_ = 0;
    double moment_x_ = 0;
    double moment_y_ = 0;
    double second_moment_ = 0;
};

}  // namespace pinwheel::detail
