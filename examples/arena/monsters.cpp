#include <algorithm>
#include <set>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr int roam_step_ticks = 48;
constexpr int detection_interval = 4;
constexpr int max_chase_distance = 20;
constexpr int recovery_ticks = 36;
constexpr float attack_start_range = 16;
constexpr float attack_hit_range = 23;

/// The data of a hero that monsters use.
struct Target {
    pw::Entity hero;
    pw::Vec2 at;
    const pw::TileFog* fog;
};

std::vector<Target> collect_targets(const pw::World& world) {
    std::vector<Target> targets;
    world.each([&](pw::Entity entity, const pw::Position& at, const Hero& hero) {
        targets.push_back({entity, at, &world.resource<Parties>().of(hero.party).fog});
    });
    return targets;
}

int scale_by_toughness(const pw::World& world, int value) {
    return value * world.resource<Stage>().settings.toughness / 100;
}

void start_hunting(pw::World& world, pw::Entity monster) {
    world.remove<Roaming>(monster);
    world.add(monster, Hunting{});
}

// A roaming step runs between the centres of two floor tiles, so it needs no collision test. Monsters choose their
// next step on different ticks, by slot, which spreads the work evenly.
void move_roaming_monsters(pw::World& world) {
    const auto& map = world.resource<const pw::TileMap>();
    const auto phase = static_cast<std::uint32_t>(world.tick() % roam_step_ticks);
    world.each([&](pw::Entity monster, pw::Position& at, Roaming& roaming) {
        if (monster.slot % roam_step_ticks == phase) {
            const pw::Cell current = map.cell_at(at);
            const pw::Cell destination = current + world.random().pick(cardinal_directions);
            const bool can_move =
                within(at, map.centre(current), 1) && map.passable(destination) && !map.on_border(destination);
            roaming.step = (map.centre(can_move ? destination : current) - at) / roam_step_ticks;
        }
        at += roaming.step;
    });
}

// Visibility is symmetric, so the party's field of view also gives the monsters that see it. Each hero is checked on
// a different tick, because a check iterates over every monster.
void detect_heroes(pw::World& world) {
    const auto& map = world.resource<const pw::TileMap>();
    for (const Target& target : collect_targets(world)) {
        if ((world.tick() + world.get<const Hero>(target.hero).player) % detection_interval != 0) {
            continue;
        }
        world.each([&](pw::Entity entity, const pw::Position& at, const Monster& monster, const Roaming&) {
            if (within(at, target.at, sight_tiles * tile_size) &&
                within(at, target.at, stats_of(monster.species).sight) &&
                target.fog->sight(map.cell_at(at)) == pw::Sight::visible) {
                start_hunting(world, entity);
            }
        });
    }
}

/// Moves the hunting monsters for one tick. One DistanceField from the heroes gives every monster its shortest path.
class PursuitStep {
public:
    explicit PursuitStep(pw::World& world)
        : world_{world},
          map_{world.resource<const pw::TileMap>()},
          targets_{collect_targets(world)},
          paths_{map_, get_target_cells(), {.ways = pw::Ways::eight, .range = max_chase_distance}} {
        world.each([&](const pw::Position& at, const Hunting&) { occupied_cells_.insert(map_.cell_at(at)); });
    }

    void update_monster(pw::Entity entity, pw::Position& at, Agent& agent, Hunting& hunting,
                        const SpeciesStats& stats) {
        const std::optional<double> distance = paths_.distance(map_.cell_at(at));
        if (!distance) {
            world_.remove<Hunting>(entity);
            world_.add(entity, Roaming{});
            return;
        }
        const Target& target =
            *std::ranges::min_element(targets_, {}, [&](const Target& p) { return pw::length(p.at - at); });
        const bool no_wall_between = *distance <= 2;
        if (hunting.wind_up > 0) {
            if (--hunting.wind_up == 0) {
                agent.ready_on = world_.tick() + recovery_ticks;
                if (no_wall_between && within(at, target.at, attack_hit_range)) {
                    world_.emit(Damage{target.hero, entity, scale_by_toughness(world_, stats.damage)});
                }
            }
        } else if (no_wall_between && within(at, target.at, attack_start_range)) {
            agent.facing = pw::normalized(target.at - at);
            hunting.wind_up = world_.tick() >= agent.ready_on ? stats.wind_up : 0;
        } else {
            move_towards(at, agent, *distance <= 1 ? target.at : map_.centre(choose_next_cell(map_.cell_at(at))),
                         stats.speed);
        }
    }

private:
    [[nodiscard]] std::vector<pw::Cell> get_target_cells() const {
        std::vector<pw::Cell> cells;
        for (const Target& target : targets_) {
            cells.push_back(map_.cell_at(target.at));
        }
        return cells;
    }

    // Hunting monsters avoid occupied tiles, so they queue in a corridor and spread out in a room.
    [[nodiscard]] pw::Cell choose_next_cell(pw::Cell current) const {
        if (const pw::Cell best = paths_.next(current).value_or(current); !occupied_cells_.contains(best)) {
            return best;
        }
        for (const pw::Cell direction : cardinal_directions) {
            const std::optional<double> distance = paths_.distance(current + direction);
            if (distance && distance < paths_.distance(current) && !occupied_cells_.contains(current + direction)) {
                return current + direction;
            }
        }
        return current;
    }

    void move_towards(pw::Position& at, Agent& agent, pw::Vec2 goal, float speed) {
        if (!within(at, goal, speed)) {
            agent.facing = pw::normalized(goal - at);
            at = map_.slide(at, agent_size, agent.facing * speed).centre;
            occupied_cells_.insert(map_.cell_at(at));
        }
    }

    pw::World& world_;
    const pw::TileMap& map_;
    std::vector<Target> targets_;
    pw::DistanceField paths_;
    std::set<pw::Cell> occupied_cells_;
};

void hunt_heroes(pw::World& world) {
    if (world.count<Hunting>() > 0) {
        PursuitStep pursuit{world};
        world.each([&](pw::Entity entity, pw::Position& at, Agent& agent, Hunting& hunting, const Monster& monster) {
            pursuit.update_monster(entity, at, agent, hunting, stats_of(monster.species));
        });
    }
}

void start_hunting_when_hurt(pw::World& world, const Hurt& hurt) {
    if (world.has<Roaming>(hurt.target)) {
        start_hunting(world, hurt.target);
    }
}

}  // namespace

pw::Entity spawn_monster(pw::World& world, pw::Vec2 at, Species species) {
    const int health = scale_by_toughness(world, stats_of(species).health);
    return world.spawn(Monster{species}, Agent{}, Roaming{}, pw::Position{at}, Health{health, health},
                       Hardness{stats_of(species).hardness});
}

Species pick_species(pw::World& world) {
    using enum Species;
    // Deeper stages skip the first, weaker entries.
    constexpr std::array weighted_species{rat,    rat,    rat,    rat,    rat,      bat,      bat,      bat, bat,
                                          goblin, goblin, goblin, goblin, skeleton, skeleton, skeleton, ogre};
    const int first = std::min(2 * (world.resource<const Stage>().number - 1), 8);
    return weighted_species.at(
        static_cast<std::size_t>(world.random().integer(first, static_cast<int>(weighted_species.size()) - 1)));
}

void add_monster_rules(pw::Game& game) {
    game.on<pw::Tick>(move_roaming_monsters);
    game.on<pw::Tick>(detect_heroes);
    game.on<pw::Tick>(hunt_heroes);
    game.on<Hurt>(start_hunting_when_hurt);
}

}  // namespace arena
