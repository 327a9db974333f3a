#pragma once

#include <algorithm>
#include <limits>
#include <pinwheel/core/vec2.hpp>

namespace pinwheel::detail {

/// An axis-aligned bounding box. It includes its edges.
struct Aabb {
    Vec2 min{};
    Vec2 max{};

    /// Returns whether the box is finite, and `min` is not greater than `max`.
    [[nodiscard]] bool is_valid() const {
        const Vec2 size = max - min;
        return size.x >= 0 && size.y >= 0 && size.x + size.y < std::numeric_limits<float>::infinity();
    }
    [[nodiscard]] bool intersects(const Aabb& other) const {
        // The outcome of each comparison is unpredictable, so there is no branch between them.
        return (int{min.x <= other.max.x} & int{other.min.x <= max.x} & int{min.y <= other.max.y} &
                int{other.min.y <= max.y}) != 0;
    }
    [[nodiscard]] Aabb expand(float margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
    [[nodiscard]] Aabb translate(Vec2 translation) const { return {min + translation, max + translation}; }
    /// Returns the bounds of the area that the box covers while it moves by `translation`.
    [[nodiscard]] Aabb sweep(Vec2 translation) const {
        return {min + Vec2{std::min(translation.x, 0.0F), std::min(translation.y, 0.0F)},
                max + Vec2{std::max(translation.x, 0.0F), std::max(translation.y, 0.0F)}};
    }
    /// Returns the smallest box that contains both.
    [[nodiscard]] Aabb merge(const Aabb& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
};

}  // namespace pinwheel::detail
