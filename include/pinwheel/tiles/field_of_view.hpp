#pragma once

#include <pinwheel/tiles/tile_map.hpp>

namespace pinwheel {

/// The tiles that are visible from one tile, within a circle. An opaque tile is visible and hides those behind it.
/// Visibility between transparent tiles is symmetric, so the view from a hero also gives the monsters that see the
/// hero.
class FieldOfView {
public:
    /// `radius` is in tiles. The view is empty if `eye` is outside `map`. Throws `Error` if `radius` is negative.
    FieldOfView(const TileMap& map, Cell eye, int radius);

    /// Whether `cell` is visible. It is false outside the map.
    [[nodiscard]] bool sees(Cell cell) const;
    /// The visible tiles, in row-major order.
    [[nodiscard]] std::vector<Cell> cells() const;

private:
    [[nodiscard]] std::size_t get_index(Cell cell) const;

    Cell origin_;
    int width_ = 0;
    int height_ = 0;
    std::vector<std::uint8_t> visible_;
};

/// The visibility of a tile: never seen, seen earlier, or in view.
enum class Sight : std::uint8_t { hidden, remembered, visible };

/// Fog of war: the Sight of every tile. Use it as a resource, or as a component for each player or party.
/// Assign `{}` to hide every tile again.
struct TileFog {
    Grid<Sight> sights{};
    std::vector<Cell> eyes;  ///< The viewpoints of the last `look`.
    int radius = 0;          ///< The radius of the last `look`, in tiles.

    /// Returns `Sight::hidden` outside the map.
    [[nodiscard]] Sight sight(Cell cell) const { return sights.contains(cell) ? sights.get(cell) : Sight::hidden; }
    /// Marks the tiles in view within `max_distance` tiles of any cell of `from` as visible, and other visible tiles as
    /// remembered. Resets the fog if `map` has another size. Throws `Error` if a view has a negative `max_distance`.
    void look(const TileMap& map, const std::vector<Cell>& from, int max_distance);
};
PINWHEEL_DESCRIBE_BUILTIN(TileFog, sights, eyes, radius)

}  // namespace pinwheel
