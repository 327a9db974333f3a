#include "rules.hpp"

namespace {

void drop_coin(pw::World& world) {
    const pw::Vec2 at = world.random().point_in(pw::Rect::around(world.field().centre(), {560, 400}));
    world.spawn(Coin{}, pw::Position{at}, pw::Shape::circle(8, pw::colors::yellow));
}

void add_hero(pw::World& world, const pw::Joined& joined) {
    world.spawn(Hero{joined.player}, pw::Position{world.field().centre()}, pw::Shape::box({24, 24}, pw::colors::cyan));
}

void remove_hero(pw::World& world, const pw::Left& left) {
    world.each([&](pw::Entity entity, const Hero& hero) {
        if (hero.player == left.player) {
            world.destroy(entity);
        }
    });
}

void walk(pw::World& world) {
    world.each([&](const Hero& hero, pw::Position& at) {
        const pw::Input input = world.input(hero.player);
        at += 4 * pw::normalized({input.axis("left", "right"), input.axis("up", "down")});
    });
}

void collect(pw::World& world) {
    world.each([&](const Hero&, const pw::Position& at) {
        const pw::Entity coin = world.single<Coin>();
        if (pw::length(world.get<const pw::Position>(coin) - at) < 20) {
            world.destroy(coin);
            world.resource<Score>().points += 1;
            drop_coin(world);
        }
    });
}

}  // namespace

pw::Game make_game() {
    pw::Game game{"starter", {640, 480}};
    game.actions({"left", "right", "up", "down"});
    game.setup(drop_coin);
    game.on<pw::Joined>(add_hero);
    game.on<pw::Left>(remove_hero);
    game.on<pw::Tick>(walk);
    game.on<pw::Tick>(collect);
    return game;
}
