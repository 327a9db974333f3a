#pragma once

#include <pinwheel/components/character.hpp>
#include "physics/mover_set.hpp"

namespace pinwheel::detail {

/// The slope, step and snapping tests for one Mover in one tick. It changes nothing in the world.
class CharacterMotion {
public:
    /// Throws `Error` if the mover has a Character with an invalid option.
    CharacterMotion(MoverSet& movers, const Mover& mover, float bounce);

    /// Returns the unit vector opposite to the mover's Acceleration, or zero.
    [[nodiscard]] Vec2 get_up() const { return up_; }
    [[nodiscard]] float get_push_force() const { return options_.push_force; }
    /// Returns the part of `vector` that is perpendicular to gravity.
    [[nodiscard]] Vec2 get_lateral(Vec2 vector) const { return vector - up_ * dot(vector, up_); }

    /// Returns whether the character rules apply to `hit`. With no Character, they do not between two upright shapes.
    [[nodiscard]] bool applies_to(const ShapeCastHit& hit) const {
        return is_enabled_ && (has_character_ || !hit.own.is_upright() || !hit.other.is_upright());
    }
    /// Returns whether they can apply to anything in the world.
    [[nodiscard]] bool can_apply() const;
    [[nodiscard]] bool is_walkable(Vec2 normal) const { return dot(normal, up_) >= min_ground_cosine_; }
    /// Returns whether a round shape, after `travelled`, touches the corner of a walkable surface within step height.
    [[nodiscard]] bool is_step_corner(const ShapeCastHit& hit, Vec2 travelled) const;

    /// A position that a step or a snap reaches, and the ground there.
    struct Landing {
        Vec2 position{};
        Vec2 cast_start{};  ///< The position of the mover at the start of the cast that gave `hit`.
        ShapeCastHit hit;
        Vec2 remaining_translation{};
    };
    /// Tries to get over an obstacle by moving up from `start`, then along `translation`, and then down.
    [[nodiscard]] std::optional<Landing> climb_step(Vec2 start, Vec2 translation, const CastFilter& filter) const;
    /// Looks for walkable ground below `position`, after the mover has travelled there from `start` in this tick.
    [[nodiscard]] std::optional<Landing> snap_to_ground(Vec2 start, Vec2 position, bool has_touched_slope) const;

private:
    [[nodiscard]] std::optional<Landing> find_ground(Vec2 start, float distance, const CastFilter& filter) const;
    /// Returns how far the contact point is above the lowest point of the mover's shape, after `travelled`.
    [[nodiscard]] float compute_contact_height(const ShapeCastHit& hit, Vec2 travelled) const;

    MoverSet& movers_;
    const Mover& mover_;
    Character options_{.step_height = 0};
    Vec2 up_{};
    float min_ground_cosine_ = 1;
    bool has_character_ = false;
    bool is_enabled_ = false;
};

}  // namespace pinwheel::detail
