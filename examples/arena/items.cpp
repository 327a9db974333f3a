#include <algorithm>
#include "rules_internal.hpp"

namespace arena {

namespace {

constexpr float pick_up_reach = 11;
constexpr float drop_chance = 0.15F;

constexpr std::array<std::string_view, 7> weapon_names{"old blade",   "bronze sword", "iron sword", "steel sword",
                                                       "elven sabre", "runed sword",  "dragon fang"};
constexpr std::array<std::string_view, 7> armour_names{"rags",       "leather coat", "chain mail", "scale mail",
                                                       "plate mail", "runed plate",  "dragon hide"};

// A hero takes only an improvement, and drops the item that it replaces. Returns whether `item` was taken.
bool try_take_item(pw::World& world, Hero& hero, Item item, pw::Vec2 at) {
    if (item.kind == Item::Kind::potion) {
        const int before = std::exchange(hero.potions, std::min(hero.potions + 1, most_potions));
        return hero.potions != before;
    }
    int& power = item.kind == Item::Kind::weapon ? hero.weapon : hero.armour;
    if (item.power <= power) {
        return false;
    }
    if (const int old = std::exchange(power, item.power); old > 0) {
        spawn_item(world, at, {item.kind, old});
    }
    return true;
}

void pick_up_items(pw::World& world) {
    world.each([&](const pw::Position& at, Hero& hero, Hardness& hardness) {
        world.each([&](pw::Entity entity, const pw::Position& item_position, const Item& item) {
            if (within(at, item_position, pick_up_reach) && try_take_item(world, hero, item, item_position)) {
                hardness.points = hero.hardness();
                add_log_message(world, "You pick up the " + item.name() + ".", hero.player);
                world.emit(PickedUp{hero.player, item, item_position});
                world.destroy(entity);
            }
        });
    });
}

void drink_potion(pw::World& world, const pw::Pressed& pressed) {
    const pw::Entity drinker = world.resource<const Seats>().of(pressed.player).hero;
    if (!world.alive(drinker)) {
        return;
    }
    auto& hero = world.get<Hero>(drinker);
    auto& health = world.get<Health>(drinker);
    if (hero.potions == 0 || health.points == health.most) {
        add_log_message(world, hero.potions == 0 ? "You have no potion." : "You are not hurt.", hero.player);
        return;
    }
    --hero.potions;
    health.points = std::min(health.most, health.points + health.most / 2);
    add_log_message(world, "You drink a potion and feel better.", hero.player);
    world.emit(Drank{hero.player, world.get<const pw::Position>(drinker)});
}

void drop_loot(pw::World& world, const Destroyed& destroyed) {
    if (destroyed.victim == Victim::monster && world.random().chance(drop_chance)) {
        spawn_item(world, destroyed.at, pick_item(world));
    }
}

}  // namespace

std::string Item::name() const {
    if (kind == Kind::potion) {
        return "healing potion";
    }
    const auto& names = kind == Kind::weapon ? weapon_names : armour_names;
    const std::string name{names[std::min(static_cast<std::size_t>(power), names.size() - 1)]};
    return power > 0 ? name + " +" + std::to_string(power) : name;
}

pw::Entity spawn_item(pw::World& world, pw::Vec2 at, Item item) {
    const bool is_potion = item.kind == Item::Kind::potion;
    const int health = is_potion ? 12 : 24;
    return world.spawn(item, pw::Position{at}, Health{health, health}, Hardness{is_potion ? 0 : 3 + item.power});
}

Item pick_item(pw::World& world) {
    using enum Item::Kind;
    const Item::Kind kind = world.random().pick(std::array{weapon, armour, potion, potion});
    const int stage = world.resource<const Stage>().number;
    const int power = world.random().integer(stage, stage + 1);
    return {kind, kind == weapon ? power : kind == armour ? (power + 1) / 2 : 1};
}

void add_item_rules(pw::Game& game) {
    game.on_press("use", drink_potion);
    game.on<pw::Tick>(pick_up_items);
    game.on<Destroyed>(drop_loot);
}

}  // namespace arena
