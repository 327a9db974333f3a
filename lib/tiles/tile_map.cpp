#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/tiles/tile_map.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

// This is outside any map, and sums of two such coordinates do not overflow.
constexpr double max_tile_coordinate = 1 << 29;
constexpr int max_steps_outside = 64;

double get_tile_size(const TileMap& map) {
    if (!std::isfinite(map.tile_size) || map.tile_size <= 0) {
        throw Error{"TileMap::tile_size must be more than 0"};
    }
    return map.tile_size;
}

int to_tile_coordinate(double tiles) {
    if (std::isnan(tiles)) {
        throw Error{"a position, size or motion on a TileMap is not a number"};
    }
    return static_cast<int>(std::clamp(tiles, -max_tile_coordinate, max_tile_coordinate));
}

/// The columns or rows that a box covers. An edge that only touches a tile does not cover it.
struct TileRange {
    int first = 0;
    int last = 0;
};

TileRange get_tile_range(const TileMap& map, double centre, double size) {
    const int first = to_tile_coordinate(std::floor((centre - size / 2) / get_tile_size(map)));
    return {first, std::max(first, to_tile_coordinate(std::ceil((centre + size / 2) / get_tile_size(map))) - 1)};
}

/// Selects the members for one axis, so that one function sweeps along either.
struct Axis {
    float Vec2::* along;
    float Vec2::* across;
    std::optional<Cell> Slide::* blocked;
    Cell (*cell)(int along, int across);
};
constexpr Axis x_axis{&Vec2::x, &Vec2::y, &Slide::blocked_x, [](int x, int y) { return Cell{x, y}; }};
constexpr Axis y_axis{&Vec2::y, &Vec2::x, &Slide::blocked_y, [](int y, int x) { return Cell{x, y}; }};

/// Returns a tile that blocks a box from entering a column or row, preferring the one straight ahead.
std::optional<Cell> find_blocking_tile(const TileMap& map, const Axis& axis, int line, int direction,
                                       TileRange cross_range, int middle) {
    if (map.blocks(axis.cell(line, middle), axis.cell(direction, 0))) {
        return axis.cell(line, middle);
    }
    for (int across = cross_range.first; across <= cross_range.last; ++across) {
        if (map.blocks(axis.cell(line, across), axis.cell(direction, 0))) {
            return axis.cell(line, across);
        }
    }
    return {};
}

/// Only the tiles that the box enters count, so one that starts in a wall can leave it.
void sweep_axis(const TileMap& map, const Axis& axis, Vec2 size, float to, Slide& slide) {
    float& coordinate = slide.centre.*axis.along;
    const int direction = to > coordinate ? 1 : -1;
    const auto get_leading_line = [&](float centre) {
        const TileRange covered = get_tile_range(map, centre, size.*axis.along);
        return direction > 0 ? covered.last : covered.first;
    };
    const TileRange cross_range = get_tile_range(map, slide.centre.*axis.across, size.*axis.across);
    const int middle = get_tile_range(map, slide.centre.*axis.across, 0).first;
    for (int line = get_leading_line(coordinate), end = get_leading_line(to); line != end && !(slide.*axis.blocked);
         line += direction) {
        slide.*axis.blocked = find_blocking_tile(map, axis, line + direction, direction, cross_range, middle);
        if (slide.*axis.blocked) {
            to = static_cast<float>((direction > 0 ? line + 1 : line) * get_tile_size(map) -
                                    direction * (size.*axis.along / 2.0));
            // Rounding must not leave the box slightly inside the wall, from where it could pass through.
            while (to != coordinate && get_leading_line(to) != line) {
                to = std::nextafter(to, coordinate);
            }
        } else if (const int next = line + direction, line_count = axis.cell(map.width(), map.height()).x;
                   next < 0 || next >= line_count) {
            // All lines beyond one edge of the map are alike, so it skips to the last of them.
            const int last_outside = (next < 0) == (direction < 0) ? end
                                     : direction > 0               ? std::min(end, -1)
                                                                   : std::max(end, line_count);
            line = last_outside - direction;
        }
    }
    coordinate = to;
}

/// Returns whether a box coordinate `centre` is beyond an edge of the map on `axis`, and `motion` does not bring it
/// back.
bool has_left_map(const TileMap& map, const Axis& axis, Vec2 centre, Vec2 size, Vec2 motion) {
    const TileRange range = get_tile_range(map, centre.*axis.along, size.*axis.along);
    return (range.last < 0 && motion.*axis.along <= 0) ||
           (range.first >= axis.cell(map.width(), map.height()).x && motion.*axis.along >= 0);
}

}  // namespace

std::vector<TileKind> standard_tile_kinds() {
    return {{.symbols = " .", .passable = true, .color = Color::hex(0xE8DCC0)},
            {.symbols = "#", .opaque = true, .destructible = true, .color = Color::hex(0x2F3550)}};
}

void TileMap::throw_unknown_kind(Cell cell) const {
    if (kinds.size() > max_tile_kinds) {
        throw Error{format_text("TileMap::kinds has {} kinds of tile (maximum {})", kinds.size(), max_tile_kinds)};
    }
    throw Error{"the tile coordinate " + std::to_string(cell.x) + ", " + std::to_string(cell.y) + " is of kind " +
                std::to_string(tiles.get(cell)) + ", but TileMap::kinds has only " + std::to_string(kinds.size())};
}

const TileKind& TileMap::outside() {
    static const TileKind outside_kind{.opaque = true, .color = colors::clear};
    return outside_kind;
}

bool TileMap::blocks(Cell cell, Cell direction) const {
    if (!tiles.contains(cell)) {
        return (cell.x < 0 && !open_edges.left) || (cell.x >= width() && !open_edges.right) ||
               (cell.y < 0 && !open_edges.above) || (cell.y >= height() && !open_edges.below);
    }
    const TileKind& tile = kind(cell);
    return tile.one_way ? direction.y > 0 : !tile.passable;
}

std::vector<Vec2> TileMap::marked(char symbol) const {
    std::vector<Vec2> centres;
    for (const TileMarker& marker : markers) {
        if (marker.symbol == symbol) {
            centres.push_back(centre(marker.cell));
        }
    }
    return centres;
}

bool TileMap::on_border(Cell cell) const {
    return tiles.contains(cell) && (cell.x == 0 || cell.y == 0 || cell.x == width() - 1 || cell.y == height() - 1);
}

bool TileMap::dig(Cell cell, std::int64_t rubble) {
    if (!destructible(cell)) {
        return false;
    }
    tiles.set(cell, rubble);
    return true;
}

Cell TileMap::cell_at(Vec2 point) const {
    return {get_tile_range(*this, point.x, 0).first, get_tile_range(*this, point.y, 0).first};
}

Rect TileMap::rect(Cell cell) const {
    return {static_cast<float>(cell.x) * tile_size, static_cast<float>(cell.y) * tile_size, tile_size, tile_size};
}

Rect TileMap::bounds() const {
    return {0, 0, static_cast<float>(width()) * tile_size, static_cast<float>(height()) * tile_size};
}

bool TileMap::fits(Vec2 centre, Vec2 size) const {
    const TileRange columns = get_tile_range(*this, centre.x, size.x);
    const TileRange rows = get_tile_range(*this, centre.y, size.y);
    for (int x = columns.first; x <= columns.last; ++x) {
        if (find_blocking_tile(*this, x_axis, x, 0, rows, rows.first)) {
            return false;
        }
    }
    return true;
}

Slide TileMap::slide(Vec2 centre, Vec2 size, Vec2 motion) const {
    Slide slide{.centre = centre};
    // Steps of a tile or less keep a fast box near its straight line.
    const double tile_count = std::max(std::abs(motion.x), std::abs(motion.y)) / get_tile_size(*this);
    const int steps = to_tile_coordinate(std::ceil(tile_count));
    for (int step = 1; step < steps && !slide.blocked_x && !slide.blocked_y; ++step) {
        const Vec2 to = centre + motion * static_cast<float>(step / tile_count);
        sweep_axis(*this, x_axis, size, to.x, slide);
        sweep_axis(*this, y_axis, size, to.y, slide);
        // No tile lies ahead of a box that has left the map, so a long remainder needs only the final sweeps.
        if (steps - step > max_steps_outside &&
            (has_left_map(*this, x_axis, to, size, motion) || has_left_map(*this, y_axis, to, size, motion))) {
            break;
        }
    }
    for (const Axis& axis : {x_axis, y_axis}) {
        if (!(slide.*axis.blocked) && motion.*axis.along != 0) {
            sweep_axis(*this, axis, size, (centre + motion).*axis.along, slide);
        }
    }
    return slide;
}

}  // namespace pinwheel
