#include "physics/broad_phase.hpp"
#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace pinwheel::detail {
namespace {

constexpr float boxes_per_strip_height = 4;
constexpr std::size_t boxes_per_row = 8;
constexpr std::size_t max_entries_per_box = 3;
constexpr std::size_t prefetch_distance = 4;  // Too many rows are filled at once for the hardware to prefetch them.

/// Returns the median height of a sample, which outliers do not affect.
float estimate_median_height(std::span<const Aabb> boxes) {
    std::array<float, 31> heights{};
    for (std::size_t i = 0; i < heights.size() && !boxes.empty(); ++i) {
        const Aabb& box = boxes[i * boxes.size() / heights.size()];
        heights[i] = box.max.y - box.min.y;
    }
    const auto middle = heights.begin() + heights.size() / 2;
    std::nth_element(heights.begin(), middle, heights.end());
    return *middle > 1e-6F ? *middle : 1;
}

}  // namespace

bool BroadPhase::count_entries(std::span<const Aabb> boxes) {
    row_starts_.assign(row_mask_ + 3, 0);
    std::size_t total = 0;
    for (const Aabb& box : boxes) {
        const StripRange strips = get_strips(box);
        total += strips.count;
        if (total > max_entries_per_box * boxes.size()) {
            return false;
        }
        // Whether a box lies in one strip or two is unpredictable, so no branch depends on it.
        ++row_starts_[(strips.first & row_mask_) + 2];
        row_starts_[((strips.first + 1) & row_mask_) + 2] += strips.count > 1 ? 1 : 0;
        for (std::uint32_t i = 2; i < strips.count; ++i) {
            ++row_starts_[((strips.first + i) & row_mask_) + 2];
        }
    }
    return true;
}

void BroadPhase::choose_strips(std::span<const Aabb> boxes) {
    row_mask_ = static_cast<std::uint32_t>(std::bit_ceil(boxes.size() / boxes_per_row)) - 1;
    strips_per_pixel_ = 1 / estimate_median_height(boxes) / boxes_per_strip_height;
    while (!count_entries(boxes)) {
        strips_per_pixel_ /= 2;
    }
    // Each row's start is now stored one index too high. Filling the row advances it to the start of the next.
    std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
}

void BroadPhase::build(std::span<const Aabb> boxes, std::span<const std::uint32_t> ids) {
    choose_strips(boxes);
    entries_.resize(row_starts_.back());
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        const Entry entry{boxes[index], ids.empty() ? index : ids[index]};
        const StripRange strips = get_strips(entry.bounds);
        // As in count_entries, there is no branch. A box in one strip is written to the same entry twice.
        const std::uint32_t second = strips.count > 1 ? 1 : 0;
        std::uint32_t& first_end = row_starts_[(strips.first & row_mask_) + 1];
        std::uint32_t& second_end = row_starts_[((strips.first + second) & row_mask_) + 1];
        entries_[first_end] = entries_[second_end] = entry;
        __builtin_prefetch(entries_.data() + std::min(std::size_t{first_end} + prefetch_distance, entries_.size()), 1);
        ++first_end;
        second_end += second;
        for (std::uint32_t i = 2; i < strips.count; ++i) {
            entries_[row_starts_[((strips.first + i) & row_mask_) + 1]++] = entry;
        }
    }
    for (std::uint32_t row = 0; row <= row_mask_; ++row) {
        if (row_starts_[row + 1] - row_starts_[row] > 1) {
            sort_row({entries_.data() + row_starts_[row], entries_.data() + row_starts_[row + 1]});
        }
    }
}

// A bucket sort followed by an insertion sort takes linear time if the boxes are spread evenly.
void BroadPhase::sort_row(std::span<Entry> row) {
    constexpr std::size_t buckets_per_entry = 2;
    constexpr std::size_t max_shifts_per_entry = 8;
    float min_x = row[0].bounds.min.x;
    float max_x = min_x;
    for (const Entry& entry : row) {
        min_x = std::min(min_x, entry.bounds.min.x);
        max_x = std::max(max_x, entry.bounds.min.x);
    }
    const auto last_bucket = static_cast<float>(std::min<std::size_t>(buckets_per_entry * row.size(), 1 << 24));
    const float scale = last_bucket / (max_x - min_x);
    const auto get_bucket = [&](const Entry& entry) {
        return static_cast<std::uint32_t>(std::min(last_bucket, (entry.bounds.min.x - min_x) * scale));
    };
    bucket_starts_.assign(static_cast<std::size_t>(last_bucket) + 1, 0);
    row_buffer_.assign(row.begin(), row.end());
    for (const Entry& entry : row_buffer_) {
        ++bucket_starts_[get_bucket(entry)];
    }
    std::exclusive_scan(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin(), 0U);
    for (const Entry& entry : row_buffer_) {
        row[bucket_starts_[get_bucket(entry)]++] = entry;
    }

    std::size_t shift_count = 0;
    for (std::size_t index = 1; index < row.size(); ++index) {
        if (row[index].bounds.min.x >= row[index - 1].bounds.min.x) {
            continue;
        }
        const Entry entry = row[index];
        std::size_t target = index;
        for (; target > 0 && entry.bounds.min.x < row[target - 1].bounds.min.x; --target) {
            row[target] = row[target - 1];
        }
        row[target] = entry;
        if (shift_count += index - target; shift_count > max_shifts_per_entry * row.size()) {
            std::ranges::sort(row, {}, [](const Entry& any) { return any.bounds.min.x; });
            return;
        }
    }
}

void BroadPhase::find_pairs(const PairCallback& report) const {
    // Each candidate is stored, and counted only if it intersects, which avoids an unpredictable branch.
    std::array<IdPair, 256> batch;
    std::size_t count = 0;
    for (std::uint32_t row = 0; row <= row_mask_; ++row) {
        const Entry* const end = entries_.data() + row_starts_[row + 1];
        for (const Entry* a = entries_.data() + row_starts_[row]; a != end; ++a) {
            const Aabb box = a->bounds;
            for (const Entry* b = a + 1; b != end && b->bounds.min.x <= box.max.x; ++b) {
                batch[count] = {a->id, b->id};
                count += static_cast<std::size_t>(intersects_in_row(row, box, b->bounds));
                if (count == batch.size()) {
                    report({batch.data(), std::exchange(count, 0)});
                }
            }
        }
    }
    report({batch.data(), count});
}

void BroadPhase::prepare_queries() {
    skips_.resize(entries_.size());
    left_edges_.resize(entries_.size());
    for (std::uint32_t row = 0; row <= row_mask_; ++row) {
        for (std::uint32_t i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
            std::uint32_t skip = i;
            while (skip > row_starts_[row] && entries_[skip - 1].bounds.max.x <= entries_[i].bounds.max.x) {
                skip = skips_[skip - 1];
            }
            skips_[i] = skip;
            left_edges_[i] = entries_[i].bounds.min.x;
        }
    }
}

}  // namespace pinwheel::detail
