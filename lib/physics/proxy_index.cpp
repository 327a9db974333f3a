#include "physics/proxy_index.hpp"
#include <iterator>
#include <utility>

namespace pinwheel::detail {
namespace {

/// Two runs are merged unless one is more than this many times as large as the other.
constexpr std::size_t run_size_ratio = 4;

}  // namespace

ProxyId ProxyIndex::create_proxy(const ColliderProxy& proxy, const Aabb& bounds) {
    if (free_ids_.empty()) {
        free_ids_.push_back(static_cast<ProxyId>(proxies_.size()));
        proxies_.emplace_back();
        bounds_.emplace_back();
        locations_.push_back(free_location);
    }
    const ProxyId id = free_ids_.back();
    free_ids_.pop_back();
    proxies_[id] = proxy;
    set_bounds(id, bounds);
    return id;
}

void ProxyIndex::destroy_proxy(ProxyId id) {
    make_pending(id);
    locations_[id] = destroyed_location;
    free_ids_.push_back(id);
}

void ProxyIndex::move_to_pending(ProxyId id) {
    const ColliderProxy& proxy = proxies_[id];
    const CollisionFilter filter = CollisionFilter::from_proxy(proxy);
    const Location location = std::exchange(locations_[id], pending_location);
    if (location < free_location) {
        RunContents& contents = run_contents_[std::to_underlying(location)];
        --contents.count;
        if (--contents.counts_by_roles[proxy.roles] == 0) {
            contents.filter.categories ^= filter.categories;
        }
    }
    if (location != destroyed_location) {
        pending_.push_back(id);
    }
    pending_filter_.include(filter);
}

void ProxyIndex::flush(std::span<const ProxyId> excluded_ids) {
    scanned_count_ = 0;
    for (const ProxyId id : excluded_ids) {
        make_pending(id);
    }
    // The new run is not merged until the next flush, by when its proxies have often all moved again.
    compact_runs();
    if (pending_.size() == excluded_ids.size()) {
        return;
    }
    pending_filter_ = {};
    for (const ProxyId id : excluded_ids) {
        locations_[id] = excluded_location;
        pending_filter_.include(CollisionFilter::from_proxy(proxies_[id]));
    }
    run_ids_.clear();
    for (const ProxyId id : pending_) {
        if (Location& location = locations_[id]; location == pending_location) {
            run_ids_.push_back(id);
        } else if (location == destroyed_location) {
            location = free_location;
        } else {
            location = pending_location;
        }
    }
    pending_.assign(excluded_ids.begin(), excluded_ids.end());
    add_run(run_ids_);
}

void ProxyIndex::compact_runs() {
    const auto get_size = [&](const Run& run) { return std::size_t{get_contents(run.tag).count}; };
    for (std::size_t index = runs_.size(); index-- > 0;) {
        if (get_size(runs_[index]) == 0) {
            remove_run(index, run_ids_);
        }
    }
    std::ranges::sort(runs_, {}, get_size);
    for (std::size_t index = 0; index < runs_.size();) {
        const bool is_mostly_stale = 2 * get_size(runs_[index]) < runs_[index].ids.size();
        if (!is_mostly_stale &&
            (index + 1 == runs_.size() || get_size(runs_[index + 1]) > run_size_ratio * get_size(runs_[index]))) {
            ++index;
            continue;
        }
        run_ids_.clear();
        do {
            remove_run(index, run_ids_);
        } while (index < runs_.size() && get_size(runs_[index]) <= run_size_ratio * run_ids_.size());
        add_run(run_ids_);
        std::rotate(runs_.begin() + static_cast<std::ptrdiff_t>(index++), runs_.end() - 1, runs_.end());
    }
}

void ProxyIndex::remove_run(std::size_t run_index, std::vector<ProxyId>& ids) {
    Run& run = runs_[run_index];
    if (get_contents(run.tag).count != 0) {
        std::ranges::copy_if(run.ids, std::back_inserter(ids), [&](ProxyId id) { return locations_[id] == run.tag; });
    }
    spare_run_ = std::move(run);
    runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(run_index));
}

void ProxyIndex::add_run(std::span<const ProxyId> ids) {
    if (ids.empty()) {
        return;
    }
    // A small run must not keep the memory of a much larger one.
    Run run = spare_run_.ids.capacity() <= run_size_ratio * ids.size() ? std::exchange(spare_run_, {}) : Run{};
    for (run.tag = {}; std::ranges::contains(runs_, run.tag, &Run::tag);) {
        run.tag = Location{static_cast<std::uint8_t>(std::to_underlying(run.tag) + 1)};
    }
    run.ids.assign(ids.begin(), ids.end());
    run.bounds = bounds_[ids.front()];
    RunContents& contents = run_contents_[std::to_underlying(run.tag)] = {};
    run_bounds_.resize(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const ProxyId id = ids[index];
        locations_[id] = run.tag;
        run_bounds_[index] = bounds_[id];
        run.bounds = run.bounds.merge(bounds_[id]);
        contents.filter.include(CollisionFilter::from_proxy(proxies_[id]));
        ++contents.counts_by_roles[proxies_[id].roles];
    }
    contents.count = static_cast<std::uint32_t>(ids.size());
    run.index.build(run_bounds_, ids);
    run.index.prepare_queries();
    runs_.push_back(std::move(run));
}

}  // namespace pinwheel::detail
