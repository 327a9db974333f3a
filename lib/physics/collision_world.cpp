#include "physics/collision_world.hpp"
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/physics/contact_events.hpp>

namespace pinwheel::detail {
namespace {

void check_body_pair_count(std::size_t pair_count) {
    if (pair_count > max_contact_count) [[unlikely]] {
        throw Error{
            format_text("rigid bodies form more than {} pairs of nearby shapes, which is max_contact_count: "
                        "spread them out, or put them on layers that ignore each other",
                        max_contact_count)};
    }
}

template <class... Components>
void add_trackers(std::vector<ChangeTracker>& trackers, ChangeTracker::Comparison comparison) {
    (trackers.emplace_back(type_of<Components>(), comparison), ...);
}

/// Returns whether any of the tracked columns has open pages.
bool poll_trackers(std::span<ChangeTracker> trackers, const World& world, SlotSet& changed_slots, const SlotSet* mask) {
    bool has_open_pages = false;
    for (ChangeTracker& tracker : trackers) {
        has_open_pages |= tracker.poll(world, changed_slots, mask);
    }
    return has_open_pages;
}

/// Returns the entity in `slot`, which is not alive if the slot is free.
Entity get_slot_entity(const World& world, std::uint32_t slot) {
    const Store& store = world.get_store();
    const Page* page = store.page(number_of<EntityAlive>, slot);
    return {slot, page != nullptr && page->has(slot) ? store.generation(slot).value : 0};
}

/// Returns the union of the roles of the proxies in `slot`.
std::uint8_t get_slot_roles(const ProxySet& proxies, std::uint32_t slot) {
    std::uint8_t roles = 0;
    proxies.for_each_shape(slot, [&](const ColliderProxy& proxy) { roles |= proxy.roles; });
    return roles;
}

}  // namespace

CollisionWorld::CollisionWorld() {
    using enum ChangeTracker::Comparison;
    add_trackers<Collider, MoreColliders, ConvexCollider, CompoundCollider, ChainCollider>(shape_trackers_, value);
    add_trackers<EntityGeneration, Wraps, Sensor>(option_trackers_, value);
    add_trackers<RotatesCollider, Solid, OneWay, RigidBody, Blockable, Swept>(option_trackers_, presence);
    add_trackers<Position, Heading>(transform_trackers_, value);
}

void CollisionWorld::update(const World& world) {
    needs_update_ = true;
    bool has_open_pages = poll_trackers(shape_trackers_, world, rebuilt_slots_, nullptr);
    collider_slots_.insert(rebuilt_slots_);
    has_open_pages |= poll_trackers(option_trackers_, world, rebuilt_slots_, &collider_slots_);
    has_open_pages |= poll_trackers(transform_trackers_, world, moved_slots_, &collider_slots_);
    if (world.field().size() != proxies_.get_field().size()) {
        proxies_.set_field(world.field());
        moved_slots_.insert(collider_slots_);
    }
    for (SlotSet& changed_slots : changed_slots_) {
        changed_slots.insert(rebuilt_slots_);
        changed_slots.insert(moved_slots_);
    }
    if (is_recording_solids_) {
        rebuilt_slots_.for_each([&](std::uint32_t slot) { record_start_position(slot); });
        moved_slots_.for_each([&](std::uint32_t slot) { record_start_position(slot); });
    }

    rebuilt_slots_.for_each([&](std::uint32_t slot) {
        rebuild_entity(world, slot);
        moved_slots_.erase(slot);
    });
    moved_slots_.for_each([&](std::uint32_t slot) { move_entity(world, slot); });
    rebuilt_slots_.clear();
    moved_slots_.clear();
    write_stamp_ = world.get_store().get_write_stamp();
    needs_update_ = has_open_pages;
}

void CollisionWorld::rebuild_entity(const World& world, std::uint32_t slot) {
    const Entity entity = get_slot_entity(world, slot);
    proxies_.rebuild_entity(world, entity);
    if (!world.has<Collider>(entity) && !world.has<MoreColliders>(entity) && !world.has<ConvexCollider>(entity) &&
        !world.has<CompoundCollider>(entity) && !world.has<ChainCollider>(entity)) {
        collider_slots_.erase(slot);
    }
}

inline void CollisionWorld::move_entity(const World& world, std::uint32_t slot) {
    Page* positions = world.get_store().page(number_of<Position>, slot);
    if (positions == nullptr || !positions->has(slot) || proxies_.get_first_proxy(slot) == no_proxy) [[unlikely]] {
        rebuilt_slots_.insert(slot);  // If this throws, the next update must not move its incomplete proxies.
        rebuild_entity(world, slot);
        return;
    }
    if (proxies_.has_rotating_shape(slot)) {
        Page* headings = world.get_store().page(number_of<Heading>, slot);
        proxies_.rotate_entity(slot,
                               headings != nullptr && headings->has(slot) ? headings->at<Heading>(slot).angle : 0);
    }
    if (!proxies_.move_entity(slot, positions->at<Position>(slot))) [[unlikely]] {
        throw_invalid_collider(world, get_slot_entity(world, slot));
    }
}

void CollisionWorld::record_start_position(std::uint32_t slot) {
    if (recorded_slots_.contains(slot)) {
        return;
    }
    recorded_slots_.insert(slot);
    if ((get_slot_roles(proxies_, slot) & (solid_role | blockable_role)) == solid_role) {
        moved_solids_.push_back({get_proxy(proxies_.get_first_proxy(slot)).entity, proxies_.get_position(slot)});
    }
}

void CollisionWorld::set_solid_recording(bool is_enabled) {
    is_recording_solids_ = is_enabled;
    recorded_slots_.clear();
    moved_solids_.clear();
}

void CollisionWorld::override_position(Entity entity, Vec2 position) {
    if (get_first_proxy(entity) != no_proxy) {
        needs_update_ = true;
        moved_slots_.insert(entity.slot);
        if (!proxies_.move_entity(entity.slot, position)) {
            proxies_.move_entity(entity.slot, {});  // The index needs finite bounds. The caller's next cast throws.
        }
    }
}

void CollisionWorld::find_proxies(const Aabb& area, std::vector<ProxyId>& proxies) {
    proxies.clear();
    proxies_.get_index().search(
        area, [](const CollisionFilter&) { return true; }, [&](ProxyId id) { proxies.push_back(id); });
}

void CollisionWorld::find_body_pairs(std::span<const MovingProxy> moving_proxies, std::vector<ProxyPair>& pairs) {
    constexpr Categories obstacles = get_categories_with(solid_role | blockable_role);
    pairs.clear();
    moving_ids_.clear();
    moving_bounds_.clear();
    moving_filters_.clear();
    for (const MovingProxy& moving : moving_proxies) {
        moving_ids_.push_back(moving.proxy);
        moving_bounds_.push_back(moving.bounds);
        moving_filters_.push_back(CollisionFilter::from_proxy(get_proxy(moving.proxy), obstacles));
    }
    pair_finder_.find_pairs(moving_bounds_, moving_filters_, [&](std::span<const IdPair> candidates) {
        for (const IdPair candidate : candidates) {
            const ProxyPair pair{moving_ids_[candidate.first], moving_ids_[candidate.second]};
            if (get_proxy(pair.first).can_collide(get_proxy(pair.second))) {
                pairs.push_back(pair);
            }
        }
        check_body_pair_count(pairs.size());
    });
    ProxyIndex& index = proxies_.get_index();
    index.flush(moving_ids_);
    for (std::size_t item = 0; item < moving_ids_.size(); ++item) {
        const auto accepts = [&](const CollisionFilter& other) { return moving_filters_[item].accepts(other); };
        index.query_runs(moving_bounds_[item], accepts, [&](ProxyId id) {
            const ColliderProxy& other = get_proxy(id);
            if (other.has_role(solid_role | blockable_role) && !other.is_wrapped_copy &&
                get_proxy(moving_ids_[item]).can_collide(other)) {
                pairs.push_back({moving_ids_[item], id});
            }
        });
        check_body_pair_count(pairs.size());
    }
}

CollisionWorld& synchronize_collision_world(const World& world) {
    // Scratch storage is mutable, and no part of the world's state.
    auto& collision_world = const_cast<World&>(world).scratch<CollisionWorld>();
    collision_world.synchronize(world);
    return collision_world;
}

}  // namespace pinwheel::detail
