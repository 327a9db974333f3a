#pragma once

#include <array>
#include <cstdint>
#include <pinwheel/core/vec2.hpp>
#include <unordered_map>
#include <vector>

namespace pinwheel {

/// A hierarchical loose grid of squares. Each square is in one cell, of the finest level whose cells are at least as
/// wide as it, so insertion and removal take constant time. Its memory grows with the highest id.
class LooseGrid {
public:
    /// Adds the square within `radius` of `centre`. `id` must be absent. Returns false, and adds nothing, if the square
    /// is not finite or is too large or too distant.
    bool insert(std::uint32_t id, Vec2 centre, float radius);
    /// Removes `id`, which must be present.
    void remove(std::uint32_t id);
    /// Appends to `ids` the squares that touch `area`, in no particular order.
    void query(const Rect& area, std::vector<std::uint32_t>& ids) const;
    /// The number of squares.
    [[nodiscard]] std::size_t get_size() const { return size_; }

private:
    static constexpr std::size_t level_count = 20;

    struct Entry {
        Vec2 centre;
        float radius = 0;
        std::uint32_t id = 0;
    };
    struct Location {
        std::uint64_t cell_key = 0;
        std::uint32_t level = 0;
        std::uint32_t index = 0;  ///< In the cell.
    };

    std::array<std::unordered_map<std::uint64_t, std::vector<Entry>>, level_count> levels_;  // No cell is empty.
    std::vector<Location> locations_;                                                        // Indexed by id.
    std::size_t size_ = 0;
};

}  // namespace pinwheel
