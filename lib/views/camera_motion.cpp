#include "views/camera_motion.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/components/screen.hpp>
#include "graphics/interpolation.hpp"

namespace pinwheel {
namespace {

/// The time constant of the look-ahead, which would otherwise jump whenever the target starts, stops or turns.
constexpr float look_ahead_seconds = 0.3F;
/// A remaining distance below this many logical pixels is dropped, so that the camera comes to rest.
constexpr float rest_distance = 0.01F;

/// The start of an interval after clamping it to `minimum` and `available`, or centring it if it is longer.
float clamp_interval(float start, float length, float minimum, float available) {
    return available <= length ? minimum + (available - length) / 2
                               : std::clamp(start, minimum, minimum + (available - length));
}

/// The multiple of `period` that is nearest to `offset`, on each axis.
Vec2 round_to_period(Vec2 offset, Vec2 period) {
    return {period.x * std::round(offset.x / period.x), period.y * std::round(offset.y / period.y)};
}

/// The distance that `entity` moved in the last tick, ignoring a teleport or a wrap.
Vec2 get_tick_displacement(const Paint& paint, Entity entity) {
    const InterpolationSource source = find_interpolation_source(paint.world, entity);
    const Vec2 latest = paint.world.get<Position>(entity);
    const Vec2 displacement = latest - Interpolator{paint.before, 0, paint.size}.interpolate_position(source, latest);
    const Vec2 wrap = source.wraps != nullptr ? round_to_period(displacement, paint.size) : Vec2{};
    return displacement - wrap;
}

/// Exponential smoothing towards a goal that moved linearly from `old_goal` to `goal` in `seconds`. This is the exact
/// solution, so the lag behind a moving goal does not depend on the frame rate.
Vec2 smooth_towards(Vec2 value, Vec2 old_goal, Vec2 goal, float seconds, float time_constant, float tolerance) {
    if (time_constant <= 0) {
        return goal;
    }
    const float ratio = seconds / time_constant;
    const float lag_factor = ratio > 0 ? -std::expm1(-ratio) / ratio : 1;
    const Vec2 error = (value - old_goal) * std::exp(-ratio) - (goal - old_goal) * lag_factor;
    // Far from the origin, a small step can be lost to rounding, which would leave the error for ever.
    const bool has_stalled = ratio > 0 && old_goal == goal && goal + error == value && length(error) < 100 * tolerance;
    return length(error) > tolerance && !has_stalled ? goal + error : goal;
}

/// Moves `centre` as little as possible to bring `target` within `half_size` of it, on the camera's axes.
Vec2 drag_dead_zone(Vec2 centre, Vec2 target, Vec2 half_size, float rotation) {
    const Vec2 offset = rotated(target - centre, -rotation);
    const Vec2 inside{std::clamp(offset.x, -half_size.x, half_size.x), std::clamp(offset.y, -half_size.y, half_size.y)};
    if (inside == Vec2{}) {
        return target;
    }
    return centre + rotated(offset - inside, rotation);
}

}  // namespace

Entity find_camera_target(const Paint& paint, const Camera& camera) {
    Entity target = camera.follow;
    if (!paint.world.has<Position>(target)) {
        target = {};
        paint.world.each([&](Entity entity, const CameraTarget& marker, const Position&) {
            if (!target && marker.player == paint.player) {
                target = entity;
            }
        });
    }
    return target;
}

Vec2 get_visible_size(const Viewport& viewport, float zoom) {
    const Vec2 size = viewport.area.size() / zoom;
    const float cosine = std::abs(std::cos(viewport.rig.rotation));
    const float sine = std::abs(std::sin(viewport.rig.rotation));
    return {size.x * cosine + size.y * sine, size.x * sine + size.y * cosine};
}

Rect clamp_to_bounds(Rect visible, const Camera& camera) {
    if (camera.bounds && !camera.wraps) {
        visible.x = clamp_interval(visible.x, visible.width, camera.bounds->x, camera.bounds->width);
        visible.y = clamp_interval(visible.y, visible.height, camera.bounds->y, camera.bounds->height);
    }
    return visible;
}

std::optional<CameraMotion::Goal> CameraMotion::frame_targets(const Paint& paint, const Viewport& viewport) {
    const CameraRig& rig = viewport.rig;
    Vec2 origin;  // The first target's position. The bounding box is relative to it, on the camera's axes.
    Vec2 low;
    Vec2 high;
    Vec2 velocity_sum;
    float target_count = 0;
    for (const Entity target : rig.targets) {
        if (!paint.world.has<Position>(target)) {
            continue;
        }
        const Vec2 position = paint.position(target);
        origin = target_count == 0 ? position : origin;
        const Vec2 wrap = viewport.camera.wraps ? round_to_period(position - origin, paint.size) : Vec2{};
        const Vec2 offset = rotated(position - origin - wrap, -rig.rotation);
        low = {std::min(low.x, offset.x), std::min(low.y, offset.y)};
        high = {std::max(high.x, offset.x), std::max(high.y, offset.y)};
        velocity_sum += get_tick_displacement(paint, target);
        ++target_count;
    }
    if (target_count == 0) {
        return std::nullopt;
    }
    const Vec2 available = viewport.area.size() - Vec2{2, 2} * rig.framing_margin - rig.dead_zone;
    const auto fit = [](float screen_length, float world_length) {
        return world_length > 0 ? screen_length / world_length : std::numeric_limits<float>::infinity();
    };
    const float zoom =
        std::max(std::min(fit(available.x, high.x - low.x), fit(available.y, high.y - low.y)), rig.min_zoom);
    return Goal{.centre = origin + rotated((low + high) / 2, rig.rotation),
                .velocity = velocity_sum / target_count,
                .zoom_factor = std::min(zoom / viewport.camera.zoom, 1.F),
                .is_framing = true};
}

CameraMotion::Goal CameraMotion::get_goal(const Paint& paint, const Viewport& viewport) const {
    if (const std::optional<Goal> goal = frame_targets(paint, viewport)) {
        return *goal;
    }
    if (const Entity target = find_camera_target(paint, viewport.camera)) {
        return {.centre = paint.position(target), .velocity = get_tick_displacement(paint, target), .target = target};
    }
    if (has_started_ && !viewport.rig.targets.empty() && !viewport.camera.centre) {
        return {.centre = goal_.centre, .zoom_factor = goal_.zoom_factor, .is_framing = true};
    }
    return {.centre = viewport.camera.centre.value_or(paint.screen().centre())};
}

/// If the goal has wrapped to the other side of the field, moves the whole state with it.
void CameraMotion::follow_across_edges(Vec2 goal_centre, Vec2 field_size) {
    const Vec2 jump = round_to_period(goal_centre - goal_.centre, field_size);
    dead_zone_centre_ += jump;
    destination_ += jump;
    centre_ += jump;
    wrap_offset_ -= jump;
}

CameraPose CameraMotion::advance(const Paint& paint, const Viewport& viewport) {
    const CameraRig& rig = viewport.rig;
    const Name screen = paint.world.resource<Screen>().name;
    has_started_ = has_started_ && screen == screen_ && std::isfinite(centre_.x + centre_.y);
    const Goal goal = get_goal(paint, viewport);
    const auto* teleports = paint.world.find<Teleports>(goal.target);
    const std::uint32_t teleport_count = teleports != nullptr ? teleports->count : 0;
    const bool is_cut = !has_started_ || (goal.target == goal_.target && teleport_count != teleport_count_);
    if (is_cut) {
        *this = {};
        dead_zone_centre_ = goal.centre;
    } else if (viewport.camera.wraps) {
        follow_across_edges(goal.centre, paint.size);
    }
    const float time_constant = is_cut ? 0 : rig.smoothing_seconds;

    zoom_factor_ = smooth_towards({zoom_factor_, 0}, {goal_.zoom_factor, 0}, {goal.zoom_factor, 0}, paint.seconds,
                                  time_constant, goal.zoom_factor * 1e-4F)
                       .x;
    const float zoom = viewport.camera.zoom * zoom_factor_;
    const float tolerance = rest_distance / zoom;

    const bool has_target = goal.target || goal.is_framing;
    dead_zone_centre_ =
        drag_dead_zone(dead_zone_centre_, goal.centre, has_target ? rig.dead_zone / (2 * zoom) : Vec2{}, rig.rotation);
    const Vec2 lead = goal.velocity * rig.look_ahead_ticks;
    look_ahead_ = smooth_towards(look_ahead_, lead, lead, paint.seconds, look_ahead_seconds, tolerance);

    // Clamping before smoothing makes the camera slow down at a bound, and leave it with no delay.
    Vec2 destination = dead_zone_centre_ + look_ahead_;
    if (rig.smoothing_seconds > 0) {
        destination =
            clamp_to_bounds(Rect::around(destination, get_visible_size(viewport, zoom)), viewport.camera).centre();
    }
    centre_ = smooth_towards(centre_, destination_, destination, paint.seconds, time_constant, tolerance);

    has_started_ = true;
    screen_ = screen;
    teleport_count_ = teleport_count;
    goal_ = goal;
    destination_ = destination;
    return {centre_, zoom, wrap_offset_, goal.target};
}

}  // namespace pinwheel
