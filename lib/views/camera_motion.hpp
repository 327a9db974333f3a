#pragma once

#include <pinwheel/events/paint.hpp>

namespace pinwheel {

/// Where a camera is in one frame, before shake and pixel snapping.
struct CameraPose {
    Vec2 centre{};
    float zoom = 1;
    Vec2 wrap_offset{};  ///< The sum of the jumps that `centre` has made across the edges of a wrapping field.
    Entity target{};     ///< The one entity that it follows, if any.
};

/// The entity that `camera` follows on this machine, or a null Entity.
Entity find_camera_target(const Paint& paint, const Camera& camera);

/// The size of the world-space bounding box of what `viewport` shows at `zoom`.
Vec2 get_visible_size(const Viewport& viewport, float zoom);

/// Moves `visible` inside the bounds of `camera`, or centres it on an axis on which it is longer.
Rect clamp_to_bounds(Rect visible, const Camera& camera);

/// Applies one viewport's CameraRig from frame to frame: framing, dead zone, look-ahead and smoothing, in that order.
class CameraMotion {
public:
    /// Advances by `paint.seconds`. The first call, a new screen and a teleport of the target are not smoothed.
    CameraPose advance(const Paint& paint, const Viewport& viewport);

private:
    /// What the camera would show with no dead zone, look-ahead or smoothing.
    struct Goal {
        Vec2 centre{};
        Vec2 velocity{};        ///< In world units per tick.
        float zoom_factor = 1;  ///< Framing multiplies `Camera::zoom` by this.
        Entity target{};
        bool is_framing = false;
    };

    static std::optional<Goal> frame_targets(const Paint& paint, const Viewport& viewport);
    [[nodiscard]] Goal get_goal(const Paint& paint, const Viewport& viewport) const;
    void follow_across_edges(Vec2 goal_centre, Vec2 field_size);

    bool has_started_ = false;
    Name screen_;
    std::uint32_t teleport_count_ = 0;
    Goal goal_;
    Vec2 dead_zone_centre_;
    Vec2 look_ahead_;
    Vec2 destination_;
    Vec2 centre_;
    float zoom_factor_ = 1;
    Vec2 wrap_offset_;
};

}  // namespace pinwheel
