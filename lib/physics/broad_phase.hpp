#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>
#include "physics/aabb.hpp"

namespace pinwheel::detail {

/// The ids of two boxes.
struct IdPair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

/// Receives pairs in batches, so that no list of all candidate pairs is ever stored.
using PairCallback = std::function<void(std::span<const IdPair>)>;

/// An immutable sweep-and-prune index. It divides the plane into horizontal strips a few boxes high, and sorts each
/// strip from left to right. A wide box therefore costs one entry, and a tall box one entry per strip. Strips map to a
/// fixed number of rows, modulo that number, so the boxes may be spread over any distance.
class BroadPhase {
public:
    /// Indexes finite `boxes` in place of the previous ones. `ids` has the id of each, or is empty to use its index.
    void build(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids = {});
    /// Reports each pair of intersecting boxes once.
    void find_pairs(const PairCallback& report) const;
    /// Must be called between `build` and `query`.
    void prepare_queries();

    /// Calls `visit(id)` once for each box that intersects `area`.
    template <class F>
    void query(const Aabb& area, F visit) const {
        const StripRange strips = get_strips(area);
        for (std::uint32_t offset = 0; offset < strips.count; ++offset) {
            const std::uint32_t row = (strips.first + offset) & row_mask_;
            const std::uint32_t begin = row_starts_[row];
            // The scan runs from right to left, so that it can skip from nearby boxes to a long one that starts far
            // away.
            for (std::uint32_t end = find_upper_bound(row, area.max.x); end > begin;) {
                const Entry& entry = entries_[end - 1];
                if (entry.bounds.max.x < area.min.x) {
                    end = skips_[end - 1];
                    continue;
                }
                if (intersects_in_row(row, area, entry.bounds)) {
                    visit(entry.id);
                }
                --end;
            }
        }
    }

private:
    struct Entry {
        Aabb bounds;
        std::uint32_t id = 0;
    };
    /// The strips that a box covers. `count` never exceeds the number of rows.
    struct StripRange {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    [[nodiscard]] std::uint32_t get_strip(float y) const {
        constexpr float max_strip = 1e9F;
        return static_cast<std::uint32_t>(
            static_cast<int>(std::min(max_strip, std::max(-max_strip, y * strips_per_pixel_))));
    }
    [[nodiscard]] StripRange get_strips(const Aabb& box) const {
        const std::uint32_t first = get_strip(box.min.y);
        return {first, std::min(get_strip(box.max.y) - first, row_mask_) + 1};
    }
    /// Returns whether two boxes intersect vertically. They may share several rows, so this is true only for the row
    /// that contains the top of their intersection.
    [[nodiscard]] bool intersects_in_row(std::uint32_t row, const Aabb& a, const Aabb& b) const {
        const float top = std::max(a.min.y, b.min.y);
        return (int{top <= std::min(a.max.y, b.max.y)} & int{(get_strip(top) & row_mask_) == row}) != 0;
    }
    /// Returns the index after the last entry of `row` that starts at or before `x`, by a branchless binary search.
    [[nodiscard]] std::uint32_t find_upper_bound(std::uint32_t row, float x) const {
        std::uint32_t index = row_starts_[row];
        std::uint32_t count = row_starts_[row + 1] - index;
        for (; count > 1; count -= count / 2) {
            index += count / 2 * std::uint32_t{left_edges_[index + count / 2] <= x};
        }
        return index + (count == 1 && left_edges_[index] <= x ? 1 : 0);
    }
    void choose_strips(std::span<const Aabb> boxes);
    bool count_entries(std::span<const Aabb> boxes);
    void sort_row(std::span<Entry> row);

    float strips_per_pixel_ = 1;
    std::uint32_t row_mask_ = 0;
    std::vector<std::uint32_t> row_starts_;
    std::vector<Entry> entries_;
    std::vector<float> left_edges_;  // Each entry's `bounds.min.x`, packed so that the search touches few cache lines.
    // For each entry, the index after the nearest earlier one in its row that extends further right, or the row's
    // start.
    std::vector<std::uint32_t> skips_;
    std::vector<Entry> row_buffer_;
    std::vector<std::uint32_t> bucket_starts_;
};

}  // namespace pinwheel::detail
