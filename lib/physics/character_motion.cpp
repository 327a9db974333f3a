#include "physics/character_motion.hpp"
#include <cmath>
#include <pinwheel/components/motion.hpp>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel::detail {
namespace {

constexpr float steepest_max_slope = 1.5F;
/// Lets a slope of exactly `max_slope` be walkable, whichever way its normal was rounded.
constexpr float slope_cosine_tolerance = 1e-4F;

void validate_option(Entity entity, const char* name, float value) {
    if (!std::isfinite(value) || value < 0) {
        throw Error{format_text("entity {}: Character::{} is {}; it must be finite and not negative", to_string(entity),
                                name, value)};
    }
}

void validate_character(Entity entity, const Character& character) {
    if (!(character.max_slope >= 0 && character.max_slope <= steepest_max_slope)) {
        throw Error{format_text("entity {}: Character::max_slope is {}; it must be from 0 to {} radians",
                                to_string(entity), character.max_slope, steepest_max_slope)};
    }
    validate_option(entity, "step_height", character.step_height);
    validate_option(entity, "snap_distance", character.snap_distance);
    validate_option(entity, "push_force", character.push_force);
}

}  // namespace

CharacterMotion::CharacterMotion(MoverSet& movers, const Mover& mover, float bounce) : movers_{movers}, mover_{mover} {
    const World& world = movers.get_world();
    if (const auto* character = world.find<Character>(mover.path.entity)) {
        validate_character(mover.path.entity, *character);
        options_ = *character;
        has_character_ = true;
    }
    if (const auto* gravity = world.find<Acceleration>(mover.path.entity)) {
        up_ = -normalized(*gravity);
    }
    is_enabled_ = bounce == 0 && up_ != Vec2{};
    if (can_apply()) {
        min_ground_cosine_ = pinwheel::cos(options_.max_slope) - slope_cosine_tolerance;
    }
}

bool CharacterMotion::can_apply() const {
    return is_enabled_ && (has_character_ || movers_.get_tiles().has_custom_shapes() ||
                           movers_.get_collision_world().get_proxies().has_any_rotating_shape());
}

float CharacterMotion::compute_contact_height(const ShapeCastHit& hit, Vec2 travelled) const {
    const PlacedShape own = hit.own.translate(travelled);
    const Vec2 point = compute_contact_point(own, hit.other, hit.contact.normal);
    const ConvexShape shape = own.to_convex_shape(point);
    float height = -dot(shape.vertices[0], up_);
    for (int index = 1; index < shape.vertex_count; ++index) {
        height = std::max(height, -dot(shape.vertices[index], up_));
    }
    return height + shape.radius;
}

bool CharacterMotion::is_step_corner(const ShapeCastHit& hit, Vec2 travelled) const {
    constexpr float min_corner_cosine = 0.02F;
    const Vec2 normal = hit.contact.normal;
    const float margin = 8 * compute_skin_width(hit.own.box.centre);
    if (options_.step_height == 0 || hit.own.get_radius() == 0 || dot(normal, up_) < min_corner_cosine ||
        compute_contact_height(hit, travelled) > options_.step_height + margin) {
        return false;
    }
    // The contact normal is that of the round shape, so a short ray finds the normal of the surface behind the corner.
    const Vec2 corner = compute_contact_point(hit.own.translate(travelled), hit.other, normal);
    const PlacedShape origin{{corner - normalized(get_lateral(normal)) * margin + up_ * (16 * margin)}};
    const std::optional<Contact> top =
        find_overlap(origin, hit.other) ? std::nullopt : sweep_shape(origin, up_ * (-32 * margin), hit.other);
    return top && is_walkable(top->normal);
}

std::optional<CharacterMotion::Landing> CharacterMotion::find_ground(Vec2 start, float distance,
                                                                     const CastFilter& filter) const {
    const Vec2 translation = up_ * -distance;
    const std::optional<ShapeCastHit> hit = movers_.cast(mover_, start, translation, filter);
    if (!hit || hit->contact.depth > 0 ||
        !(is_walkable(hit->contact.normal) || is_step_corner(*hit, translation * hit->contact.time))) {
        return {};
    }
    // It moves only along gravity, or it would creep down a slope.
    const Vec2 normal = hit->contact.normal;
    const float drop = -dot(get_translation_to_surface(*hit, translation), normal) / dot(up_, normal);
    return Landing{start - up_ * drop, start, *hit};
}

std::optional<CharacterMotion::Landing> CharacterMotion::climb_step(Vec2 start, Vec2 translation,
                                                                    const CastFilter& filter) const {
    if (options_.step_height == 0) {
        return {};
    }
    const auto advance = [&](Vec2 from, Vec2 step) {
        const std::optional<ShapeCastHit> hit = movers_.cast(mover_, from, step, filter);
        return !hit ? step : hit->contact.depth > 0 ? Vec2{} : get_translation_to_surface(*hit, step);
    };
    const float skin_width = compute_skin_width(start);
    const Vec2 rise = advance(start, up_ * options_.step_height);
    const Vec2 lateral = get_lateral(translation);
    const Vec2 forward = advance(start + rise, lateral);
    std::optional<Landing> landing = length(forward) > 2 * skin_width
                                         ? find_ground(start + rise + forward, dot(rise, up_) + 2 * skin_width, filter)
                                         : std::nullopt;
    if (!landing) {
        return {};
    }
    const float height = dot(landing->position - start, up_);
    const float step_top = height + compute_contact_height(landing->hit, landing->position - landing->cast_start);
    if (height <= skin_width || step_top > options_.step_height + 8 * skin_width) {
        return {};
    }
    landing->remaining_translation = get_lateral(lateral - forward);
    return landing;
}

std::optional<CharacterMotion::Landing> CharacterMotion::snap_to_ground(Vec2 start, Vec2 position,
                                                                        bool has_touched_slope) const {
    if (options_.snap_distance == 0) {
        return {};
    }
    // The ground may fall away at the steepest walkable slope, from the highest point that the mover has reached.
    const float max_gradient = std::sqrt(1 - min_ground_cosine_ * min_ground_cosine_) / min_ground_cosine_;
    const float rise = std::max(dot(position - start, up_), 0.0F);
    const float slope_drop = length(get_lateral(position - start)) * max_gradient;
    const float skin_width = compute_skin_width(position);
    const std::optional<Landing> landing =
        find_ground(position, std::max(options_.snap_distance, slope_drop) + rise + 2 * skin_width, {});
    if (!landing || has_touched_slope || applies_to(landing->hit)) {
        return landing;
    }
    const std::optional<Landing> previous = find_ground(start, 4 * skin_width, {});
    return previous && applies_to(previous->hit) ? landing : std::nullopt;
}

}  // namespace pinwheel::detail
