#pragma once

#include <optional>
#include <pinwheel/components/collider.hpp>
#include <pinwheel/core/color.hpp>
#include <pinwheel/reflection/grid.hpp>
#include <string>
#include <vector>

namespace pinwheel {

/// What all the tiles of one kind have in common. A list of kinds is also the legend of a text map.
struct TileKind {
    std::string symbols{};      ///< The ASCII characters that stand for it in a text map. The first is the one written.
    bool passable = false;      ///< Boxes and paths may cross it.
    bool one_way = false;       ///< It stops only what lands on its top.
    bool opaque = false;        ///< It hides what lies behind it.
    bool destructible = false;  ///< `TileMap::dig` clears it.
    Color color = colors::white;  ///< Its colour on screen and on a minimap, or the tint of its image.
    Name image{};                 ///< Without one, the tile is a plain square.
    Vec2 frame_size{};            ///< Where the image is a sheet, the size of each frame.
    int frame = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(TileKind, symbols, passable, one_way, opaque, destructible, color, image, frame_size, frame)

/// An index into `TileMap::kinds`.
using TileId = std::uint8_t;
/// The maximum size of `TileMap::kinds`. Reading a tile of a map with more kinds throws `Error`.
inline constexpr std::size_t max_tile_kinds = 256;

/// The two `standard_tile_kinds`.
inline constexpr TileId floor_tile = 0;
inline constexpr TileId wall_tile = 1;

/// A beige floor, written as a space or `.`, and a dark wall that can be dug, written as `#`.
std::vector<TileKind> standard_tile_kinds();

/// A character of a text map that stands for a position, such as where a coin starts.
struct TileMarker {
    char symbol = 0;
    Cell cell{};
};
PINWHEEL_DESCRIBE_BUILTIN(TileMarker, symbol, cell)

/// Where a box ended, and what stopped it.
struct Slide {
    Vec2 centre{};
    std::optional<Cell> blocked_x{};  ///< The tile that stopped it sideways. It may be just off the map.
    std::optional<Cell> blocked_y{};  ///< The tile that stopped it up or down.
};

/// The resource that holds a map of square tiles, with its top left corner at (0, 0).
/// Everything off the map is impassable and opaque.
struct TileMap {
    std::vector<TileKind> kinds{};
    Grid<TileId> tiles{};
    float tile_size = 16;               ///< In logical pixels.
    BoxSides open_edges{};              ///< Where boxes may leave the map. Paths and sight never do.
    std::vector<TileMarker> markers{};  ///< Row by row.

    /// The size in tiles.
    [[nodiscard]] int width() const { return tiles.width(); }
    [[nodiscard]] int height() const { return tiles.height(); }
    /// The kind of a tile. Off the map it is an opaque, impassable one with no symbols.
    [[nodiscard]] const TileKind& kind(Cell cell) const {
        if (!tiles.contains(cell)) {
            return outside();
        }
        const TileId id = tiles.get(cell);
        if (id >= kinds.size() || kinds.size() > max_tile_kinds) {
            throw_unknown_kind(cell);
        }
        return kinds[id];
    }
    [[nodiscard]] bool passable(Cell cell) const { return kind(cell).passable; }
    [[nodiscard]] bool opaque(Cell cell) const { return kind(cell).opaque; }
    [[nodiscard]] bool destructible(Cell cell) const { return kind(cell).destructible; }
    /// Whether a tile stops a box that moves in `direction`, such as {0, 1} for down.
    [[nodiscard]] bool blocks(Cell cell, Cell direction = {}) const;
    /// The centres of the tiles that a text map marked with this character, row by row.
    [[nodiscard]] std::vector<Vec2> marked(char symbol) const;
    /// Whether a tile is in the outermost row or column.
    [[nodiscard]] bool on_border(Cell cell) const;
    /// Turns a destructible tile into `rubble`, and says whether it did. Throws `Error` if `rubble` is no TileId.
    bool dig(Cell cell, std::int64_t rubble = floor_tile);

    /// The tile under a point, which may be off the map.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    /// A tile's rectangle in logical pixels.
    [[nodiscard]] Rect rect(Cell cell) const;
    [[nodiscard]] Vec2 centre(Cell cell) const { return rect(cell).centre(); }
    /// The whole map in logical pixels.
    [[nodiscard]] Rect bounds() const;

    /// Whether a box is clear of walls. This and `slide` treat every tile as a full square, whatever its TileShape.
    [[nodiscard]] bool fits(Vec2 centre, Vec2 size) const;
    /// Moves a box as far as the tiles allow, sliding along those in its way. No speed takes it through a wall.
    [[nodiscard]] Slide slide(Vec2 centre, Vec2 size, Vec2 motion) const;

private:
    static const TileKind& outside();
    [[noreturn]] void throw_unknown_kind(Cell cell) const;
};
PINWHEEL_DESCRIBE_BUILTIN(TileMap, kinds, tiles, tile_size, open_edges, markers)

/// The most tiles along one side of a map that is read or generated.
inline constexpr int max_map_side = 10000;

/// Reads a text map from an asset or a file, found as `asset` finds it: a line for each row, a character for each tile.
/// Each of the characters in `markers` makes a TileMarker on a tile of kind 0. An unknown character is an Error with
/// its line and column. Spaces at the end of a line, and blank lines around the map, make no difference.
TileMap read_tile_map(const std::string& name, std::vector<TileKind> legend = standard_tile_kinds(),
                      std::string_view markers = {});
/// The same, from a text in the program.
TileMap parse_tile_map(std::string_view text, std::vector<TileKind> legend = standard_tile_kinds(),
                       std::string_view markers = {});
/// A map as text, which `parse_tile_map` turns back into the same tiles and markers.
std::string tile_map_text(const TileMap& map);
/// Writes that text. The file is replaced atomically.
void write_tile_map(const std::string& path, const TileMap& map);

}  // namespace pinwheel
