#pragma once

#include <pinwheel/core/vec2.hpp>
#include <span>

namespace pinwheel {

/// An area of the screen and the area of the world that it shows. A viewport has one, or several if its camera wraps.
struct Pane {
    Rect screen{};       ///< In logical pixels.
    Rect world{};        ///< In world coordinates. If the pane is rotated, this is the bounding box of what it shows.
    float zoom = 1;      ///< Logical pixels per world unit.
    bool wraps = false;  ///< Its camera repeats the field, so nothing outside the field is shown.
    float rotation = 0;  ///< The camera's angle in radians, clockwise about the centre of `world`.
    /// The world position at the centre of the viewport. It is continuous when a wrapping camera crosses an edge.
    Vec2 camera_centre{};
    /// Add it to a position in `world` to get the coordinates of `camera_centre`. It is zero unless the camera wraps.
    Vec2 wrap_offset{};

    /// Converts `screen_point`, in logical pixels, to world space.
    [[nodiscard]] Vec2 to_world(Vec2 screen_point) const;
    /// Converts `world_point` to logical pixels.
    [[nodiscard]] Vec2 to_screen(Vec2 world_point) const;
    /// Whether `world_point` is visible in this pane.
    [[nodiscard]] bool shows(Vec2 world_point) const;
};

/// Converts `screen_point` through the last of `panes` that contains it, or else through the first.
/// Returns it unchanged if `panes` is empty.
Vec2 convert_to_world(std::span<const Pane> panes, Vec2 screen_point);
/// Converts `world_point` through the first of `panes` that shows it, or else through the first.
/// Returns it unchanged if `panes` is empty.
Vec2 convert_to_screen(std::span<const Pane> panes, Vec2 world_point);

}  // namespace pinwheel
