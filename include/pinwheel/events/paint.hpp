#pragma once

// For each Frame the window posts Aim, then Paint, and then shows what was drawn.

#include <optional>
#include <pinwheel/components/camera.hpp>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/graphics/canvas.hpp>
#include <pinwheel/graphics/frame_passes.hpp>
#include <pinwheel/graphics/pane.hpp>
#include <pinwheel/graphics/screen_insets.hpp>
#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

/// An area of the screen that shows the world through a camera.
struct Viewport {
    Rect area{};  ///< In logical pixels.
    Camera camera{};
    CameraRig rig{};  ///< Its motion continues from that of the last frame's viewport with the same index.
};

/// Lets views set this frame's cameras and insets without changing the world. It is valid only during the listener
/// call.
struct Aim {
    Snapshot world;
    /// Starts each frame as one viewport: the whole screen, with the world's Camera. Later ones are drawn on top.
    std::vector<Viewport>& viewports;
    float seconds = 0;     ///< Real time since the last frame.
    int player = 0;        ///< This machine's player.
    Vec2 size{};           ///< The screen size in logical pixels, as in `paint.size`.
    ScreenInsets& insets;  ///< A bottom margin reserved here becomes `paint.covered`, which the Hud stays above.

    /// The first viewport's camera.
    [[nodiscard]] Camera& camera() const { return viewports.at(0).camera; }
};

/// Tells views to draw, once a frame. It is valid only during the listener call.
struct Paint {
    Snapshot world;
    Snapshot before;    ///< The tick before `world`, or `world` itself after a load or a seek.
    Canvas canvas;      ///< In screen space: logical pixels, from {0, 0} to `size`.
    Canvas scene;       ///< In world space, through each camera.
    Canvas lights;      ///< In world space, with additive blending. It lights the scene if `passes.lights` is set.
    Vec2 size{};        ///< The screen size in logical pixels, which is the size of the Field.
    float blend = 1;    ///< The interpolation factor: 0 is `before` and 1 is `world`.
    float seconds = 0;  ///< Real time since the last frame.
    int player = 0;     ///< This machine's player.
    std::span<const Pane> panes{};
    Rect visible{};  ///< The bounding box of what all the panes show, in world space.
    /// The mouse position in world space; empty if unknown or off screen. In a replay, the recorded player's.
    std::optional<Vec2> pointer{};
    float covered = 0;     ///< The height of the bottom margin that was reserved in Aim, such as by the time bar.
    ScreenInsets& insets;  ///< Reserve the margins that a view draws in here, so that notices stay clear of them.
    FramePasses& passes;   ///< Add light and post-process passes to this frame here.

    /// The interpolated position of `entity` in this frame. Throws `Error` if it has no Position.
    [[nodiscard]] Vec2 position(Entity entity) const;
    /// The interpolated heading of `entity` in radians, or 0 if it has no Heading.
    [[nodiscard]] float heading(Entity entity) const;
    /// The rectangle from {0, 0} to `size`.
    [[nodiscard]] Rect screen() const { return {0, 0, size.x, size.y}; }
    /// Converts `world_point` to screen space, through the first pane that shows it or else the first pane.
    [[nodiscard]] Vec2 to_screen(Vec2 world_point) const { return convert_to_screen(panes, world_point); }
    /// Converts `screen_point` to world space, through the top pane that contains it or else the first pane.
    [[nodiscard]] Vec2 to_world(Vec2 screen_point) const { return convert_to_world(panes, screen_point); }
};

}  // namespace pinwheel
