#include <pinwheel/pinwheel.hpp>
#include "bot.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(map_test)

using namespace arena;

namespace {

/// A generated labyrinth whose exits are walled up.
std::string make_closed_labyrinth(std::uint64_t seed) {
    pw::Random random{seed};
    pw::Labyrinth labyrinth = pw::make_labyrinth({40, 30, 10}, random);
    for (const pw::Cell exit : labyrinth.exits) {
        labyrinth.map.tiles.set(exit, pw::wall_tile);
    }
    return pw::tile_map_text(labyrinth.map);
}

/// Checks that the first stage on `map_text` has one exit, which can be reached from the start without digging.
void check_exit_is_reachable(const std::string& map_text, std::uint64_t seed) {
    BOOST_TEST_INFO_SCOPE("seed " << seed << ", map:\n" << map_text);
    const TempDir directory;
    const Options options{.map = directory.write("map.txt", map_text), .monsters = 0};
    const pw::Snapshot world = make_game(options).start(seed).snapshot();
    const auto& map = world.resource<pw::TileMap>();
    const auto& stage = world.resource<Stage>();
    BOOST_REQUIRE(stage.exits.size() == 1U);
    BOOST_TEST(map.on_border(stage.exits.front()));
    BOOST_TEST(map.tiles.get(stage.exits.front()) == exit_tile);
    BOOST_TEST(pw::find_path(map, stage.start, stage.exits.front()).has_value());
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_map_with_no_opening_in_its_border_gets_a_reachable_exit) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        check_exit_is_reachable(make_closed_labyrinth(seed), seed);
        check_exit_is_reachable("###\n#.#\n###\n", seed);
        check_exit_is_reachable("#####\n#####\n#####\n#####\n#####\n", seed);
        // Two disconnected rooms, of which one lies behind a thick wall.
        check_exit_is_reachable("#########\n#.#######\n#########\n####..###\n#########\n#########\n#########\n", seed);
    }
}

BOOST_AUTO_TEST_CASE(a_map_whose_only_opening_is_a_corner_gets_a_reachable_exit) {
    check_exit_is_reachable(".####\n#...#\n#####\n", 1);
}

BOOST_AUTO_TEST_CASE(a_map_with_an_opening_gets_no_other_exit) {
    const TempDir directory;
    const Options options{.map = directory.write("map.txt", "#####\n#....\n#####\n")};
    const pw::Snapshot world = make_game(options).start(1).snapshot();
    BOOST_TEST(pw::tile_map_text(world.resource<pw::TileMap>()) == "%%%%%\n%   >\n%%%%%\n");
}

BOOST_AUTO_TEST_CASE(a_hero_reaches_the_second_stage_from_a_closed_labyrinth) {
    const TempDir directory;
    const Options options{.map = directory.write("map.txt", make_closed_labyrinth(1)), .size = "24x24", .monsters = 0};
    pw::Sim sim{make_game(options), {.seed = 1}};
    Bot bot;
    while (sim.snapshot().resource<Stage>().number == 1 && sim.snapshot().tick() < 10'000) {
        for (const pw::Value& command : bot.play(sim.snapshot())) {
            sim.send(command);
        }
        sim.step();
    }
    BOOST_TEST(sim.snapshot().resource<Stage>().number == 2);
}

BOOST_AUTO_TEST_SUITE_END()
