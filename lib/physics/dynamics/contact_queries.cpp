#include <pinwheel/physics/dynamics.hpp>
#include "physics/dynamics/collision_hooks.hpp"
#include "physics/dynamics/contacts.hpp"
#include "physics/dynamics/sleep_hash.hpp"

namespace pinwheel {
namespace {

bool are_both_alive(const World& world, const BodyContact& contact) {
    return world.alive(contact.a) && (!contact.b || world.alive(contact.b));
}

/// Appends the contacts of `entity` that it or a neighbour holds in its Asleep.
void append_sleeping_contacts(const World& world, detail::CollisionWorld& collision, Entity entity,
                              std::vector<BodyContact>& contacts) {
    std::vector<Entity> owners;
    std::vector<detail::ProxyId> proxies;
    for (auto id = collision.get_first_proxy(entity); id != detail::no_proxy; id = collision.get_proxy(id).next) {
        collision.find_proxies(collision.get_bounds(id).expand(detail::sleep_dependency_margin), proxies);
        for (const detail::ProxyId neighbour : proxies) {
            owners.push_back(collision.get_proxy(neighbour).entity);
        }
    }
    std::ranges::sort(owners);
    owners.erase(std::ranges::unique(owners).begin(), owners.end());
    for (const Entity owner : owners) {
        if (const auto* asleep = world.find<Asleep>(owner)) {
            std::ranges::copy_if(asleep->contacts, std::back_inserter(contacts), [&](const BodyContact& contact) {
                return (contact.a == entity || contact.b == entity) && are_both_alive(world, contact);
            });
        }
    }
}

}  // namespace

std::vector<BodyContact> get_body_contacts(const World& world, Entity entity) {
    std::vector<BodyContact> contacts;
    if (!world.alive(entity)) {
        return contacts;
    }
    std::ranges::copy_if(world.resource<AwakeContacts>().contacts, std::back_inserter(contacts),
                         [&](const BodyContact& contact) {
                             return (contact.a == entity || contact.b == entity) && are_both_alive(world, contact);
                         });
    append_sleeping_contacts(world, detail::synchronize_collision_world(world), entity, contacts);
    std::ranges::stable_sort(contacts, detail::is_contact_before);
    return contacts;
}

void detail::append_body_contacts(const World& world, std::vector<Collided>& contacts) {
    if (world.count<RigidBody>() == 0) {
        return;
    }
    std::vector<BodyContact> found;
    std::ranges::copy_if(
        world.resource<AwakeContacts>().contacts, std::back_inserter(found), [&](const BodyContact& contact) {
            return (world.has<Touching>(contact.a) || world.has<Touching>(contact.b)) && are_both_alive(world, contact);
        });
    if (world.count<Asleep>() != 0) {
        CollisionWorld& collision = synchronize_collision_world(world);
        world.each([&](Entity entity, const Touching&) { append_sleeping_contacts(world, collision, entity, found); });
    }
    for (const BodyContact& contact : found) {
        if (contact.b) {
            const Collided collided{contact.a, contact.b, contact.normal, contact.point};
            contacts.push_back(contact.a < contact.b ? collided : collided.swapped());
        }
    }
}

}  // namespace pinwheel
