#pragma once

#include <pinwheel/events/paint.hpp>
#include "views/camera_motion.hpp"
#include "views/pixel_snapping.hpp"

namespace pinwheel {

/// Holds a camera that has no `centre` at the last position of its destroyed target, until it has another target or the
/// screen changes.
class CameraTargetTracker {
public:
    Camera update(const Paint& paint, Camera camera);

private:
    Entity target_;
    Vec2 last_position_;
    Name screen_;
};

/// Converts CameraShake events to an offset for each frame.
class CameraShakeState {
public:
    /// Ignores `shake` if it is weaker than the current amplitude.
    void add(const CameraShake& shake);
    Vec2 advance(float seconds);

private:
    [[nodiscard]] float get_amplitude() const {
        return remaining_seconds_ > 0 ? shake_.strength * remaining_seconds_ / shake_.seconds : 0;
    }

    CameraShake shake_;
    float remaining_seconds_ = 0;
};

/// The window's pixel grid.
struct PixelGrid {
    float scale = 1;             ///< Window pixels per logical pixel.
    bool snaps_cameras = false;  ///< Whether every camera moves by whole window pixels.
};

/// What the cameras show in one frame.
struct CameraFrame {
    std::vector<Pane> panes;
    std::vector<Pane> unshaken_panes;  ///< Camera shake must not move the pointer that rules see.
    PixelSnapping snapping;
};

/// Converts each frame's viewports to panes, and keeps the cameras' state between frames.
class CameraSystem {
public:
    /// Discards the cameras' motion, so that the next frame is not smoothed.
    void reset();
    void add_shake(const CameraShake& shake) { shake_.add(shake); }
    /// The whole screen with the world's Camera and CameraRig, interpolated between the two ticks of `paint`.
    Viewport get_default_viewport(const Paint& paint);
    /// Advances the cameras by `paint.seconds`. Throws `Error` if a viewport's Camera or CameraRig is invalid.
    CameraFrame advance(const Paint& paint, std::span<const Viewport> viewports, const PixelGrid& grid);

private:
    CameraShakeState shake_;
    CameraTargetTracker target_tracker_;
    std::vector<CameraMotion> motions_;  // One for each viewport.
};

}  // namespace pinwheel
