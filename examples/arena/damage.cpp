#include <algorithm>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr int wall_health = 16;
constexpr int wall_hardness = 2;
constexpr float knockback_distance = 3;

Victim get_victim_kind(const pw::World& world, pw::Entity target) {
    if (world.has<Agent>(target)) {
        return world.has<Hero>(target) ? Victim::hero : Victim::monster;
    }
    return world.has<Wall>(target) ? Victim::wall : Victim::item;
}

bool are_in_same_party(const pw::World& world, pw::Entity a, pw::Entity b) {
    return world.has<Hero>(a) && world.has<Hero>(b) && world.get<Hero>(a).party == world.get<Hero>(b).party;
}

void take_damage(pw::World& world, const Damage& damage) {
    auto* health = world.find<Health>(damage.target);
    if (health == nullptr || health->points == 0 || are_in_same_party(world, damage.target, damage.attacker)) {
        return;
    }
    const int points = std::max(1, damage.points - world.get<const Hardness>(damage.target).points);
    health->points = std::max(0, health->points - points);
    health->hurt_on = world.tick();

    const Victim victim = get_victim_kind(world, damage.target);
    auto& at = world.get<pw::Position>(damage.target);
    if (const auto* from = world.find<const pw::Position>(damage.attacker); from && victim == Victim::monster) {
        at = world.resource<const pw::TileMap>()
                 .slide(at, agent_size, pw::normalized(at - *from) * knockback_distance)
                 .centre;
    }
    world.emit(Hurt{damage.target, victim, at, points});
    if (health->points == 0) {
        world.emit(Destroyed{damage.target, damage.attacker, victim, at});
    }
}

void remove_destroyed(pw::World& world, const Destroyed& destroyed) {
    if (const auto* wall = world.find<const Wall>(destroyed.target)) {
        world.resource<pw::TileMap>().dig(wall->cell, rubble_tile);
    }
    world.destroy(destroyed.target);
}

}  // namespace

void strike_tile(pw::World& world, pw::Cell cell, pw::Entity attacker, int points) {
    const auto& map = world.resource<const pw::TileMap>();
    if (!map.destructible(cell)) {
        return;
    }
    pw::Entity target;
    world.each([&](pw::Entity entity, const Wall& wall) {
        if (wall.cell == cell) {
            target = entity;
        }
    });
    if (!target) {
        target = world.spawn(Wall{cell}, pw::Position{map.centre(cell)}, Health{wall_health, wall_health},
                             Hardness{wall_hardness});
    }
    world.emit(Damage{target, attacker, points});
}

void add_damage_rules(pw::Game& game) {
    game.on<Damage>(take_damage);
    game.on<Destroyed>(remove_destroyed);
}

}  // namespace arena
