#pragma once

#include <optional>
#include <pinwheel/core/vec2.hpp>
#include <pinwheel/reflection/describe.hpp>
#include <vector>

namespace pinwheel {

/// The resource that selects the visible part of the world. By default that is the Field, at zoom 1. A view can
/// override it on one machine without changing the world: see `Aim`.
struct Camera {
    /// The world position to centre on when no entity is followed. Defaults to the centre of the field.
    std::optional<Vec2> centre{};
    Entity follow{};  ///< The entity to centre on. If it has no Position, the local player's CameraTarget is used.
    float zoom = 1;   ///< Logical pixels per world unit. Drawing throws `Error` unless it is finite and above 0.
    std::optional<Rect> bounds{};  ///< Confines the view to this world area, or centres a smaller area.
    bool wraps = false;            ///< Tiles the field on both axes, at most 1,024 times in a view. Overrides `bounds`.
};
PINWHEEL_DESCRIBE_BUILTIN(Camera, centre, follow, zoom, bounds, wraps)

/// The resource that sets how the Camera moves. By default it has no effect. The motion is computed for each frame on
/// each machine, and rules cannot read it. Drawing throws `Error` if a field is not finite or is out of range.
struct CameraRig {
    /// The time constant of position and framing zoom, in real seconds: 63% of a step takes this long. 0.15 is typical.
    float smoothing_seconds = 0;
    /// The size of a central rectangle, in logical pixels, within which the target moves without moving the camera.
    Vec2 dead_zone{};
    /// The camera leads its target by the distance that the target covers in this many ticks. 20 is typical.
    float look_ahead_ticks = 0;
    /// Entities to keep in view, by centring on them and zooming out from `Camera::zoom`. It overrides
    /// `Camera::follow`. Those that have no Position are ignored.
    std::vector<Entity> targets{};
    float framing_margin = 48;  ///< The space between `targets` and the viewport's edge, in logical pixels.
    float min_zoom = 0.1F;      ///< The lowest zoom that framing `targets` selects; above 0.
    /// In radians, clockwise, so the world appears to turn anticlockwise. It must be 0 if the Camera wraps.
    float rotation = 0;
    /// Lowers the zoom until a world unit is a whole number of window pixels, and rounds the camera and the drawn
    /// positions of entities to whole world units.
    bool pixel_exact = false;
};
PINWHEEL_DESCRIBE_BUILTIN(CameraRig, smoothing_seconds, dead_zone, look_ahead_ticks, targets, framing_margin, min_zoom,
                          rotation, pixel_exact)

/// Marks the entity that the camera follows on the machine of `player`.
struct CameraTarget {
    int player = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(CameraTarget, player)

/// Shakes the scene. A rule may emit it, or a view may post it. It replaces a weaker shake and not a stronger one.
struct CameraShake {
    float strength = 4;    ///< The initial amplitude in logical pixels. It decays linearly to 0.
    float seconds = 0.3F;  ///< The duration, in real time.
};
PINWHEEL_DESCRIBE_BUILTIN(CameraShake, strength, seconds)

}  // namespace pinwheel
