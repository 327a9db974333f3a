#pragma once

#include <algorithm>
#include <pinwheel/components/widgets.hpp>
#include <pinwheel/tiles/paths.hpp>
#include "rules_internal.hpp"

namespace arena {

/// Plays by commands alone: it fights what hunts it, fetches what is worth having, and makes for an exit.
class Bot {
public:
    explicit Bot(int player = 0) : player_{player} {}

    /// The commands for the tick after `world`.
    std::vector<pw::Value> play(const pw::Snapshot& world) {
        commands_.clear();
        const pw::Entity me = world.resource<Seats>().of(player_).hero;
        if (!world.alive(me)) {
            route_.clear();
            tap("start");
            return commands_;
        }
        const pw::Vec2 at = world.get<pw::Position>(me);
        const auto& health = world.get<Health>(me);
        if (health.points < health.most / 2 && world.get<Hero>(me).potions > 0) {
            tap("use");
        }
        bool threatened = false;
        world.each(
            [&](const pw::Position& other, const Hunting&) { threatened = threatened || within(at, other, 24); });
        const pw::Vec2 way = threatened && world.tick() % 120 < 100 ? pw::Vec2{} : next_point(world, me) - at;
        hold(world, "attack", threatened);
        hold(world, "left", way.x < -1);
        hold(world, "right", way.x > 1);
        hold(world, "up", way.y < -1);
        hold(world, "down", way.y > 1);
        return commands_;
    }

private:
    void tap(pw::Name action) {
        commands_.emplace_back(pw::Pressed{action, player_});
        commands_.emplace_back(pw::Released{action, player_});
    }

    void hold(const pw::Snapshot& world, pw::Name action, bool down) {
        if (down != world.input(player_).held(action)) {
            commands_.push_back(down ? pw::Value{pw::Pressed{action, player_}}
                                     : pw::Value{pw::Released{action, player_}});
        }
    }

    pw::Vec2 next_point(const pw::Snapshot& world, pw::Entity me) {
        const auto& map = world.resource<pw::TileMap>();
        const pw::Vec2 at = world.get<pw::Position>(me);
        if (!route_.empty() && within(at, map.centre(route_.back()), 3)) {
            route_.pop_back();
        }
        if (const auto loot = route_to_loot(world, me); loot && (route_.empty() || !fetching_)) {
            follow(*loot, true);
        } else if (route_.empty() || !within(at, map.centre(route_.back()), 2 * tile_size)) {
            follow(pw::find_path(map, map.cell_at(at), world.resource<Stage>().exits.front()).value(), false);
        }
        return map.centre(route_.back());
    }

    static std::optional<pw::Path> route_to_loot(const pw::Snapshot& world, pw::Entity me) {
        const auto& map = world.resource<pw::TileMap>();
        const auto& hero = world.get<Hero>(me);
        const pw::Vec2 at = world.get<pw::Position>(me);
        std::optional<pw::Path> path;
        world.each([&](const pw::Position& lies, const Item& item) {
            const bool is_selected = item.kind == Item::Kind::potion
                ? hero.potions<most_potions : item.power>(item.kind == Item::Kind::weapon ? hero.weapon : hero.armour);
            if (!path && is_selected && within(at, lies, 8 * tile_size)) {
                path = pw::find_path(map, map.cell_at(at), map.cell_at(lies), {.range = 14});
            }
        });
        return path;
    }

    void follow(const pw::Path& path, bool fetching) {
        route_.assign(path.cells.rbegin(), path.cells.rend());
        fetching_ = fetching;
    }

    int player_;
    bool fetching_ = false;
    std::vector<pw::Cell> route_;  // The next tile is last.
    std::vector<pw::Value> commands_;
};

}  // namespace arena
