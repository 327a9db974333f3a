#include <pinwheel/model/sim.hpp>
#include "bot.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(rules_test)

using namespace arena;

namespace {

const std::string two_rooms =
    "####################\n"
    "#........#.........#\n"
    "#........#.........#\n"
    "#........#..........\n"
    "#........#.........#\n"
    "#..................#\n"
    "####################\n";

pw::Vec2 centre(pw::Cell cell) {
    return pw::Rect{static_cast<float>(cell.x) * tile_size, static_cast<float>(cell.y) * tile_size, tile_size,
                    tile_size}
        .centre();
}

/// Two empty rooms, with player 0 at the first dialog.
struct Lobby {
    Lobby() {
        sim.step();
        sim.edit([](pw::World& all) { all.each([&](pw::Entity item, const Item&) { all.destroy(item); }); });
    }

    void tap(std::initializer_list<pw::Name> actions, int player = 0) {
        for (const pw::Name action : actions) {
            sim.tap(action, player);
        }
        sim.step();
    }
    void hold(pw::Name action, int ticks) {
        sim.send(pw::Pressed{action});
        sim.step(ticks);
        sim.send(pw::Released{action});
        sim.step();
    }
    void join(int player, std::initializer_list<pw::Name> choices = {"start", "start"}) {
        sim.send(pw::Joined{player});
        tap(choices, player);
    }
    void put(int player, pw::Cell cell) {
        sim.edit([&](pw::World& all) { pw::teleport(all, me(player), centre(cell)); });
    }
    pw::Entity monster(pw::Cell cell, Species species) {
        pw::Entity made;
        sim.edit([&](pw::World& all) { made = spawn_monster(all, centre(cell), species); });
        return made;
    }
    pw::Entity item(pw::Cell cell, Item what) {
        pw::Entity made;
        sim.edit([&](pw::World& all) { made = spawn_item(all, centre(cell), what); });
        return made;
    }
    template <class T>
    [[nodiscard]] T get(pw::Entity entity) const {
        return sim.snapshot().get<T>(entity);
    }
    template <class T>
    [[nodiscard]] T resource() const {
        return sim.snapshot().resource<T>();
    }
    [[nodiscard]] pw::Entity me(int player = 0) const { return resource<Seats>().of(player).hero; }
    [[nodiscard]] Hero hero(int player = 0) const { return get<Hero>(me(player)); }
    [[nodiscard]] int wounds(pw::Entity entity) const { return get<Health>(entity).most - get<Health>(entity).points; }
    [[nodiscard]] pw::Sight sight(pw::Cell cell) const { return party_of(sim.snapshot(), 0).fog.sight(cell); }
    [[nodiscard]] std::string dialog(int player = 0) const {
        const auto dialogs = resource<pw::Dialogs>();
        return dialogs.of(player) != nullptr ? pw::ValueRef{*dialogs.of(player)}.json() : "";
    }

    TempDir directory;
    Options options{.map = directory.write("map.txt", two_rooms), .size = "24x24", .monsters = 0};
    pw::Game game = make_game(options);
    pw::Sim sim{game, {.seed = 1}};
};

/// A warrior in the left room.
struct Room : Lobby {
    Room() {
        tap({"start", "start"});
        put(0, {2, 2});
        sim.step();
    }
};

std::string setup_error(const Options& options) {
    return error_of([&] { return make_game(options).start(1); });
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(character_has_the_name_class_dice_and_party_that_were_shown, Lobby) {
    const Dice first = resource<Seats>().of(0).sheet.dice;
    sim.send(pw::Typed{"Wanda"});
    tap({"down", "left", "down", "attack", "down"});
    const Dice second = resource<Seats>().of(0).sheet.dice;
    BOOST_TEST(!pw::same(first, second));
    BOOST_TEST(contains(dialog(), "Strength " + std::to_string(second.strength)));
    tap({"start", "right"});
    BOOST_TEST(sim.snapshot().count<Hero>() == 0U);
    tap({"start"});
    BOOST_TEST(hero().name == "Wanda");
    BOOST_TEST((hero().calling == Calling::mage));
    BOOST_TEST(pw::same(hero().dice, second));
    BOOST_TEST(hero().party == 1);
    BOOST_TEST(dialog() == "");
}

BOOST_FIXTURE_TEST_CASE(hero_monster_item_and_wall_take_damage_by_one_rule, Room) {
    const pw::Entity ogre = monster({15, 2}, Species::ogre);
    const pw::Entity sword = item({15, 3}, {Item::Kind::weapon, 1});
    put(0, {8, 2});
    tap({"attack"});
    for (const pw::Entity target : {me(), ogre, sword, sim.snapshot().single<Wall>()}) {
        const auto lost = [&](int points) {
            return get<Health>(target).points -
                   game.apply(sim.snapshot(), Damage{target, {}, points}).get<Health>(target).points;
        };
        BOOST_TEST(lost(7) == 7 - get<Hardness>(target).points);
        BOOST_TEST(lost(0) == 1);
        BOOST_TEST(!game.apply(sim.snapshot(), Damage{target, {}, 999}).alive(target));
    }
}

BOOST_FIXTURE_TEST_CASE(inner_walls_can_be_dug_and_the_border_cannot, Room) {
    put(0, {8, 2});
    hold("right", 30);
    BOOST_TEST(get<pw::Position>(me()).x < 9 * tile_size);
    BOOST_TEST((sight({10, 2}) == pw::Sight::hidden));
    hold("attack", 150);
    BOOST_TEST(resource<pw::TileMap>().passable({9, 2}));
    BOOST_TEST((sight({10, 2}) == pw::Sight::visible));
    put(0, {1, 2});
    hold("left", 2);
    hold("attack", 150);
    BOOST_TEST(!resource<pw::TileMap>().passable({0, 2}));
    BOOST_TEST(sim.snapshot().count<Wall>() == 0U);
}

BOOST_FIXTURE_TEST_CASE(tiles_out_of_sight_are_remembered, Room) {
    BOOST_TEST((sight({3, 1}) == pw::Sight::visible));
    put(0, {15, 1});
    sim.step();
    BOOST_TEST((sight({3, 1}) == pw::Sight::remembered));
}

BOOST_FIXTURE_TEST_CASE(hero_slips_into_an_opening_without_lining_up, Room) {
    sim.edit([&](pw::World& all) { pw::teleport(all, me(), centre({8, 5}) - pw::Vec2{0, 7}); });
    hold("right", 40);
    BOOST_TEST(get<pw::Position>(me()).x > 10 * tile_size);
}

BOOST_AUTO_TEST_CASE(each_species_sees_chases_round_a_wall_and_attacks) {
    for (std::size_t species = 0; species < bestiary.size(); ++species) {
        Room room;
        room.put(0, {8, 1});
        const pw::Entity beast = room.monster({11, 1}, static_cast<Species>(species));
        room.sim.step(20);
        BOOST_TEST(!room.sim.snapshot().has<Hunting>(beast));
        room.put(0, {13, 1});
        room.sim.step(4);
        BOOST_TEST(room.sim.snapshot().has<Hunting>(beast));
        room.put(0, {8, 1});
        const float shortest = 10 * tile_size;
        room.sim.step(static_cast<int>(shortest / bestiary[species].speed) + bestiary[species].wind_up + 10);
        BOOST_TEST(room.wounds(room.me()) > 0, bestiary[species].name);
    }
}

BOOST_FIXTURE_TEST_CASE(stepping_away_dodges_a_blow, Room) {
    const pw::Entity ogre = monster({3, 2}, Species::ogre);
    sim.step(10);
    BOOST_REQUIRE(get<Hunting>(ogre).wind_up > 0);
    hold("down", 30);
    BOOST_TEST(wounds(me()) == 0);
}

BOOST_FIXTURE_TEST_CASE(mage_strikes_from_afar, Lobby) {
    tap({"down", "left", "start", "start"});
    put(0, {1, 1});
    const pw::Entity ogre = monster({6, 4}, Species::ogre);
    tap({"attack"});
    sim.step(25);
    BOOST_TEST(wounds(ogre) > 0);
    BOOST_TEST(sim.snapshot().count<Bolt>() == 0U);
}

BOOST_FIXTURE_TEST_CASE(kills_give_experience_levels_and_shared_glory, Room) {
    join(1);
    const int before = get<Health>(me()).most;
    const pw::Entity ogre = monster({15, 2}, Species::ogre);
    const pw::Snapshot after = game.apply(sim.snapshot(), Damage{ogre, me(), 999});
    BOOST_TEST(after.get<Hero>(me()).level == 2);
    BOOST_TEST(after.get<Hero>(me()).experience == 10);
    BOOST_TEST(after.get<Health>(me()).most > before);
    BOOST_TEST(party_of(after, 1).glory == 30);
    BOOST_TEST(after.resource<Score>().points == 30);
    BOOST_TEST(contains(pw::ValueRef{after.resource<MessageLog>()}.json(), "You slay the ogre."));
}

BOOST_FIXTURE_TEST_CASE(better_gear_is_taken_and_worse_is_left, Room) {
    const Hero before = hero();
    item({2, 2}, {Item::Kind::weapon, 3});
    item({2, 2}, {Item::Kind::armour, 2});
    const pw::Entity worse = item({2, 2}, {Item::Kind::weapon, 1});
    sim.step(2);
    BOOST_TEST(hero().damage() == before.damage() + 3);
    BOOST_TEST(get<Hardness>(me()).points == before.hardness() + 2);
    BOOST_TEST(sim.snapshot().alive(worse));
}

BOOST_FIXTURE_TEST_CASE(potion_heals_and_is_never_wasted, Room) {
    tap({"use"});
    BOOST_TEST(hero().potions == 1);
    sim.edit([&](pw::World& all) { all.get<Health>(me()).points = 1; });
    tap({"use", "use"});
    BOOST_TEST(hero().potions == 0);
    BOOST_TEST(get<Health>(me()).points == 1 + hero().most_health() / 2);
}

BOOST_FIXTURE_TEST_CASE(only_another_party_can_be_hurt, Room) {
    join(1);
    join(2, {"start", "right", "start"});
    put(1, {3, 2});
    put(2, {3, 2});
    tap({"attack"});
    BOOST_TEST(wounds(me(1)) == 0);
    BOOST_TEST(wounds(me(2)) > 0);
    BOOST_TEST(game.apply(sim.snapshot(), Damage{me(1), me(), 999}).alive(me(1)));
}

BOOST_FIXTURE_TEST_CASE(latecomers_appear_by_their_party_and_a_leaver_gets_the_same_hero_back, Room) {
    for (int player = 1; player < pw::max_players; ++player) {
        join(player);
    }
    BOOST_TEST(sim.snapshot().count<Hero>() == 8U);
    BOOST_TEST((get<pw::Position>(me(7)) == centre({2, 2})));
    sim.edit([&](pw::World& all) { all.get<Health>(me(7)).points -= 5; });
    const Hero before = hero(7);
    sim.send(pw::Left{7});
    sim.step();
    BOOST_TEST(sim.snapshot().count<Hero>() == 7U);
    join(7, {});
    BOOST_TEST(pw::same(hero(7), before));
    BOOST_TEST(wounds(me(7)) == 5);
}

BOOST_FIXTURE_TEST_CASE(exit_takes_everyone_to_a_harder_stage, Room) {
    join(1);
    const pw::Entity rat = monster({1, 5}, Species::rat);
    put(0, {18, 3});
    hold("right", 8);
    BOOST_TEST(resource<Stage>().number == 2);
    BOOST_TEST(resource<Score>().points == 100);
    BOOST_TEST(resource<pw::TileMap>().height() == 24);
    BOOST_TEST(!sim.snapshot().alive(rat));
    BOOST_TEST((get<pw::Position>(me(1)) == centre(resource<Stage>().start)));
    BOOST_TEST(get<Health>(monster({1, 1}, Species::rat)).most > stats_of(Species::rat).health);
}

BOOST_FIXTURE_TEST_CASE(death_is_final_and_ends_on_a_summary, Room) {
    sim.edit([&](pw::World& all) {
        all.get<Health>(me()).points = 1;
        add_glory(all, 0, 42);
    });
    monster({3, 2}, Species::goblin);
    sim.step(40);
    BOOST_TEST(sim.snapshot().count<Hero>() == 0U);
    tap({"attack", "start", "use"});
    sim.step(90);
    BOOST_TEST(contains(dialog(), "slain by a goblin"));
    BOOST_TEST(contains(dialog(), "Glory: 42"));
    tap({"start", "start", "start"});
    BOOST_TEST(resource<Score>().points == 0);
    BOOST_TEST(sim.snapshot().count<Monster>() == 0U);
    BOOST_TEST(hero().level == 1);
}

BOOST_AUTO_TEST_CASE(bad_options_name_the_fault_and_the_way_out) {
    for (const char* size : {"", "200", "20x", "x20", "20x20x20", "5x200", "99999999999x20", "-20x20"}) {
        BOOST_TEST(contains(setup_error({.size = size}), "WIDTHxHEIGHT"));
    }
    BOOST_TEST(contains(setup_error({.monsters = most_monsters + 1}), "from 0 to 100000"));
    const TempDir directory;
    BOOST_TEST(contains(setup_error({.map = directory.write("thin.txt", "#.#\n")}), "at least 3 by 3"));
    BOOST_TEST(setup_error({.map = directory.write("solid.txt", "#.#\n###\n###\n")}) == "");
}

BOOST_AUTO_TEST_CASE(monsters_never_leave_the_floor) {
    const Options options{.size = "40x30", .monsters = 80};
    pw::Sim sim{make_game(options), {.seed = 3}};
    BOOST_TEST(sim.snapshot().count<Monster>() == 80U);
    Bot bot;
    for (int tick = 0; tick < 600; ++tick) {
        for (const pw::Value& command : bot.play(sim.snapshot())) {
            sim.send(command);
        }
        sim.step();
        const pw::Snapshot world = sim.snapshot();
        int astray = 0;
        world.each([&](const pw::Position& at, const Agent&) {
            astray += world.resource<pw::TileMap>().fits(at, agent_size) ? 0 : 1;
        });
        BOOST_REQUIRE_EQUAL(astray, 0);
    }
}

BOOST_AUTO_TEST_CASE(bot_fights_picks_things_up_and_reaches_the_second_stage) {
    const Options options;
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        pw::Sim sim{make_game(options), {.seed = seed}};
        Bot bot;
        while (sim.snapshot().resource<Stage>().number == 1 && sim.snapshot().tick() < 30'000) {
            for (const pw::Value& command : bot.play(sim.snapshot())) {
                sim.send(command);
            }
            sim.step();
        }
        const pw::Snapshot end = sim.snapshot();
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        BOOST_REQUIRE_EQUAL(end.resource<Stage>().number, 2);
        const auto& hero = end.get<Hero>(end.single<Hero>());
        BOOST_TEST_MESSAGE("tick " << end.tick() << " " << pw::ValueRef{hero}.json());
        BOOST_TEST(hero.kills > 0);
        BOOST_TEST(!sim.events<PickedUp>().empty());
    }
}

BOOST_AUTO_TEST_SUITE_END()
