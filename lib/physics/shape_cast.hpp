#pragma once

#include "physics/tile_colliders.hpp"

namespace pinwheel::detail {

/// A contact of a cast shape with an entity or a tile.
struct ShapeCastHit {
    Contact contact;  ///< Its depth is positive if the shapes overlapped at the start.
    PlacedShape own;  ///< At the start of the cast.
    PlacedShape other;
    Entity entity{};  ///< Null for a tile.
    std::uint32_t shape_index = 0;
    Cell tile{};
};

/// Replaces `first` with `hit` if that is earlier, or as early and deeper. Ties never depend on the order of the index.
void keep_first_hit(std::optional<ShapeCastHit>& first, const ShapeCastHit& hit);

/// Returns how much smaller than its real size a mover at `position` is cast, before it is placed on the surface that
/// it hit. Rounding can then neither leave it inside a solid nor catch it on the seam between two level ones.
float compute_skin_width(Vec2 position);

/// The deepest overlap, in skin widths, that counts as touching.
inline constexpr float max_touching_depth = 8;

/// Returns `box` expanded on every side by `margin`, to a half size of at least `min_extent`.
RoundedBox resize_box(RoundedBox box, float margin, float min_extent);

/// A shape that moves along a straight line. Its core is the shape inset by the skin width.
class ShapeCast {
public:
    ShapeCast(const PlacedShape& shape, Vec2 translation, float skin_width)
        : shape_{shape},
          core_{resize_box(shape.box, -skin_width, 0)},
          translation_{translation},
          skin_width_{skin_width} {}

    /// Returns whether the core overlaps `other` at the start.
    [[nodiscard]] bool starts_inside(const PlacedShape& other) const;
    /// Returns the first contact of the core, which starts outside `other`.
    [[nodiscard]] std::optional<Contact> sweep_core(const PlacedShape& other) const;
    /// Returns the contact with a solid, which is the overlap if it starts inside.
    [[nodiscard]] std::optional<Contact> cast_against_solid(const PlacedShape& solid) const;
    /// Returns the contact with the top of a one-way solid that has moved up by `rise` in this tick.
    [[nodiscard]] std::optional<Contact> cast_against_one_way(const PlacedShape& solid, float rise) const;
    /// Returns whether `contact` is an overlap at the start that the translation does not deepen.
    [[nodiscard]] bool is_leaving(const Contact& contact) const {
        return contact.depth > 0 && dot(translation_, contact.normal) >= 0;
    }
    /// Updates `first` with the hits on tiles. With `ignores_overlaps`, it skips those that it is leaving.
    void cast_against_tiles(const TileColliders& tiles, std::optional<ShapeCastHit>& first,
                            bool ignores_overlaps = false) const;

private:
    [[nodiscard]] std::optional<Contact> cast_against_tile(const TileColliders& tiles, Cell cell,
                                                           const PlacedShape& tile) const;
    void cast_against_cells(const TileColliders& tiles, const Aabb& area, std::optional<ShapeCastHit>& first,
                            bool ignores_overlaps) const;

    PlacedShape shape_;
    RoundedBox core_;  // Used only if both shapes are upright.
    Vec2 translation_;
    float skin_width_;
};

}  // namespace pinwheel::detail
