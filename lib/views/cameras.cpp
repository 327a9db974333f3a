#include "views/cameras.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/components/screen.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include "core/format.hpp"
#include "graphics/interpolation.hpp"

namespace pinwheel {
namespace {

constexpr int max_field_repeats = 1024;

/// Splits a pane at the edges of the field, so that each piece shows an area inside the field.
void add_wrapped_panes(std::vector<Pane>& panes, Pane unwrapped, Vec2 field) {
    Rect& visible = unwrapped.world;
    const Vec2 first_origin{field.x * std::floor(visible.x / field.x), field.y * std::floor(visible.y / field.y)};
    visible.x -= first_origin.x;
    visible.y -= first_origin.y;
    const Vec2 repeats{std::ceil(visible.right() / field.x), std::ceil(visible.bottom() / field.y)};
    if (!(repeats.x * repeats.y <= max_field_repeats)) {
        throw Error{format_text(
            "a Camera that wraps shows the field {}x{} times at zoom {} (maximum {} in all): raise its zoom", repeats.x,
            repeats.y, unwrapped.zoom, max_field_repeats)};
    }
    for (int row = 0; row < static_cast<int>(repeats.y); ++row) {
        for (int column = 0; column < static_cast<int>(repeats.x); ++column) {
            const Vec2 origin{field.x * static_cast<float>(column), field.y * static_cast<float>(row)};
            const Vec2 minimum{std::max(visible.x, origin.x), std::max(visible.y, origin.y)};
            const Vec2 size =
                Vec2{std::min(visible.right(), origin.x + field.x), std::min(visible.bottom(), origin.y + field.y)} -
                minimum;
            const Vec2 corner = unwrapped.screen.corner() + (minimum - visible.corner()) * unwrapped.zoom;
            panes.push_back({.screen = {corner.x, corner.y, size.x * unwrapped.zoom, size.y * unwrapped.zoom},
                             .world = {minimum.x - origin.x, minimum.y - origin.y, size.x, size.y},
                             .zoom = unwrapped.zoom,
                             .wraps = true,
                             .camera_centre = unwrapped.camera_centre,
                             .wrap_offset = unwrapped.wrap_offset + first_origin + origin});
        }
    }
}

/// The world's Camera, interpolated between the two ticks of `paint`.
Camera interpolate_camera(const Paint& paint) {
    Camera camera = paint.world.resource<Camera>();
    const auto& earlier = paint.before.resource<Camera>();
    camera.zoom = std::lerp(earlier.zoom, camera.zoom, paint.blend);
    // A jump of half a screen is a cut, not a pan.
    if (camera.centre && earlier.centre &&
        length(*camera.centre - *earlier.centre) * camera.zoom < std::min(paint.size.x, paint.size.y) / 2) {
        camera.centre = lerp(*earlier.centre, *camera.centre, paint.blend);
    }
    return camera;
}

void validate_viewport(const Viewport& viewport) {
    const auto require_positive = [](std::string_view name, float value) {
        if (!(value > 0) || std::isinf(value)) {
            throw Error{format_text("{} must be finite and above 0, but is {}", name, value)};
        }
    };
    const auto require_non_negative = [](std::string_view name, float value) {
        if (!(value >= 0) || std::isinf(value)) {
            throw Error{format_text("a CameraRig's {} must be finite and at least 0, but is {}", name, value)};
        }
    };
    const CameraRig& rig = viewport.rig;
    require_positive("a Camera's zoom", viewport.camera.zoom);
    require_positive("a CameraRig's min_zoom", rig.min_zoom);
    require_non_negative("smoothing_seconds", rig.smoothing_seconds);
    require_non_negative("dead_zone.x", rig.dead_zone.x);
    require_non_negative("dead_zone.y", rig.dead_zone.y);
    require_non_negative("look_ahead_ticks", rig.look_ahead_ticks);
    require_non_negative("framing_margin", rig.framing_margin);
    if (!std::isfinite(rig.rotation)) {
        throw Error{format_text("a CameraRig's rotation must be finite, but is {}", rig.rotation)};
    }
    if (rig.rotation != 0 && viewport.camera.wraps) {
        throw Error{format_text("a CameraRig's rotation must be 0 if its Camera wraps, but is {}", rig.rotation)};
    }
}

/// The highest zoom up to `zoom` at which a world unit is a whole number of window pixels, or the reverse.
float get_pixel_exact_zoom(float zoom, float window_scale) {
    constexpr float tolerance = 1e-3F;
    const float pixels_per_unit = zoom * window_scale;
    return (pixels_per_unit + tolerance >= 1 ? std::floor(pixels_per_unit + tolerance)
                                             : 1 / std::ceil(1 / pixels_per_unit - tolerance)) /
           window_scale;
}

/// The steps per world unit of the grid that the camera of `viewport` moves on, or 0 if it moves freely.
float get_snap_steps(const Viewport& viewport, float zoom, const PixelGrid& grid) {
    if (viewport.rig.pixel_exact) {
        return std::min(zoom * grid.scale, 1.F);
    }
    return grid.snaps_cameras && viewport.rig.rotation == 0 ? zoom * grid.scale : 0;
}

/// Appends the panes of `viewport`, displaced by `shake` logical pixels.
void add_panes(std::vector<Pane>& panes, const Viewport& viewport, const CameraPose& pose, float snap_steps, Vec2 shake,
               Vec2 field) {
    const float rotation = viewport.rig.rotation;
    Rect visible = Rect::around(pose.centre, get_visible_size(viewport, pose.zoom));
    Vec2 displacement = rotated(shake, rotation) / pose.zoom;
    if (snap_steps > 0) {
        if (rotation == 0) {
            // The centre is rounded exactly as the target is. Half of the size is rounded too, which aligns the corner.
            const Vec2 corner = snap_to_grid(pose.centre, snap_steps) - snap_to_grid(visible.size() / 2, snap_steps);
            visible = {corner.x, corner.y, visible.width, visible.height};
        } else {
            visible = Rect::around(snap_to_grid(pose.centre, snap_steps), visible.size());
        }
        displacement = snap_to_grid(displacement, snap_steps);
    }
    visible = clamp_to_bounds(visible, viewport.camera);
    visible.x -= displacement.x;
    visible.y -= displacement.y;
    const Pane pane{.screen = viewport.area,
                    .world = visible,
                    .zoom = pose.zoom,
                    .rotation = rotation,
                    .camera_centre = visible.centre() + pose.wrap_offset,
                    .wrap_offset = pose.wrap_offset};
    if (viewport.camera.wraps) {
        add_wrapped_panes(panes, pane, field);
    } else {
        panes.push_back(pane);
    }
}

}  // namespace

void CameraSystem::reset() {
    target_tracker_ = {};
    motions_.clear();
}

Viewport CameraSystem::get_default_viewport(const Paint& paint) {
    CameraRig rig = paint.world.resource<CameraRig>();
    const float rotation = std::remainder(rig.rotation - paint.before.resource<CameraRig>().rotation, 2 * pi);
    if (std::abs(rotation) < max_interpolated_rotation) {
        rig.rotation -= rotation * (1 - paint.blend);
    }
    const Camera camera = interpolate_camera(paint);
    const Camera tracking_camera = target_tracker_.update(paint, camera);
    // A camera that frames targets holds its own last position when they are destroyed.
    return {paint.screen(), rig.targets.empty() ? tracking_camera : camera, std::move(rig)};
}

CameraFrame CameraSystem::advance(const Paint& paint, std::span<const Viewport> viewports, const PixelGrid& grid) {
    const Vec2 shake = shake_.advance(paint.seconds);
    motions_.resize(viewports.size());
    CameraFrame frame;
    for (std::size_t index = 0; index < viewports.size(); ++index) {
        const Viewport& viewport = viewports[index];
        validate_viewport(viewport);
        CameraPose pose = motions_[index].advance(paint, viewport);
        if (viewport.rig.pixel_exact) {
            pose.zoom = get_pixel_exact_zoom(pose.zoom, grid.scale);
            frame.snapping.snaps_all = true;
        }
        const float snap_steps = get_snap_steps(viewport, pose.zoom, grid);
        if (snap_steps > 0 && pose.target) {
            frame.snapping.targets.push_back({pose.target, snap_steps});
        }
        add_panes(frame.panes, viewport, pose, snap_steps, shake, paint.size);
        add_panes(frame.unshaken_panes, viewport, pose, snap_steps, {}, paint.size);
    }
    return frame;
}

Camera CameraTargetTracker::update(const Paint& paint, Camera camera) {
    const Name screen = paint.world.resource<Screen>().name;
    if (const Entity target = find_camera_target(paint, camera)) {
        target_ = target;
        last_position_ = paint.position(target);
        screen_ = screen;
    } else if (screen != screen_ || paint.world.alive(target_)) {
        target_ = {};
    } else if (target_ && !camera.centre) {
        camera.centre = last_position_;
    }
    return camera;
}

void CameraShakeState::add(const CameraShake& shake) {
    if (shake.strength >= get_amplitude()) {
        shake_ = shake;
        remaining_seconds_ = shake.seconds;
    }
}

Vec2 CameraShakeState::advance(float seconds) {
    remaining_seconds_ = std::max(remaining_seconds_ - seconds, 0.F);
    return Vec2{std::sin(remaining_seconds_ * 113), std::cos(remaining_seconds_ * 89)} * get_amplitude();
}

}  // namespace pinwheel
