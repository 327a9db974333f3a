#pragma once

#include "physics/collision_world.hpp"
#include "physics/shape_cast.hpp"
#include "physics/sweep_segments.hpp"

namespace pinwheel::detail {

/// A Blockable entity during one tick.
struct Mover {
    SweepSegment path;  ///< The movement that it would make if nothing were in the way.
    Vec2 position{};    ///< It stays at the start of `path` until it is pushed or has been solved. It is not wrapped.
    Vec2 pushed_by{};   ///< How far it has been pushed since it last followed its ground.
    Field period{};
    Entity ground{};       ///< The solid that it stood on in the last tick.
    Entity root_ground{};  ///< The solid or Mover at the bottom of its stack, or null.
    bool is_solid = false;
    bool is_solved = false;
    bool is_displaced = false;     ///< `position` must be written to the world.
    bool is_pushing = false;       ///< It is on the call stack of a chain of pushes.
    std::uint32_t chain_id = 0;    ///< The last chain of pushes that reached it.
    std::uint32_t push_count = 0;  ///< How often that chain has pushed it.
};

/// What a cast of a Mover ignores.
struct CastFilter {
    Entity ignored_solid{};
    bool ignores_overlaps = false;  ///< Skips the overlaps that it is leaving, and the solids that it is deep inside.
    bool ignores_tiles = false;
};

/// The Movers of one tick, and the casts and pushes that they share.
class MoverSet {
public:
    /// Collects the Blockables of `world`, and puts the solid ones at the start of their paths.
    void begin_tick(World& world);

    /// Returns the movers in slot order, except that each follows the mover that it stands on.
    [[nodiscard]] std::span<Mover* const> get_solve_order() const { return solve_order_; }
    [[nodiscard]] Mover* find_mover(Entity entity);
    [[nodiscard]] World& get_world() const { return *world_; }
    [[nodiscard]] CollisionWorld& get_collision_world() const { return *collision_world_; }
    [[nodiscard]] const TileColliders& get_tiles() const { return *tiles_; }
    [[nodiscard]] bool has_pushed_solved_mover() const { return has_pushed_solved_mover_; }

    /// Returns where `solid` is at this stage of the tick.
    [[nodiscard]] Vec2 get_solid_position(Entity solid);
    /// Returns how far `mover` must move to keep up with `ground`, which was at `ground_position` when it last did.
    Vec2 take_ground_displacement(Mover& mover, Entity ground, Vec2 ground_position);

    /// Returns the first solid or tile that `mover` hits when it moves by `translation` from `start`.
    std::optional<ShapeCastHit> cast(const Mover& mover, Vec2 start, Vec2 translation, const CastFilter& filter);
    /// Returns as much of a forced `translation` from `start` as solids and tiles allow. A solid mover pushes other
    /// movers out of its way. The caller must apply the result.
    Vec2 resolve_push(Mover& mover, Vec2 start, Vec2 translation, const CastFilter& filter);
    /// Pushes `mover` by as much of `translation` as is possible, ignoring `pusher`.
    void push_mover(Mover& mover, Vec2 translation, Entity pusher);
    /// Pushes the mover in `hit`, if there is one, clear of what remains of `translation`. Returns whether it moved.
    bool push_obstacle(Mover& pusher, const ShapeCastHit& hit, Vec2 translation);
    void set_position(Mover& mover, Vec2 position);

private:
    void order_movers();

    World* world_ = nullptr;
    CollisionWorld* collision_world_ = nullptr;
    const TileColliders* tiles_ = nullptr;
    std::vector<Mover> movers_;  // In slot order.
    std::vector<Mover*> solve_order_;
    std::uint32_t chain_id_ = 0;
    int chain_depth_ = 0;
    Entity chain_source_{};  // The solid that started the chain. It is already at its end position, so all links ignore
                             // it.
    bool has_pushed_solved_mover_ = false;
};

/// Returns `vector` with its component against `normal` removed, or reflected and scaled by `restitution`.
inline Vec2 deflect(Vec2 vector, Vec2 normal, float restitution) {
    return vector - normal * (std::min(dot(vector, normal), 0.0F) * (1 + restitution));
}

/// Returns the translation from the start of a cast that puts the shape on the surface that it hit.
Vec2 get_translation_to_surface(const ShapeCastHit& hit, Vec2 translation);

}  // namespace pinwheel::detail
