#include <cmath>
#include <limits>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/model/game.hpp>
#include <pinwheel/state/save.hpp>
#include <pinwheel/tiles/field_of_view.hpp>
#include <pinwheel/tiles/tile_map.hpp>
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(tile_map_test)

namespace {

const std::string canonical_text = "#####\n#    \n## ##\n";

std::string read_and_rewrite(const std::string& content) {
    const TempDir directory;
    return pw::tile_map_text(pw::read_tile_map(directory.write("map.txt", content)));
}

pw::TileMap make_room() {
    return pw::parse_tile_map("######\n#....#\n#....#\n#..#.#\n######");
}

}  // namespace

BOOST_AUTO_TEST_CASE(changing_one_tile_of_a_large_map_shares_every_other_page_with_the_last_snapshot) {
    std::vector<pw::TileId> walls(std::size_t{2000} * 2000, pw::wall_tile);
    pw::World world;
    world.resource<pw::TileMap>() = {pw::standard_tile_kinds(), {2000, 2000, walls}};
    const pw::Snapshot before = world.snapshot();
    BOOST_TEST(world.resource<pw::TileMap>().dig({1234, 567}));
    const pw::Snapshot after = world.snapshot();

    const auto old_pages = before.resource<pw::TileMap>().tiles.pages();
    const auto new_pages = after.resource<pw::TileMap>().tiles.pages();
    int copied = 0;
    for (std::size_t page = 0; page < old_pages.size(); ++page) {
        copied += old_pages[page] != new_pages[page] ? 1 : 0;
    }
    BOOST_TEST(old_pages.size() > 900);
    BOOST_TEST(copied == 1);
    BOOST_TEST(before.hash() != after.hash());
    BOOST_TEST(!before.resource<pw::TileMap>().passable({1234, 567}));

    world.restore(before);
    BOOST_TEST(!world.resource<const pw::TileMap>().passable({1234, 567}));
    BOOST_TEST(world.snapshot().hash() == before.hash());
}

BOOST_AUTO_TEST_CASE(a_save_keeps_dug_tiles_and_fog) {
    const pw::Game game{"tiles", {100, 100}};
    pw::World world = game.start(1);
    auto& map = world.resource<pw::TileMap>() = make_room();
    map.dig({3, 3});
    world.resource<pw::TileFog>().look(map, {{1, 1}}, 2);
    const pw::Snapshot loaded = pw::decode_save(pw::encode_save(world.snapshot()), game.info());
    BOOST_TEST(loaded.resource<pw::TileMap>().passable({3, 3}));
    BOOST_TEST(loaded.hash() == world.snapshot().hash());
}

BOOST_AUTO_TEST_CASE(only_destructible_tiles_can_be_dug) {
    std::vector<pw::TileKind> legend = pw::standard_tile_kinds();
    legend.push_back({.symbols = "~"});
    pw::TileMap map = pw::parse_tile_map("#~.", legend);
    BOOST_TEST((!map.passable({1, 0}) && !map.opaque({1, 0})));
    BOOST_TEST((!map.dig({1, 0}) && !map.dig({2, 0}) && !map.dig({-1, 0})));
    BOOST_TEST(map.dig({0, 0}, 2));
    BOOST_TEST(pw::tile_map_text(map) == "~~.\n");

    map.tiles.set({0, 0}, 9);
    BOOST_TEST(contains(error_of([&] { (void)map.kind({0, 0}); }), "kind 9"));
    BOOST_TEST(contains(error_of([&] { pw::tile_map_text(map); }), "kind 9 needs a symbol"));
}

BOOST_AUTO_TEST_CASE(a_tile_id_that_does_not_fit_is_an_error_and_changes_no_tile) {
    pw::TileMap map = make_room();
    for (const int id : {256, 300, -1}) {
        const std::string expected = "value " + std::to_string(id) + " does not fit";
        BOOST_TEST(contains(error_of([&] { map.tiles.set({1, 1}, id); }), expected));
        BOOST_TEST(contains(error_of([&] { map.tiles.set({1, 1}, static_cast<float>(id)); }), expected));
        BOOST_TEST(contains(error_of([&] { map.dig({0, 0}, id); }), expected));
        BOOST_TEST(contains(error_of([&] { pw::Grid<pw::TileId>(2, 2, id); }), expected));
    }
    enum Terrain { lava = 300 };
    BOOST_TEST(contains(error_of([&] { map.tiles.set({1, 1}, lava); }), "(valid: 0 to 255)"));
    BOOST_TEST(contains(error_of([&] { map.tiles.set({1, 1}, std::size_t{1} << 32); }), "4294967296"));
    BOOST_TEST(contains(error_of([&] { map.tiles.set({1, 1}, std::nan("")); }), "does not fit"));
    BOOST_TEST(pw::same(map, make_room()));
}

BOOST_AUTO_TEST_CASE(a_number_of_another_type_that_fits_is_stored_unchanged) {
    enum Terrain { water = 7 };
    pw::Grid<pw::TileId> tiles{4, 1, 255};
    tiles.set({0, 0}, water);
    tiles.set({1, 0}, 2.9);
    tiles.set({2, 0}, {});
    const std::vector<pw::TileId> expected{7, 2, 0, 255};
    BOOST_TEST(pw::same(pw::TileMap{.tiles = tiles}, pw::TileMap{.tiles = {4, 1, expected}}));

    pw::Grid<std::uint32_t> masks{1, 1};
    masks.set({0, 0}, -1);
    BOOST_TEST(masks.get({0, 0}) == 0xFFFF'FFFFU);
}

BOOST_AUTO_TEST_CASE(more_than_256_tile_kinds_is_an_error) {
    pw::TileMap map = make_room();
    map.kinds.resize(256);
    map.tiles.set({1, 1}, 255);
    BOOST_TEST(&map.kind({1, 1}) == &map.kinds.back());

    map.kinds.resize(575);
    BOOST_TEST(contains(error_of([&] { (void)map.passable({2, 2}); }), "575 kinds of tile (maximum 256)"));
    BOOST_TEST(contains(error_of([&] { pw::parse_tile_map("#", map.kinds); }), "256 kinds of tile, not 575"));
    BOOST_TEST(contains(error_of([&] { pw::tile_map_text(map); }), "256 kinds of tile, not 575"));
}

BOOST_AUTO_TEST_CASE(maps_read_the_same_however_they_were_saved) {
    for (const char* saved :
         {"#####\n#....\n##.##\n", "#####\r\n#    \r\n## ##\r\n", "\xEF\xBB\xBF#####\n#    \n## ##\n",
          "#####\n#    \n## ##", "#####\n#    \n## ##\n\n  \n\n", "#####\n#\n## ##\n", "#####  \n#      \n## ##\t\n",
          "\n\n#####\n#\n## ##\n"}) {
        BOOST_TEST(read_and_rewrite(saved) == canonical_text);
    }
}

BOOST_AUTO_TEST_CASE(any_map_round_trips_through_text) {
    pw::Random random{1};
    for (int round = 0; round < 300; ++round) {
        pw::TileMap map{pw::standard_tile_kinds(), {random.integer(1, 4), random.integer(1, 4)}};
        for (int walls = random.integer(0, 5); walls > 0; --walls) {
            map.tiles.set({random.integer(0, map.width() - 1), random.integer(0, map.height() - 1)}, pw::wall_tile);
        }
        BOOST_TEST(pw::same(pw::parse_tile_map(pw::tile_map_text(map)), map), pw::tile_map_text(map));
    }
}

BOOST_AUTO_TEST_CASE(an_invalid_map_is_an_error_with_its_line_and_column) {
    BOOST_TEST(contains(error_of([] { read_and_rewrite("####\n#.x#\n"); }),
                        R"(map.txt:2:3: unknown character "x"; the legend has: " ", "#", ".")"));
    BOOST_TEST(contains(error_of([] { read_and_rewrite("\n####\n#\t.#\n"); }), ":3:2: unknown character (a tab)"));
    BOOST_TEST(contains(error_of([] { read_and_rewrite("#█#"); }), ":1:2: unknown character (not printable ASCII)"));
    BOOST_TEST(contains(error_of([] { read_and_rewrite(" \n\n"); }), "empty"));
    BOOST_TEST(contains(error_of([] { read_and_rewrite(std::string(10001, '#')); }), "the maximum is 10000"));
    BOOST_TEST(contains(error_of([] { pw::parse_tile_map("##\n#", {{"#"}}); }), ":2:2: the row is short"));
    BOOST_TEST(contains(error_of([] { pw::parse_tile_map("#", {{"#"}, {"#"}}); }), "one kind"));
}

BOOST_AUTO_TEST_CASE(a_box_slides_along_the_wall_that_stops_it) {
    const pw::Slide slide = make_room().slide({24, 24}, {10, 10}, {20, -9});
    BOOST_TEST((slide.centre == pw::Vec2{44, 21}));
    BOOST_TEST(!slide.blocked_x);
    BOOST_TEST((slide.blocked_y == pw::Cell{2, 0}));
}

BOOST_AUTO_TEST_CASE(a_box_of_a_tiles_size_fits_a_gap_of_one_tile) {
    BOOST_TEST((make_room().slide({72, 24}, {16, 16}, {0, 1e9F}).centre == pw::Vec2{72, 56}));
}

BOOST_AUTO_TEST_CASE(a_box_that_starts_in_a_wall_can_leave_it) {
    BOOST_TEST((make_room().slide({56, 56}, {8, 8}, {0, -16}).centre == pw::Vec2{56, 40}));
}

BOOST_AUTO_TEST_CASE(a_motion_that_is_not_a_number_is_an_error) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    BOOST_TEST(contains(error_of([&] { (void)make_room().slide({24, 24}, {8, 8}, {1, nan}); }), "not a number"));
}

BOOST_AUTO_TEST_CASE(no_box_at_any_speed_enters_or_crosses_a_wall) {
    pw::Random random{2};
    for (int round = 0; round < 100; ++round) {
        pw::TileMap map = pw::parse_tile_map("....#..\n.#..#..\n....#..\n#####..\n.......");
        map.tile_size = random.real(0.1F, 900);
        const pw::Vec2 size = pw::Vec2{random.real(), random.real()} * map.tile_size * 0.99F;
        pw::Vec2 position = map.centre({0, 0});
        for (int move = 0; move < 100; ++move) {
            const float speed = map.tile_size * random.pick(std::array{0.001F, 0.3F, 2.F, 50.F});
            const pw::Vec2 motion = random.direction() * speed;
            const pw::Slide slide = map.slide(position, size, motion);
            BOOST_REQUIRE(map.fits(slide.centre, size));
            BOOST_REQUIRE(map.cell_at(slide.centre).x < 4 && map.cell_at(slide.centre).y < 3);
            BOOST_REQUIRE(slide.blocked_x ? !map.passable(*slide.blocked_x) : slide.centre.x == position.x + motion.x);
            BOOST_REQUIRE(slide.blocked_y ? !map.passable(*slide.blocked_y) : slide.centre.y == position.y + motion.y);
            position = slide.centre;
        }
    }
}

BOOST_AUTO_TEST_CASE(a_box_passes_open_edges_and_lands_on_one_way_tiles) {
    pw::TileMap map = pw::parse_tile_map("..\n=.\n..", {{".", true}, {.symbols = "=", .one_way = true}});
    map.open_edges = {.below = true};
    BOOST_TEST(map.slide({8, 40}, {8, 8}, {0, -99}).centre == pw::Vec2(8, 4));
    BOOST_TEST(map.slide({8, 4}, {8, 8}, {0, 99}).centre == pw::Vec2(8, 12));
    BOOST_TEST(map.slide({24, 4}, {8, 8}, {0, 96}).centre == pw::Vec2(24, 100));
    BOOST_TEST((map.kind({1, 6}).symbols.empty() && !map.passable({1, 6})));
}

BOOST_AUTO_TEST_CASE(markers_give_positions_on_floor_and_are_written_back) {
    const pw::TileMap map = pw::parse_tile_map("o#P\n#o#\n", pw::standard_tile_kinds(), "Po");
    BOOST_TEST((map.marked('o') == std::vector<pw::Vec2>{{8, 8}, {24, 24}}));
    BOOST_TEST(map.passable({2, 0}));
    BOOST_TEST(pw::tile_map_text(map) == "o#P\n#o#\n");
    BOOST_TEST(contains(error_of([] { pw::parse_tile_map("#", {{"#"}}, "#"); }), "not in the legend"));
}

BOOST_AUTO_TEST_CASE(a_map_is_read_from_an_asset_or_reread_from_its_file) {
    pw::embed_asset("level.txt", "#.#");
    BOOST_TEST(pw::read_tile_map("level.txt").width() == 3);
    const TempDir directory;
    BOOST_TEST(pw::read_tile_map(directory.write("map.txt", "#")).width() == 1);
    BOOST_TEST(pw::read_tile_map(directory.write("map.txt", "##")).width() == 2);
}

BOOST_AUTO_TEST_SUITE_END()
