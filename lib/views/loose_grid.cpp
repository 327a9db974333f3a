#include "views/loose_grid.hpp"
#include <algorithm>
#include <cmath>

namespace pinwheel {
namespace {

constexpr double finest_cell_size = 256;
constexpr double max_grid_coordinate = 1e9;

double get_grid_cell_size(std::size_t level) {
    return finest_cell_size * static_cast<double>(1U << level);
}

std::int32_t get_grid_cell_index(double coordinate, double cell_size) {
    return static_cast<std::int32_t>(
        std::floor(std::fmin(std::fmax(coordinate, -max_grid_coordinate), max_grid_coordinate) / cell_size));
}

std::uint64_t make_grid_cell_key(std::int32_t column, std::int32_t row) {
    return std::uint64_t{static_cast<std::uint32_t>(row)} << 32 | static_cast<std::uint32_t>(column);
}

}  // namespace

bool LooseGrid::insert(std::uint32_t id, Vec2 centre, float radius) {
    if (!(std::abs(centre.x) < max_grid_coordinate && std::abs(centre.y) < max_grid_coordinate &&
          2 * radius <= get_grid_cell_size(level_count - 1))) {
        return false;
    }
    std::uint32_t level = 0;
    while (2 * radius > get_grid_cell_size(level)) {
        ++level;
    }
    const double cell_size = get_grid_cell_size(level);
    const std::uint64_t key =
        make_grid_cell_key(get_grid_cell_index(centre.x, cell_size), get_grid_cell_index(centre.y, cell_size));
    std::vector<Entry>& cell = levels_[level][key];
    if (id >= locations_.size()) {
        locations_.resize(std::size_t{id} + 1);
    }
    locations_[id] = {key, level, static_cast<std::uint32_t>(cell.size())};
    cell.push_back({centre, radius, id});
    ++size_;
    return true;
}

void LooseGrid::remove(std::uint32_t id) {
    const Location location = locations_[id];
    auto& cells = levels_[location.level];
    std::vector<Entry>& cell = cells.at(location.cell_key);
    cell[location.index] = cell.back();
    locations_[cell.back().id].index = location.index;
    cell.pop_back();
    --size_;
    if (cell.empty()) {
        cells.erase(location.cell_key);
    }
}

void LooseGrid::query(const Rect& area, std::vector<std::uint32_t>& ids) const {
    const double left = area.x;
    const double top = area.y;
    const double right = left + area.width;
    const double bottom = top + area.height;
    const auto collect = [&](const std::vector<Entry>& cell) {
        for (const Entry& entry : cell) {
            const double x = entry.centre.x;
            const double y = entry.centre.y;
            if (std::max({left - x, x - right, top - y, y - bottom}) <= entry.radius) {
                ids.push_back(entry.id);
            }
        }
    };
    for (std::size_t level = 0; level < level_count; ++level) {
        const auto& cells = levels_[level];
        if (cells.empty()) {
            continue;
        }
        const double cell_size = get_grid_cell_size(level);
        const std::int32_t first_column = get_grid_cell_index(left - cell_size / 2, cell_size);
        const std::int32_t last_column = get_grid_cell_index(right + cell_size / 2, cell_size);
        const std::int32_t first_row = get_grid_cell_index(top - cell_size / 2, cell_size);
        const std::int32_t last_row = get_grid_cell_index(bottom + cell_size / 2, cell_size);
        if (std::int64_t{last_column - first_column + 1} * (last_row - first_row + 1) > std::ssize(cells)) {
            for (const auto& [key, cell] : cells) {
                collect(cell);
            }
            continue;
        }
        for (std::int32_t row = first_row; row <= last_row; ++row) {
            for (std::int32_t column = first_column; column <= last_column; ++column) {
                if (const auto cell = cells.find(make_grid_cell_key(column, row)); cell != cells.end()) {
                    collect(cell->second);
                }
            }
        }
    }
}

}  // namespace pinwheel
