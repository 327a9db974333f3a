#pragma once

#include "physics/broad_phase.hpp"
#include "physics/collider_proxy.hpp"

namespace pinwheel::detail {

/// Stores proxies and finds them by area, as they are created, moved and destroyed.
///
/// It uses the logarithmic method of Bentley and Saxe. Each proxy is either pending, in an unsorted list, or in one of
/// a few immutable runs of geometrically increasing size. Moving a proxy makes it pending, and leaves a stale entry in
/// its run. Proxies that do not move therefore settle in the largest run, where they cost nothing.
class ProxyIndex {
public:
    ProxyId create_proxy(const ColliderProxy& proxy, const Aabb& bounds);
    void destroy_proxy(ProxyId id);
    void set_bounds(ProxyId id, const Aabb& bounds) {
        bounds_[id] = bounds;
        make_pending(id);
    }

    /// The layers, hits and roles of a proxy must not be changed.
    [[nodiscard]] ColliderProxy& get_proxy(ProxyId id) { return proxies_[id]; }
    [[nodiscard]] const ColliderProxy& get_proxy(ProxyId id) const { return proxies_[id]; }
    [[nodiscard]] const Aabb& get_bounds(ProxyId id) const { return bounds_[id]; }
    [[nodiscard]] std::size_t get_proxy_count() const { return proxies_.size() - free_ids_.size(); }
    [[nodiscard]] bool has_runs() const { return !runs_.empty(); }

    /// Moves every pending proxy into a run, except that those in `excluded_ids`, which are distinct, become pending.
    void flush(std::span<const ProxyId> excluded_ids = {});
    /// Accounts for one query, and flushes once scanning the pending list has cost as much as indexing it would.
    template <class Predicate>
    void prepare_query(Predicate accepts) {
        scanned_count_ += accepts(pending_filter_) ? pending_.size() : 0;
        if (scanned_count_ > flush_cost_per_proxy * pending_.size() + flush_fixed_cost) [[unlikely]] {
            flush();
        }
    }

    /// Calls `visit(id)` for the proxies in runs whose bounds intersect `area`, in no defined order. It skips each run
    /// for which `accepts(union of its filters)` is false.
    template <class Predicate, class F>
    void query_runs(const Aabb& area, Predicate accepts, F visit) const {
        for (const Run& run : runs_) {
            if (const RunContents& contents = get_contents(run.tag);
                accepts(contents.filter) && contents.count != 0 && area.intersects(run.bounds)) {
                run.index.query(area, [&](ProxyId id) {
                    if (locations_[id] == run.tag) {
                        visit(id);
                    }
                });
            }
        }
    }

    /// As `query_runs`, and also visits the pending proxies.
    template <class Predicate, class F>
    void query(const Aabb& area, Predicate accepts, F visit) const {
        query_runs(area, accepts, visit);
        if (!accepts(pending_filter_)) {
            return;
        }
        for (const ProxyId id : pending_) {
            if (area.intersects(bounds_[id]) && locations_[id] == pending_location) {
                visit(id);
            }
        }
    }

    /// Calls `prepare_query` and `query`.
    template <class Predicate, class F>
    void search(const Aabb& area, Predicate accepts, F visit) {
        prepare_query(accepts);
        query(area, accepts, visit);
    }

private:
    /// Where a proxy is: the tag of a run, or one of the constants below.
    enum class Location : std::uint8_t {};
    static constexpr std::size_t max_run_count = 32;
    static constexpr Location free_location{max_run_count};
    // The proxies in these three locations are listed in `pending_`.
    static constexpr Location pending_location{max_run_count + 1};
    static constexpr Location destroyed_location{max_run_count + 2};
    static constexpr Location excluded_location{max_run_count + 3};

    // In units of one scanned proxy.
    static constexpr std::size_t flush_cost_per_proxy = 16;
    static constexpr std::size_t flush_fixed_cost = 512;

    struct Run {
        Location tag{};
        Aabb bounds;
        std::vector<ProxyId> ids;
        BroadPhase index;
    };
    /// The proxies of a run that have not moved since it was built.
    struct RunContents {
        CollisionFilter filter;
        std::uint32_t count = 0;
        std::array<std::uint32_t, 8> counts_by_roles{};
    };

    [[nodiscard]] const RunContents& get_contents(Location tag) const {
        return run_contents_[static_cast<std::size_t>(tag)];
    }
    void make_pending(ProxyId id) {
        if (locations_[id] != pending_location) {
            move_to_pending(id);
        }
    }
    void move_to_pending(ProxyId id);
    void compact_runs();
    /// Removes a run, and appends its live proxies to `ids`.
    void remove_run(std::size_t run_index, std::vector<ProxyId>& ids);
    void add_run(std::span<const ProxyId> ids);

    std::vector<ColliderProxy> proxies_;
    std::vector<Aabb> bounds_;
    std::vector<Location> locations_;
    std::vector<ProxyId> free_ids_;
    std::vector<ProxyId> pending_;
    CollisionFilter pending_filter_;  // It includes the filter of each pending proxy.
    std::size_t scanned_count_ = 0;
    std::vector<Run> runs_;
    std::array<RunContents, max_run_count> run_contents_{};  // By tag.
    Run spare_run_;                                          // A removed run, whose memory the next one reuses.
    std::vector<ProxyId> run_ids_;
    std::vector<Aabb> run_bounds_;
};

}  // namespace pinwheel::detail
