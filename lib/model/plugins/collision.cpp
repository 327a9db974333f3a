#include <pinwheel/model/plugins/collision.hpp>
#include <set>
#include "physics/contact_finder.hpp"
#include "physics/dynamics/collision_hooks.hpp"
#include "physics/kinematic_solver.hpp"

namespace pinwheel {
namespace {

using EntityPair = std::pair<Entity, Entity>;

/// Returns the sorted pairs that the Touching components list, and empties those lists.
std::vector<EntityPair> take_touching_pairs(World& world) {
    std::vector<EntityPair> pairs;
    world.each([&](Entity entity, Touching& touching) {
        for (const Entity other : touching.others) {
            pairs.emplace_back(std::min(entity, other), std::max(entity, other));
        }
        touching.others.clear();
    });
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

bool add_touching_entity(World& world, Entity entity, Entity other) {
    auto* touching = world.find<Touching>(entity);
    if (touching != nullptr) {
        touching->others.push_back(other);
    }
    return touching != nullptr;
}

void update_touching(World& world, std::span<const Collided> contacts) {
    const std::vector<EntityPair> previous_pairs = take_touching_pairs(world);
    std::vector<bool> persists(previous_pairs.size());
    std::vector<ContactBegan> began_events;
    for (const Collided& contact : contacts) {
        const bool a_tracks = add_touching_entity(world, contact.a, contact.b);
        const bool b_tracks = add_touching_entity(world, contact.b, contact.a);
        const EntityPair pair{contact.a, contact.b};
        if (const auto previous = std::lower_bound(previous_pairs.begin(), previous_pairs.end(), pair);
            previous != previous_pairs.end() && *previous == pair) {
            persists[previous - previous_pairs.begin()] = true;
        } else if (a_tracks || b_tracks) {
            began_events.push_back({contact.a, contact.b, contact.normal});
        }
    }
    world.each([](Touching& touching) { std::sort(touching.others.begin(), touching.others.end()); });
    for (std::size_t i = 0; i < previous_pairs.size(); ++i) {
        if (!persists[i]) {
            world.emit(ContactEnded{previous_pairs[i].first, previous_pairs[i].second});
        }
    }
    for (const ContactBegan& began : began_events) {
        world.emit(began);
    }
}

/// Returns `contacts`, followed by one contact for each other pair that the rigid-body solver keeps touching.
std::vector<Collided> add_body_contacts(const World& world, std::span<const Collided> contacts) {
    std::vector<Collided> body_contacts;
    detail::append_body_contacts(world, body_contacts);
    std::vector<Collided> all{contacts.begin(), contacts.end()};
    if (body_contacts.empty()) {
        return all;
    }
    const auto get_pair = [](const Collided& contact) { return EntityPair{contact.a, contact.b}; };
    std::set<EntityPair> pairs;
    std::ranges::transform(contacts, std::inserter(pairs, pairs.end()), get_pair);
    std::ranges::stable_sort(body_contacts, {}, get_pair);
    std::ranges::copy_if(body_contacts, std::back_inserter(all),
                         [&](const Collided& contact) { return pairs.insert(get_pair(contact)).second; });
    return all;
}

void step_collision(World& world) {
    const std::span<const Collided> contacts = world.scratch<detail::ContactFinders>().contacts.step(world);
    if (world.count<Touching>() != 0) {
        update_touching(world, add_body_contacts(world, contacts));
    }
    for (const Collided& contact : contacts) {
        world.emit(contact);
    }
}

}  // namespace

void collision(Game& game) {
    game.on<BeforeTick>(detail::begin_kinematic_tick);
    game.on<Tick>(step_collision);
}

std::span<const Collided> overlaps(World& world) {
    return world.scratch<detail::ContactFinders>().overlaps.find_overlaps(world);
}

}  // namespace pinwheel
