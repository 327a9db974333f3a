#pragma once

#include <optional>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/reflection/grid.hpp>
#include <vector>

namespace pinwheel {

/// A set of collision layers, one for each bit.
using Layers = std::uint32_t;
inline constexpr Layers all_layers = 0xFFFF'FFFF;

/// A hit box or circle around an entity's Position. It ignores the Heading, unless the entity has a RigidBody or
/// a RotatesCollider. collider_shapes.hpp has other shapes.
struct Collider {
    Vec2 size{};
    bool round = false;  ///< A circle whose diameter is `size.x`.
    Vec2 offset{};
    Layers layers = 1;         ///< The layers that it is on.
    Layers hits = all_layers;  ///< Two colliders meet only if each hits a layer that the other is on.

    /// A box of that width and height.
    static constexpr Collider box(Vec2 box_size) { return {.size = box_size}; }
    /// A circle.
    static constexpr Collider circle(float radius) { return {.size = {2 * radius, 2 * radius}, .round = true}; }

    /// The same collider on these layers.
    [[nodiscard]] constexpr Collider on(Layers own) const { return {size, round, offset, own, hits}; }
    /// The same collider, meeting only these layers.
    [[nodiscard]] constexpr Collider against(Layers others) const { return {size, round, offset, layers, others}; }
    /// The same collider, this far from the entity's centre.
    [[nodiscard]] constexpr Collider moved(Vec2 by) const { return {size, round, by, layers, hits}; }

    /// The rectangle that holds it when its entity is at `at`.
    [[nodiscard]] constexpr Rect bounds(Vec2 at) const {
        return Rect::around(at + offset, {size.x, round ? size.x : size.y});
    }
};
PINWHEEL_DESCRIBE_BUILTIN(Collider, size, round, offset, layers, hits)

/// Further colliders of an entity: another hit box for another layer, or the parts of a compound shape.
struct MoreColliders {
    MoreColliders() = default;
    MoreColliders(std::initializer_list<Collider> colliders) : list{colliders} {}

    std::vector<Collider> list;
};
PINWHEEL_DESCRIBE_BUILTIN(MoreColliders, list)

/// A fast mover: it collides with all that it passed in the tick. The library keeps the fields.
struct Swept {
    std::optional<Vec2> from{};   ///< Where its path begins.
    std::uint32_t teleports = 0;  ///< Its count of teleports there.
};
PINWHEEL_DESCRIBE_BUILTIN(Swept, from, teleports)

/// An entity that stops every Blockable one whose collider meets its own.
struct Solid {};
PINWHEEL_DESCRIBE_BUILTIN(Solid)

/// Makes a Solid stop only what lands on its top. It is given a Swept.
struct OneWay {};
PINWHEEL_DESCRIBE_BUILTIN(OneWay)

/// Some of the four sides of a box.
struct BoxSides {
    bool left = false;
    bool right = false;
    bool above = false;
    bool below = false;
};
PINWHEEL_DESCRIBE_BUILTIN(BoxSides, left, right, above, below)

/// A mover that cannot pass a Solid or a wall of the TileMap, at any speed. It is given a Swept.
/// The library sets every field but `bounce`. Character has the options for slopes and steps.
struct Blockable {
    float bounce = 0;  ///< 0 slides along the solid, and 1 bounces at full speed.

    BoxSides blocked{};  ///< Where it was stopped in the last tick. `blocked.below` means that it is on the ground.
    std::optional<Cell> tile_x{};  ///< The tile that stopped it sideways.
    std::optional<Cell> tile_y{};  ///< The tile that stopped it up or down.
    Entity ground{};               ///< The Solid that its Acceleration pressed it onto, and that carries it.
    Vec2 ground_at{};              ///< The position of `ground` at the end of the last tick.
};
PINWHEEL_DESCRIBE_BUILTIN(Blockable, bounce, blocked, tile_x, tile_y, ground, ground_at)

/// Asks for ContactBegan and ContactEnded. The library keeps the list.
struct Touching {
    std::vector<Entity> others;  ///< What it collided with in the last tick, in slot order.
};
PINWHEEL_DESCRIBE_BUILTIN(Touching, others)

}  // namespace pinwheel
