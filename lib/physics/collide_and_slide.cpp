#include "physics/collide_and_slide.hpp"
#include <cmath>
#include <pinwheel/components/rigid_body.hpp>
#include "physics/character_motion.hpp"
#include "physics/restitution.hpp"

namespace pinwheel::detail {
namespace {

/// After this many hits in a tick, a mover is wedged, and stays where it is.
constexpr int max_hit_count = 8;

/// Returns the side of a mover that a surface with `normal` blocks.
bool BoxSides::* get_blocked_side(Vec2 normal) {
    if (std::abs(normal.x) > std::abs(normal.y)) {
        return normal.x > 0 ? &BoxSides::left : &BoxSides::right;
    }
    return normal.y > 0 ? &BoxSides::above : &BoxSides::below;
}

/// The movement of one Mover in one tick.
class SlideSolver {
public:
    SlideSolver(MoverSet& movers, Mover& mover, const SlideResults& results)
        : movers_{movers},
          world_{movers.get_world()},
          mover_{mover},
          results_{results},
          state_{world_.get<Blockable>(mover.path.entity)},
          previous_state_{std::exchange(state_, {.bounce = state_.bounce})},
          velocity_{world_.find<Velocity>(mover.path.entity)},
          character_{movers, mover, state_.bounce},
          up_{character_.get_up()},
          remaining_{mover.path.entity, mover.position, mover.path.translation} {}

    void solve() {
        // The ground has already made this tick's movement, so a rider first follows it, taking no time.
        const Vec2 ride = movers_.take_ground_displacement(mover_, previous_state_.ground, previous_state_.ground_at);
        if (ride != Vec2{}) {
            remaining_.translation = ride;
            remaining_.end_time = 0;
            is_riding_ = true;
            slide({.ignored_solid = previous_state_.ground});
            is_riding_ = false;
            remaining_ = {remaining_.entity, get_end_position(), mover_.path.translation};
            mover_.is_displaced = true;
        }
        const Vec2 start = remaining_.start;
        slide({});
        snap_to_ground(start);
        results_.segments.push_back(remaining_);
        movers_.set_position(mover_, get_end_position());
        mover_.is_solved = true;
        if (auto* character = world_.find<Character>(remaining_.entity)) {
            character->ground_normal = ground_normal_;
        }
    }

private:
    [[nodiscard]] Vec2 get_end_position() const { return remaining_.start + remaining_.translation; }
    [[nodiscard]] bool is_grounded() const {
        return ground_normal_ != Vec2{} || previous_state_.blocked.*get_blocked_side(up_);
    }

    /// Goes from hit to hit until the rest of the path is clear.
    void slide(const CastFilter& filter) {
        for (int hit_count = 0; hit_count < max_hit_count; ++hit_count) {
            const std::optional<ShapeCastHit> hit = cast_remaining(filter);
            if (!hit) {
                return;
            }
            mover_.is_displaced = true;
            const float fraction = hit->contact.time;
            const float time = remaining_.begin_time + (remaining_.end_time - remaining_.begin_time) * fraction;
            if (fraction > 0 && !is_riding_) {
                results_.segments.push_back({remaining_.entity, remaining_.start, remaining_.translation * fraction,
                                             remaining_.begin_time, time});
            }
            remaining_.begin_time = time;
            respond(*hit, filter);
        }
        remaining_.translation = {};
        // Otherwise gravity would build up a velocity for as long as it was wedged.
        if (velocity_ != nullptr && state_.bounce == 0) {
            *velocity_ = {};
        }
    }

    /// Returns the next hit. A rider first pushes away the movers that it lifts, or that ride the same solid.
    std::optional<ShapeCastHit> cast_remaining(const CastFilter& filter) {
        constexpr int max_push_count = 64;
        for (int push_count = 0;; ++push_count) {
            const std::optional<ShapeCastHit> hit =
                movers_.cast(mover_, remaining_.start, remaining_.translation, filter);
            const Mover* other =
                hit && is_riding_ && hit->contact.depth == 0 ? movers_.find_mover(hit->entity) : nullptr;
            if (other == nullptr || push_count == max_push_count ||
                (other->root_ground != mover_.root_ground && dot(hit->contact.normal, up_) >= -axis_normal_threshold) ||
                !movers_.push_obstacle(mover_, *hit, remaining_.translation)) {
                return hit;
            }
        }
    }

    /// Moves to the surface that was hit, and turns the remaining translation and the velocity along it.
    void respond(const ShapeCastHit& hit, const CastFilter& filter) {
        const Vec2 normal = hit.contact.normal;
        const Vec2 travelled = remaining_.translation * hit.contact.time;
        const PlacedShape own = hit.own.translate(travelled);
        const bool starts_inside = hit.contact.depth > 0;
        const bool is_walking = character_.applies_to(hit);
        const bool moves_against_surface = dot(character_.get_lateral(remaining_.translation), normal) < 0;
        const bool is_ground = is_walking && (character_.is_walkable(normal) ||
                                              (!moves_against_surface && character_.is_step_corner(hit, travelled)));

        const std::optional<Contact> overlap = starts_inside ? hit.contact : find_overlap(own, hit.other);
        Vec2 correction = overlap ? overlap->normal * overlap->depth : Vec2{};
        if (is_ground) {
            correction =
                up_ * (dot(correction, normal) / dot(up_, normal));  // Along gravity, or it would creep down a slope.
        }
        if (starts_inside && hit.entity) {
            correction = limit_depenetration(hit, correction);
        }
        const Vec2 intended_velocity = velocity_ != nullptr ? Vec2{*velocity_} : remaining_.translation;
        remaining_.start += travelled + correction;
        // The skin width that the correction gives back is still to be travelled.
        remaining_.translation = remaining_.translation - travelled - (starts_inside ? Vec2{} : correction);

        if (is_ground) {
            land(hit, own.translate(correction));
            remaining_.translation += up_ * (-std::min(dot(remaining_.translation, normal), 0.0F) / dot(up_, normal));
            return;
        }
        if (is_walking && moves_against_surface && !starts_inside && is_grounded() && !is_jumping() &&
            climb_step(filter)) {
            return;
        }
        record_hit(hit, own.translate(correction), is_walking);
        if (world_.has<RigidBody>(hit.entity) && dot(normal, up_) <= axis_normal_threshold &&
            dot(intended_velocity, normal) < 0) {
            results_.body_pushes.push_back({hit.entity, results_.contacts.back().point, -normal,
                                            -dot(intended_velocity, normal), character_.get_push_force()});
        }
        const float restitution = get_restitution(normal);
        const auto turn = [&](Vec2 vector) {
            // A slope that is too steep first acts as a wall, so that walking into it does not push the mover up it.
            const bool is_steep_slope = is_walking && dot(normal, up_) > 0;
            return deflect(is_steep_slope ? deflect(vector, normalized(character_.get_lateral(normal)), 0) : vector,
                           normal, restitution);
        };
        remaining_.translation = turn(remaining_.translation);
        if (velocity_ != nullptr) {
            *velocity_ = turn(*velocity_);
        }
    }

    [[nodiscard]] bool is_jumping() const {
        return dot(velocity_ != nullptr ? *velocity_ : mover_.path.translation, up_) > 0;
    }

    [[nodiscard]] float get_restitution(Vec2 normal) const {
        const auto* gravity = state_.bounce > 0 ? world_.find<const Acceleration>(remaining_.entity) : nullptr;
        return gravity != nullptr && velocity_ != nullptr
                   ? compute_restitution(state_.bounce, -dot(*velocity_, normal), -dot(*gravity, normal))
                   : state_.bounce;
    }

    /// Returns as much of the way out of a solid as tiles and other solids allow.
    Vec2 limit_depenetration(const ShapeCastHit& hit, Vec2 correction) {
        const TileColliders& tiles = movers_.get_tiles();
        const auto* collider = world_.find<const Collider>(remaining_.entity);
        const bool slides_on_grid =
            tiles.has_map() && collider != nullptr && !tiles.has_custom_shapes() &&
            !movers_.get_collision_world().get_proxies().has_rotating_shape(remaining_.entity.slot);
        if (slides_on_grid) {
            // It may already be slightly inside a wall, and a box that starts in a wall can slide through it.
            const float margin = 2 * compute_skin_width(remaining_.start);
            const RoundedBox inner = resize_box(RoundedBox::from_collider(*collider, remaining_.start), -margin, 0);
            const Slide result = tiles.get_map().slide(inner.centre, inner.get_extent() * 2, correction);
            const Vec2 travelled = result.centre - inner.centre;
            correction = {result.blocked_x ? travelled.x - std::copysign(margin, correction.x) : correction.x,
                          result.blocked_y ? travelled.y - std::copysign(margin, correction.y) : correction.y};
        }
        return movers_.resolve_push(mover_, remaining_.start, correction, {hit.entity, true, slides_on_grid});
    }

    bool climb_step(const CastFilter& filter) {
        const std::optional<CharacterMotion::Landing> landing =
            character_.climb_step(remaining_.start, remaining_.translation, filter);
        if (!landing) {
            return false;
        }
        if (!is_riding_) {
            results_.segments.push_back(
                {remaining_.entity, remaining_.start, landing->position - remaining_.start, remaining_.begin_time, 1});
        }
        remaining_.start = landing->position;
        remaining_.translation = landing->remaining_translation;
        land(*landing);
        return true;
    }

    void snap_to_ground(Vec2 start) {
        const Vec2 end = get_end_position();
        const bool is_standing = ground_normal_ != Vec2{} && character_.get_lateral(end - start) == Vec2{};
        if (!character_.can_apply() || !is_grounded() || is_jumping() || is_standing) {
            return;
        }
        if (const auto landing = character_.snap_to_ground(start, end, has_touched_slope_)) {
            remaining_.translation = landing->position - remaining_.start;
            mover_.is_displaced = true;
            land(*landing);
        }
    }

    void land(const CharacterMotion::Landing& landing) {
        const ShapeCastHit& hit = landing.hit;
        land(hit, hit.own.translate(landing.position - landing.cast_start));
    }

    /// Records that the mover stands on the surface in `hit`, with its shape at `own`, and stops its fall.
    void land(const ShapeCastHit& hit, const PlacedShape& own) {
        has_touched_slope_ = true;
        record_contact(hit, own, up_);
        state_.blocked.*get_blocked_side(up_) = true;
        set_ground(hit);
        if (velocity_ != nullptr) {
            *velocity_ = deflect(*velocity_, up_, 0);
        }
    }

    /// Records a hit on anything but ground that the character rules accepted.
    void record_hit(const ShapeCastHit& hit, const PlacedShape& own, bool is_walking) {
        Vec2 normal = hit.contact.normal;
        if (is_walking && dot(normal, up_) > 0) {
            normal = normalized(character_.get_lateral(normal));
        }
        state_.blocked.left |= normal.x > axis_normal_threshold;
        state_.blocked.right |= normal.x < -axis_normal_threshold;
        state_.blocked.above |= normal.y > axis_normal_threshold;
        state_.blocked.below |= normal.y < -axis_normal_threshold;
        record_contact(hit, own, normal);
        if (dot(normal, up_) > axis_normal_threshold) {
            set_ground(hit);
        }
    }

    void set_ground(const ShapeCastHit& hit) {
        ground_normal_ = hit.contact.normal;
        if (hit.entity) {
            state_.ground = hit.entity;
            state_.ground_at = movers_.get_solid_position(hit.entity);
        }
    }

    /// Adds the contact with a solid. For a tile, it emits TileBumped unless the mover was already resting against it.
    /// `side_normal` selects the side of the mover that was blocked.
    void record_contact(const ShapeCastHit& hit, const PlacedShape& own, Vec2 side_normal) {
        const Vec2 normal = hit.contact.normal;
        if (hit.entity) {
            results_.contacts.push_back({remaining_.entity, hit.entity, normal,
                                         compute_contact_point(own, hit.other, normal), hit.contact.depth,
                                         remaining_.begin_time});
            return;
        }
        const auto tile = std::abs(side_normal.x) > std::abs(side_normal.y) ? &Blockable::tile_x : &Blockable::tile_y;
        const bool is_new_tile = std::exchange(state_.*tile, hit.tile) != hit.tile && previous_state_.*tile != hit.tile;
        const auto opposite_side = get_blocked_side(-side_normal);
        const bool has_bounced_back =
            state_.bounce > 0 && (state_.blocked.*opposite_side || previous_state_.blocked.*opposite_side);
        if (is_new_tile || has_bounced_back) {
            world_.emit(TileBumped{remaining_.entity, hit.tile, normal});
        }
    }

    MoverSet& movers_;
    World& world_;
    Mover& mover_;
    const SlideResults& results_;
    Blockable& state_;
    Blockable previous_state_;
    Velocity* velocity_;
    CharacterMotion character_;
    Vec2 up_;
    SweepSegment remaining_;
    Vec2 ground_normal_{};
    bool is_riding_ = false;
    bool has_touched_slope_ = false;
};

}  // namespace

void collide_and_slide(MoverSet& movers, Mover& mover, const SlideResults& results) {
    SlideSolver{movers, mover, results}.solve();
}

}  // namespace pinwheel::detail
