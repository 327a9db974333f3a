#include "physics/dynamics/sleep_manager.hpp"
#include <ranges>
#include "physics/dynamics/contacts.hpp"
#include "physics/dynamics/joints.hpp"

namespace pinwheel::detail {
namespace {

/// Returns the living entity in `slot`, or none.
Entity find_entity_in_slot(const World& world, std::uint32_t slot) {
    const Page* page = world.get_store().page(number_of<EntityAlive>, slot);
    return page != nullptr && page->has(slot) ? Entity{slot, world.get_store().generation(slot).value} : Entity{};
}

/// Returns the second elements of the pairs in `pairs` whose first element is `key`.
template <class Key>
auto find_values(const std::set<std::pair<Key, std::uint32_t>>& pairs, Key key) {
    return std::ranges::subrange{pairs.lower_bound({key, 0}), pairs.upper_bound({key, Entity::no_slot})} |
           std::views::values;
}

}  // namespace

SleepManager::SleepManager() : sleep_tracker_{type_of<Asleep>()} {
    for (const Type* type : {&type_of<EntityGeneration>(), &type_of<Position>(), &type_of<Heading>(),
                             &type_of<Velocity>(), &type_of<Spin>(), &type_of<Acceleration>(), &type_of<AppliedForce>(),
                             &type_of<RigidBody>(), &type_of<Collider>(), &type_of<MoreColliders>(),
                             &type_of<ConvexCollider>(), &type_of<CompoundCollider>(), &type_of<ChainCollider>(),
                             &type_of<RotatesCollider>(), &type_of<Sensor>(), &type_of<Solid>(), &type_of<OneWay>()}) {
        trackers_.emplace_back(*type);
    }
    trackers_.emplace_back(type_of<Blockable>(), ChangeTracker::Comparison::presence);
    for_each_joint_type([&]<class Joint> { trackers_.emplace_back(type_of<Joint>()); });
}

void SleepManager::set_dependencies(std::uint32_t slot, std::span<const std::uint32_t> dependencies) {
    std::vector<std::uint32_t>& indexed = sleepers_[slot].dependencies;
    for (const std::uint32_t dependency : indexed) {
        dependents_.erase({dependency, slot});
    }
    indexed.assign(dependencies.begin(), dependencies.end());
    for (const std::uint32_t dependency : indexed) {
        dependents_.emplace(dependency, slot);
    }
}

void SleepManager::update_index(const World& world, std::uint32_t slot) {
    sleepers_.resize(std::max(sleepers_.size(), std::size_t{slot} + 1));
    Sleeper& sleeper = sleepers_[slot];
    if (sleeper.entity) {
        island_members_.erase({sleeper.island, slot});
        islands_to_count_.insert(sleeper.island);
        set_dependencies(slot, {});
        sleeper.entity = {};
    }
    const Entity entity = find_entity_in_slot(world, slot);
    if (const auto* asleep = world.find<Asleep>(entity)) {
        sleeper.entity = entity;
        sleeper.island = asleep->island;
        island_members_.emplace(sleeper.island, slot);
        islands_to_count_.insert(sleeper.island);
        suspects_.insert(slot);
    }
}

void SleepManager::find_affected_sleepers(const World& world, CollisionWorld& collision, std::uint32_t slot) {
    const Entity entity = find_entity_in_slot(world, slot);
    if (slot < sleepers_.size() && sleepers_[slot].entity) {
        if (sleepers_[slot].entity != entity) {
            update_index(world, slot);
        }
        suspects_.insert(slot);
    }
    for (auto pair = dependents_.lower_bound({slot, 0}); pair != dependents_.end() && pair->first == slot; ++pair) {
        suspects_.insert(pair->second);
    }
    if (!entity || is_dynamic_body(world, entity)) {
        return;
    }
    for (ProxyId id = collision.get_first_proxy(entity); id != no_proxy; id = collision.get_proxy(id).next) {
        if (collision.get_proxy(id).has_role(solid_role | blockable_role)) {
            collision.find_proxies(collision.get_bounds(id).expand(2 * sleep_dependency_margin), proxies_);
            for (const ProxyId neighbour : proxies_) {
                suspects_.insert(collision.get_proxy(neighbour).entity.slot);
            }
        }
    }
}

bool SleepManager::is_unchanged(const World& world, CollisionWorld& collision, std::uint32_t slot) {
    const Entity entity = sleepers_[slot].entity;
    const std::uint64_t hash = hasher_.compute_hash(world, collision, entity);
    set_dependencies(slot, hasher_.get_dependencies());
    return hash == world.get<Asleep>(entity).state_hash;
}

void SleepManager::wake_changed_islands(World& world) {
    if (world.count<Asleep>() == 0) {
        return;
    }
    const World& current = world;
    CollisionWorld& collision = synchronize_collision_world(current);
    sleep_tracker_.poll(current, changed_sleepers_);
    changed_sleepers_.for_each([&](std::uint32_t slot) { update_index(current, slot); });
    changed_sleepers_.clear();
    for (ChangeTracker& tracker : trackers_) {
        tracker.poll(current, changed_slots_);
    }
    changed_slots_.for_each([&](std::uint32_t slot) { find_affected_sleepers(current, collision, slot); });
    changed_slots_.clear();
    if (const std::uint64_t hash = hash_physics_resources(current); std::exchange(resource_hash_, hash) != hash) {
        for (const auto& [island, slot] : island_members_) {
            suspects_.insert(slot);
        }
    }

    islands_to_wake_.clear();
    SlotSet failed;
    suspects_.for_each([&](std::uint32_t slot) {
        if (slot < sleepers_.size() && sleepers_[slot].entity && !is_unchanged(current, collision, slot)) {
            failed.insert(slot);
            islands_to_wake_.push_back(sleepers_[slot].island);
        }
    });
    suspects_.clear();
    suspects_.insert(failed);
    std::erase_if(islands_to_count_, [&](Entity island) {
        const auto members = find_values(island_members_, island);
        const std::ptrdiff_t member_count = std::ranges::distance(members);
        return std::ranges::all_of(members, [&](std::uint32_t slot) {
            return current.get<Asleep>(sleepers_[slot].entity).member_count == member_count;
        });
    });
    islands_to_wake_.insert(islands_to_wake_.end(), islands_to_count_.begin(), islands_to_count_.end());
    wake_islands(world);
}

void SleepManager::wake_islands_of(World& world, std::span<const Entity> bodies) {
    islands_to_wake_.clear();
    for (const Entity body : bodies) {
        islands_to_wake_.push_back(world.get<const Asleep>(body).island);
    }
    wake_islands(world);
}

void SleepManager::wake_islands(World& world) {
    std::ranges::sort(islands_to_wake_);
    islands_to_wake_.erase(std::ranges::unique(islands_to_wake_).begin(), islands_to_wake_.end());
    std::vector<BodyContact> contacts;
    for (const Entity island : islands_to_wake_) {
        for (const std::uint32_t slot : find_values(island_members_, island)) {
            const Entity entity = sleepers_[slot].entity;
            std::ranges::copy_if(world.get<const Asleep>(entity).contacts, std::back_inserter(contacts),
                                 [&](const BodyContact& contact) { return contact.a == entity; });
            world.remove<Asleep>(entity);
        }
    }
    if (!contacts.empty()) {
        std::vector<BodyContact>& awake = world.resource<AwakeContacts>().contacts;
        awake.insert(awake.end(), contacts.begin(), contacts.end());
        std::ranges::stable_sort(awake, is_contact_before);
    }
}

void SleepManager::put_islands_to_sleep(World& world, const StepState& state) {
    // An entity, and the index of the first body of its island.
    std::vector<std::pair<Entity, std::uint32_t>> members;
    for (std::uint32_t index = 1; index < state.end_rigid_body; ++index) {
        if (const StepBody& body = state.bodies[index]; body.falls_asleep) {
            members.emplace_back(body.entity, body.island);
        }
    }
    if (members.empty()) {
        return;
    }
    for (const StepJoint& joint : state.joints) {
        if (const StepBody& body = state.bodies[joint.body]; body.falls_asleep) {
            members.emplace_back(joint.entity, body.island);
        }
    }
    std::vector<std::uint32_t> member_counts(state.end_rigid_body);
    for (const auto& [entity, island] : members) {
        ++member_counts[island];
    }
    CollisionWorld& collision = synchronize_collision_world(world);
    for (const auto& [entity, island] : members) {
        world.add(entity, Asleep{.island = state.bodies[island].entity,
                                 .member_count = member_counts[island],
                                 .state_hash = hasher_.compute_hash(world, collision, entity)});
    }
    if (!world.resource<const AwakeContacts>().contacts.empty()) {
        std::erase_if(world.resource<AwakeContacts>().contacts, [&](const BodyContact& contact) {
            auto* asleep = world.find<Asleep>(contact.a);
            if (asleep != nullptr) {
                asleep->contacts.push_back(contact);
            }
            return asleep != nullptr;
        });
    }
}

}  // namespace pinwheel::detail
