#include <algorithm>
#include <array>
#include <pinwheel/core/error.hpp>
#include <pinwheel/tiles/field_of_view.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

/// Lateral tiles for each tile of depth, as an exact fraction.
struct Slope {
    std::int64_t side = 0;
    std::int64_t depth = 1;
};

/// One row of a quadrant, visible between two slopes.
struct ScanRow {
    int depth = 1;
    Slope from{-1, 1};
    Slope to{1, 1};

    // A tile is scanned if the sector intersects its inscribed diamond. Slopes are at least -1, so adding the depth
    // first keeps each dividend non-negative.
    [[nodiscard]] int get_first_column() const {
        return static_cast<int>((2 * (from.side + from.depth) * depth + from.depth) / (2 * from.depth)) - depth;
    }
    [[nodiscard]] int get_last_column() const {
        return static_cast<int>((2 * (to.side + to.depth) * depth + to.depth - 1) / (2 * to.depth)) - depth;
    }
    [[nodiscard]] bool covers_centre(int side) const {
        return side * from.depth >= depth * from.side && side * to.depth <= depth * to.side;
    }
};

/// Symmetric shadowcasting of one quadrant. A transparent tile is visible only if its centre is, which gives symmetry.
template <class Visitor>
void cast_shadows(const TileMap& map, Cell eye, Cell direction, int radius, Visitor mark_visible) {
    std::vector<ScanRow> rows{ScanRow{}};
    while (!rows.empty()) {
        ScanRow row = rows.back();
        rows.pop_back();
        bool is_previous_transparent = false;
        for (int side = row.get_first_column(), last = row.get_last_column(); side <= last && row.depth <= radius;
             ++side) {
            const Cell cell =
                eye + Cell{direction.x * row.depth + direction.y * side, direction.y * row.depth + direction.x * side};
            const Slope edge{std::int64_t{2} * side - 1, std::int64_t{2} * row.depth};
            const bool opaque = map.opaque(cell);
            if (opaque || row.covers_centre(side)) {
                mark_visible(cell);
            }
            if (opaque && is_previous_transparent) {
                rows.push_back({row.depth + 1, row.from, edge});
            }
            if (opaque) {
                row.from = {edge.side + 2, edge.depth};
            }
            is_previous_transparent = !opaque;
        }
        if (is_previous_transparent) {
            rows.push_back({row.depth + 1, row.from, row.to});
        }
    }
}

/// Returns the first and last cell of the square of `radius` around `eye`, clamped to `grid`.
std::array<Cell, 2> get_clamped_bounds(const detail::GridPages& grid, Cell eye, int radius) {
    const int max_distance = std::min(radius, std::max(grid.width(), grid.height()));
    return {Cell{std::max(eye.x - max_distance, 0), std::max(eye.y - max_distance, 0)},
            Cell{std::min(eye.x + max_distance, grid.width() - 1), std::min(eye.y + max_distance, grid.height() - 1)}};
}

}  // namespace

FieldOfView::FieldOfView(const TileMap& map, Cell eye, int radius) {
    if (radius < 0) {
        throw Error{format_text("FieldOfView: radius must be 0 or more, not {}", radius)};
    }
    if (!map.tiles.contains(eye)) {
        return;
    }
    const auto [first, last] = get_clamped_bounds(map.tiles, eye, radius);
    origin_ = first;
    width_ = last.x - first.x + 1;
    height_ = last.y - first.y + 1;
    visible_.resize(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_));

    const auto mark_visible = [&](Cell cell) {
        const std::int64_t x = cell.x - eye.x;
        const std::int64_t y = cell.y - eye.y;
        // Adding half a tile to the radius avoids a single protruding tile on each axis.
        if (x * x + y * y <= radius * (std::int64_t{radius} + 1) && map.tiles.contains(cell)) {
            visible_[get_index(cell)] = 1;
        }
    };
    mark_visible(eye);
    for (const Cell direction : {Cell{1, 0}, Cell{0, 1}, Cell{-1, 0}, Cell{0, -1}}) {
        cast_shadows(map, eye, direction, radius, mark_visible);
    }
}

std::size_t FieldOfView::get_index(Cell cell) const {
    return static_cast<std::size_t>((cell.y - origin_.y) * width_ + cell.x - origin_.x);
}

bool FieldOfView::sees(Cell cell) const {
    return cell.x >= origin_.x && cell.y >= origin_.y && cell.x < origin_.x + width_ && cell.y < origin_.y + height_ &&
           visible_[get_index(cell)] != 0;
}

std::vector<Cell> FieldOfView::cells() const {
    std::vector<Cell> found;
    for (int y = origin_.y; y < origin_.y + height_; ++y) {
        for (int x = origin_.x; x < origin_.x + width_; ++x) {
            if (visible_[get_index({x, y})] != 0) {
                found.push_back({x, y});
            }
        }
    }
    return found;
}

void TileFog::look(const TileMap& map, const std::vector<Cell>& from, int max_distance) {
    if (sights.width() != map.width() || sights.height() != map.height()) {
        *this = {.sights = {map.width(), map.height(), Sight::hidden}, .eyes = {}};
    }
    std::vector<FieldOfView> views;
    views.reserve(from.size());
    for (const Cell eye : from) {
        views.emplace_back(map, eye, max_distance);
    }
    // A tile that stays visible is never written, so a stationary viewer copies no page for the next snapshot.
    for (const Cell eye : eyes) {
        const auto [first, last] = get_clamped_bounds(sights, eye, radius);
        for (Cell cell = first; cell.y <= last.y; ++cell.y) {
            const auto sees = [&](const FieldOfView& view) { return view.sees(cell); };
            for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                if (sights.get(cell) == Sight::visible && std::ranges::none_of(views, sees)) {
                    sights.set(cell, Sight::remembered);
                }
            }
        }
    }
    for (const FieldOfView& view : views) {
        for (const Cell cell : view.cells()) {
            sights.set(cell, Sight::visible);
        }
    }
    eyes = from;
    std::erase_if(eyes, [&](Cell eye) { return !sights.contains(eye); });
    radius = max_distance;
}

}  // namespace pinwheel
