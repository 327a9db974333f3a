#pragma once

#include <pinwheel/tiles/tile_map.hpp>

namespace pinwheel {

/// The steps that a path may take.
enum class Ways : std::uint8_t {
    four,   ///< Up, down, left and right, each of length 1.
    eight,  ///< Diagonals too, of length √2, where both tiles beside the step are passable.
};

/// Options of `find_path` and `DistanceField`.
struct PathOptions {
    Ways ways = Ways::four;
    std::optional<int> range{};  ///< The maximum path length in tiles, which bounds the search. Default: no limit.
};

/// A sequence of adjacent passable tiles.
struct Path {
    std::vector<Cell> cells;  ///< From the start to the goal, both included.
    double length = 0;        ///< In tiles.
};

/// Returns a shortest path from `from` to `to` (A*), or nothing if an end is impassable or no path is within range.
/// Ties break the same way on every machine. The cost is proportional to the tiles searched, not to the map size.
/// Throws `Error` if `options.range` is negative.
std::optional<Path> find_path(const TileMap& map, Cell from, Cell to, PathOptions options = {});

/// The shortest paths from every tile to the nearest goal (Dijkstra's algorithm), for any number of pursuers.
/// It does not reflect later changes to the map. With a range, its cost is independent of the map size.
class DistanceField {
public:
    /// Ignores impassable `goals`. Throws `Error` if `options.range` is negative.
    DistanceField(const TileMap& map, const std::vector<Cell>& goals, PathOptions options = {});

    /// Returns the length in tiles of the shortest path from `from` to a goal, or nothing if none is within range.
    [[nodiscard]] std::optional<double> distance(Cell from) const;
    /// Returns the next tile on that path, or nothing if there is no path. At a goal, returns that goal.
    [[nodiscard]] std::optional<Cell> next(Cell from) const;

private:
    struct Result;
    std::shared_ptr<const Result> result_;
};

}  // namespace pinwheel
