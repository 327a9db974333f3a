#include <algorithm>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr float bolt_speed = 5;
constexpr float bolt_radius = 9;
constexpr float monster_blocking_radius = 10;
constexpr float item_reach = 22;

// Walking into the corner of an opening steers into the opening, so a corridor needs no exact alignment.
pw::Vec2 compute_walk_position(const pw::TileMap& map, pw::Vec2 from, pw::Vec2 direction, float speed) {
    const pw::Slide slide = map.slide(from, agent_size, direction * speed);
    const pw::Vec2 tile_centre = map.centre(map.cell_at(from));
    const bool straight = direction.x == 0 || direction.y == 0;
    if (straight && (slide.blocked_x || slide.blocked_y) &&
        map.passable(map.cell_at(tile_centre + direction * tile_size))) {
        const pw::Vec2 correction =
            direction.x == 0 ? pw::Vec2{tile_centre.x - from.x, 0} : pw::Vec2{0, tile_centre.y - from.y};
        return map.slide(slide.centre, agent_size, pw::normalized(correction) * speed).centre;
    }
    return slide.centre;
}

bool is_blocked_by_monster(const pw::World& world, pw::Vec2 from, pw::Vec2 to) {
    bool found = false;
    world.each([&](const pw::Position& at, const Hunting&) {
        found = found || (within(at, to, monster_blocking_radius) && pw::dot(to - from, at - to) > 0);
    });
    return found;
}

void walk_heroes(pw::World& world) {
    world.each([&](pw::Position& at, Agent& agent, const Hero& hero) {
        const pw::Input input = world.input(hero.player);
        const pw::Vec2 direction = pw::normalized({input.axis("left", "right"), input.axis("up", "down")});
        if (direction != pw::Vec2{}) {
            agent.facing = direction;
            const pw::Vec2 to = compute_walk_position(world.resource<const pw::TileMap>(), at, direction, hero.speed());
            at = is_blocked_by_monster(world, at, to) ? pw::Vec2{at} : to;
        }
    });
}

struct Enemy {
    pw::Entity entity;
    pw::Vec2 offset;
};

bool has_line_of_sight(const pw::TileMap& map, pw::Vec2 from, pw::Vec2 to) {
    const int steps = static_cast<int>(pw::length(to - from) / 2) + 1;
    for (int step = 1; step < steps; ++step) {
        if (map.opaque(map.cell_at(pw::lerp(from, to, static_cast<float>(step) / static_cast<float>(steps))))) {
            return false;
        }
    }
    return true;
}

/// Returns the monsters and other parties' heroes within `reach` pixels of `from`, nearest first.
std::vector<Enemy> find_enemies_near(const pw::World& world, pw::Vec2 from, float reach, int party) {
    std::vector<Enemy> enemies;
    world.each([&](pw::Entity entity, const pw::Position& at, const Agent&, const Hero* hero) {
        if (within(at, from, reach) && (hero == nullptr || hero->party != party) &&
            has_line_of_sight(world.resource<pw::TileMap>(), from, at)) {
            enemies.push_back({entity, at - from});
        }
    });
    std::ranges::stable_sort(enemies, {}, [](const Enemy& enemy) { return pw::dot(enemy.offset, enemy.offset); });
    return enemies;
}

int roll_damage(pw::World& world, const Hero& hero) {
    const int points = hero.damage() + world.random().integer(-1, 1);
    return hero.calling == Calling::rogue && world.random().chance(0.25F) ? 3 * points : points;
}

/// An attack with no enemy in range hits an item in front, or else the adjacent tile. Returns whether it hit either.
bool strike_scenery(pw::World& world, pw::Entity attacker, pw::Vec2 from, pw::Vec2 facing, int points) {
    const auto& map = world.resource<const pw::TileMap>();
    pw::Entity item;
    world.each([&](pw::Entity entity, const pw::Position& at, const Item&) {
        if (within(at, from + facing * (item_reach / 2), item_reach / 2) && has_line_of_sight(map, from, at)) {
            item = entity;
        }
    });
    if (item) {
        world.emit(Damage{item, attacker, points});
        return true;
    }
    const pw::Vec2 tile_centre = map.centre(map.cell_at(from));
    // Never the diagonal tile, which could not be entered afterwards.
    for (const pw::Vec2 direction : {pw::Vec2{facing.x, 0}, pw::Vec2{0, facing.y}}) {
        if (const pw::Cell cell = map.cell_at(tile_centre + direction * tile_size); map.destructible(cell)) {
            strike_tile(world, cell, attacker, points);
            return true;
        }
    }
    return false;
}

// A hero turns to the nearest enemy in range, so eight input directions suffice for aiming.
void perform_attack(pw::World& world, pw::Entity attacker, pw::Vec2 at, Agent& agent, const Hero& hero) {
    const float reach = stats_of(hero.calling).reach;
    const std::vector<Enemy> enemies = find_enemies_near(world, at, reach, hero.party);
    const int points = roll_damage(world, hero);
    if (!enemies.empty() && enemies.front().offset != pw::Vec2{}) {
        agent.facing = pw::normalized(enemies.front().offset);
    }
    world.emit(Attacked{at});
    if (enemies.empty() && strike_scenery(world, attacker, at, agent.facing, points)) {
        return;
    }
    if (hero.calling == Calling::mage) {
        world.spawn(pw::Position{at},
                    Bolt{attacker, agent.facing * bolt_speed, points, static_cast<int>(reach / bolt_speed) + 1});
        return;
    }
    for (const Enemy& enemy : enemies) {
        if (&enemy == &enemies.front() ||
            (hero.calling == Calling::warrior && pw::dot(enemy.offset, agent.facing) >= 0)) {
            world.emit(Damage{enemy.entity, attacker, points});
        }
    }
}

void attack_with_heroes(pw::World& world) {
    world.each([&](pw::Entity entity, const pw::Position& at, Agent& agent, const Hero& hero) {
        const pw::Input input = world.input(hero.player);
        if ((input.held("attack") || input.pressed("attack")) && world.tick() >= agent.ready_on) {
            agent.ready_on = world.tick() + hero.cooldown();
            perform_attack(world, entity, at, agent, hero);
        }
    });
}

/// Moves a bolt. Returns false if it must be destroyed.
bool move_bolt(pw::World& world, pw::Position& at, Bolt& bolt) {
    const auto* caster = world.find<const Hero>(bolt.caster);
    if (caster == nullptr || --bolt.ticks_left < 0) {
        return false;
    }
    if (const std::vector<Enemy> enemies = find_enemies_near(world, at, bolt_radius, caster->party); !enemies.empty()) {
        world.emit(Damage{enemies.front().entity, bolt.caster, bolt.damage});
        return false;
    }
    at += bolt.velocity;
    const auto& map = world.resource<const pw::TileMap>();
    strike_tile(world, map.cell_at(at), bolt.caster, bolt.damage);
    return map.passable(map.cell_at(at));
}

void move_bolts(pw::World& world) {
    world.each([&](pw::Entity entity, pw::Position& at, Bolt& bolt) {
        if (!move_bolt(world, at, bolt)) {
            world.destroy(entity);
        }
    });
}

void gain_experience(pw::World& world, pw::Entity entity, int points) {
    auto& hero = world.get<Hero>(entity);
    auto& health = world.get<Health>(entity);
    hero.experience += points;
    while (hero.experience >= get_required_experience(hero.level)) {
        hero.experience -= get_required_experience(hero.level++);
        health.most = hero.most_health();
        health.points = std::min(health.most, health.points + health.most / 3);
        add_log_message(world, hero.name + " reaches level " + std::to_string(hero.level) + "!");
        world.emit(LevelGained{hero.player, hero.level, world.get<const pw::Position>(entity)});
    }
}

void reward_kill(pw::World& world, const Destroyed& destroyed) {
    const auto* monster = world.find<const Monster>(destroyed.target);
    auto* hero = world.find<Hero>(destroyed.attacker);
    if (monster == nullptr || hero == nullptr) {
        return;
    }
    const SpeciesStats& stats = stats_of(monster->species);
    const int worth = stats.worth * world.resource<const Stage>().settings.toughness / 100;
    ++hero->kills;
    add_log_message(world, "You slay the " + std::string{stats.name} + ".", hero->player);
    add_glory(world, hero->party, worth);
    gain_experience(world, destroyed.attacker, worth);
}

}  // namespace

void add_hero_rules(pw::Game& game) {
    game.on<pw::Tick>(walk_heroes);
    game.on<pw::Tick>(attack_with_heroes);
    game.on<pw::Tick>(move_bolts);
    game.on<Destroyed>(reward_kill);
}

}  // namespace arena
