// The part of DrawList that orders its quads and merges their batches.

#include <algorithm>
#include <atomic>
#include <map>
#include "graphics/draw_list.hpp"

namespace pinwheel {
namespace {

/// With fewer batches than this, the draw calls cost less than regrouping would.
constexpr std::size_t min_batches_to_regroup = 32;

/// A coarse grid that stores, for each cell, the index of the last batch that touched it.
class OverlapGrid {
public:
    explicit OverlapGrid(const Rect& area) : area_{area} {}

    /// Returns the first of the ascending `candidates` that does not precede the batch of any quad that `quad` may
    /// overlap, or else `new_batch_index`.
    std::size_t assign_batch(const Quad& quad, std::span<const std::size_t> candidates, std::size_t new_batch_index) {
        const Rect box =
            get_bounding_box(std::array{quad[0].position, quad[1].position, quad[2].position, quad[3].position});
        const std::size_t left = get_cell_index((box.x - area_.x) / area_.width);
        const std::size_t right = std::max(left, get_cell_index((box.right() - area_.x) / area_.width));
        const std::size_t top = get_cell_index((box.y - area_.y) / area_.height);
        const std::size_t bottom = get_cell_index((box.bottom() - area_.y) / area_.height);
        const auto get_row = [&](std::size_t y) { return std::span{cells_[y]}.subspan(left, right - left + 1); };
        std::size_t min_index = 0;
        for (std::size_t y = top; y <= bottom; ++y) {
            min_index = std::max(min_index, std::ranges::max(get_row(y)));
        }
        const auto candidate = std::ranges::lower_bound(candidates, min_index);
        const std::size_t batch_index = candidate != candidates.end() ? *candidate : new_batch_index;
        for (std::size_t y = top; y <= bottom; ++y) {
            std::ranges::fill(get_row(y), batch_index);
        }
        return batch_index;
    }

private:
    static constexpr std::size_t grid_size = 64;

    static std::size_t get_cell_index(float fraction) {
        return fraction > 0 ? static_cast<std::size_t>(std::min(fraction * grid_size, grid_size - 1.F)) : 0;
    }

    Rect area_;
    std::array<std::array<std::size_t, grid_size>, grid_size> cells_{};
};

}  // namespace

void DrawList::sort_by_layer() {
    if (std::ranges::is_sorted(batches_, {}, &Batch::layer)) {
        return;
    }
    std::ranges::stable_sort(batches_, {}, &Batch::layer);
    scratch_quads_.clear();
    for (Batch& batch : batches_) {
        if (batch.retained == nullptr) {
            const auto source = get_quads().subspan(std::exchange(batch.first, scratch_quads_.size()), batch.count);
            scratch_quads_.insert(scratch_quads_.end(), source.begin(), source.end());
        }
    }
    quads_.swap(scratch_quads_);
}

void DrawList::merge_batches(const auto& are_in_one_pass) {
    const auto are_separate = [&](const Batch& a, const Batch& b) {
        return a.retained != nullptr || b.retained != nullptr || !are_in_one_pass(a.layer, b.layer);
    };
    std::size_t merged_count = 0;
    for (const Batch& batch : batches_) {
        if (merged_count > 0 && batches_[merged_count - 1].state == batch.state &&
            !are_separate(batches_[merged_count - 1], batch)) {
            batches_[merged_count - 1].count += batch.count;
        } else {
            batches_[merged_count++] = batch;
        }
    }
    batches_.resize(merged_count);
    if (batches_.size() < min_batches_to_regroup) {
        return;
    }
    const std::vector<Batch> ungrouped = std::exchange(batches_, {});
    for (auto first = ungrouped.begin(); first != ungrouped.end();) {
        auto last = std::adjacent_find(first, ungrouped.end(), are_separate);
        last += last != ungrouped.end() ? 1 : 0;
        if (last - first > 2) {
            regroup({first, last});
        } else {
            batches_.insert(batches_.end(), first, last);
        }
        first = last;
    }
}

// The order of two quads matters only where they overlap, so others can join an earlier batch of their state.
void DrawList::regroup(std::span<const Batch> batches) {
    OverlapGrid grid{bounds_};
    std::map<RenderState, std::vector<std::size_t>> batch_indices_by_state;
    std::vector<Batch> regrouped;
    std::vector<std::size_t> assignments;
    for (const Batch& batch : batches) {
        std::vector<std::size_t>& candidates = batch_indices_by_state[batch.state];
        for (const Quad& quad : get_quads().subspan(batch.first, batch.count)) {
            const std::size_t batch_index = grid.assign_batch(quad, candidates, regrouped.size());
            if (batch_index == regrouped.size()) {
                candidates.push_back(batch_index);
                regrouped.push_back({batches.front().layer, batch.state});
            }
            ++regrouped[batch_index].count;
            assignments.push_back(batch_index);
        }
    }
    std::size_t next = batches.front().first;
    const auto source = get_quads().subspan(next, assignments.size());
    scratch_quads_.assign(source.begin(), source.end());
    for (Batch& batch : regrouped) {
        batch.first = next;
        next += std::exchange(batch.count, 0);
    }
    for (std::size_t index = 0; index < assignments.size(); ++index) {
        Batch& batch = regrouped[assignments[index]];
        quads_[batch.first + batch.count++] = scratch_quads_[index];
    }
    batches_.insert(batches_.end(), regrouped.begin(), regrouped.end());
}

void DrawList::finish(std::initializer_list<int> split_layers) {
    sort_by_layer();
    merge_batches([&](int a, int b) {
        return std::ranges::all_of(split_layers, [&](int split) { return (a < split) == (b < split); });
    });
}

std::shared_ptr<const RetainedGeometry> DrawList::retain() {
    static std::atomic<std::uint64_t> last_id;
    sort_by_layer();
    merge_batches(std::equal_to{});
    auto geometry = std::make_shared<RetainedGeometry>();
    geometry->id = ++last_id;
    geometry->quads = std::exchange(quads_, {});
    geometry->batches = std::exchange(batches_, {});
    geometry->shader_bindings.swap(shader_bindings_);
    for (Batch& batch : geometry->batches) {
        batch.retained = geometry.get();
    }
    return geometry;
}

}  // namespace pinwheel
