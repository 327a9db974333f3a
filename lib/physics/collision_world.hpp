#pragma once

#include "physics/change_tracker.hpp"
#include "physics/pair_finder.hpp"
#include "physics/proxy_set.hpp"

namespace pinwheel::detail {

/// A proxy with the bounds of all that it may touch in this step.
struct MovingProxy {
    Aabb bounds;
    ProxyId proxy = no_proxy;
};

struct ProxyPair {
    ProxyId first = no_proxy;
    ProxyId second = no_proxy;
};

/// A solid that has moved since the tick began.
struct MovedSolid {
    Entity entity{};
    Vec2 start_position{};
};

/// The caches that each need their own record of changed entities.
enum class ChangeReader : std::uint8_t { contacts, overlaps };

/// The persistent broad phase of a World, which lives in its scratch storage. Keeping it current costs time in
/// proportion to what was written. Its order and its ids depend on its history, so no result may depend on them.
class CollisionWorld {
public:
    CollisionWorld();

    /// Applies the changes that `world` has had since the last call. Throws `Error` if a collider is invalid.
    void synchronize(const World& world) {
        const Field& field = world.field();
        if (needs_update_ || world.get_store().get_write_stamp() != write_stamp_ ||
            field.size() != proxies_.get_field().size()) {
            update(world);
        }
    }

    [[nodiscard]] ProxySet& get_proxies() { return proxies_; }
    [[nodiscard]] const ColliderProxy& get_proxy(ProxyId id) const { return proxies_.get_proxy(id); }
    /// Returns the tight bounds in world coordinates.
    [[nodiscard]] const Aabb& get_bounds(ProxyId id) const { return proxies_.get_index().get_bounds(id); }
    /// Returns the entity's first proxy, or `no_proxy`. `ColliderProxy::next` links the rest in order of shape index.
    [[nodiscard]] ProxyId get_first_proxy(Entity entity) const {
        const ProxyId id = proxies_.get_first_proxy(entity.slot);
        return id != no_proxy && get_proxy(id).entity == entity ? id : no_proxy;
    }
    /// `get_transform(proxy)` maps `get_local_shape(proxy)` to world coordinates.
    [[nodiscard]] ConvexShape get_local_shape(const ColliderProxy& proxy) const {
        return proxy.is_upright() ? proxies_.get_shape(proxy).to_convex_shape(proxy.box.centre)
                                  : get_rotating_shape(proxy);
    }
    [[nodiscard]] Transform get_transform(const ColliderProxy& proxy) const {
        return {proxy.box.centre, proxies_.get_shape(proxy).rotation};
    }
    /// As `get_local_shape` with no copy, for a proxy that is not upright.
    [[nodiscard]] const ConvexShape& get_rotating_shape(const ColliderProxy& proxy) const {
        return *proxies_.get_shape(proxy).convex;
    }

    /// Replaces `proxies` with those whose bounds intersect `area`, in no defined order.
    void find_proxies(const Aabb& area, std::vector<ProxyId>& proxies);
    /// Replaces `pairs` with those that a rigid-body solver must test, once each and in no defined order. `first` is
    /// one of `moving_proxies`, and `second` is another of them or any solid or Blockable.
    /// Throws `Error` as soon as there are more than `max_contact_count`.
    void find_body_pairs(std::span<const MovingProxy> moving_proxies, std::vector<ProxyPair>& pairs);

    /// Returns the slots whose proxies have changed since `reader` last cleared the set.
    [[nodiscard]] SlotSet& get_changed_slots(ChangeReader reader) {
        return changed_slots_[static_cast<std::size_t>(reader)];
    }
    /// Returns the slots that have any shape component.
    [[nodiscard]] const SlotSet& get_collider_slots() const { return collider_slots_; }
    /// Moves an entity's proxies to `position` until the next `synchronize`.
    void override_position(Entity entity, Vec2 position);

    /// Clears the list of moved solids, and sets whether later calls of `synchronize` add to it.
    void set_solid_recording(bool is_enabled);
    /// Returns the solids, other than Blockable ones, that have changed since `set_solid_recording`, in no defined
    /// order.
    [[nodiscard]] std::span<const MovedSolid> get_moved_solids() const { return moved_solids_; }

private:
    void update(const World& world);
    void rebuild_entity(const World& world, std::uint32_t slot);
    void move_entity(const World& world, std::uint32_t slot);
    void record_start_position(std::uint32_t slot);

    ProxySet proxies_;
    std::vector<ChangeTracker> shape_trackers_;
    std::vector<ChangeTracker> option_trackers_;
    std::vector<ChangeTracker> transform_trackers_;
    WriteStamp write_stamp_{};
    bool needs_update_ = true;
    SlotSet collider_slots_;  // Those with any shape component. Other changes matter only in these.
    // These two are cleared only when an update succeeds, so an invalid collider throws again in the next.
    SlotSet rebuilt_slots_;
    SlotSet moved_slots_;
    std::array<SlotSet, 2> changed_slots_;

    bool is_recording_solids_ = false;
    SlotSet recorded_slots_;
    std::vector<MovedSolid> moved_solids_;

    PairFinder pair_finder_;
    std::vector<ProxyId> moving_ids_;
    std::vector<Aabb> moving_bounds_;
    std::vector<CollisionFilter> moving_filters_;
};

/// Returns the world's collision cache, brought up to date. Ids and references are valid until the next call.
CollisionWorld& synchronize_collision_world(const World& world);

}  // namespace pinwheel::detail
