#pragma once

#include <pinwheel/core/vec2.hpp>

namespace pinwheel {

/// The resource that holds the size of the playing field, in logical pixels. The window follows it.
struct Field {
    float width = 0;
    float height = 0;

    [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
    [[nodiscard]] constexpr Vec2 centre() const { return size() / 2; }
    [[nodiscard]] constexpr Rect rect() const { return {0, 0, width, height}; }
};
PINWHEEL_DESCRIBE_BUILTIN(Field, width, height)

}  // namespace pinwheel
