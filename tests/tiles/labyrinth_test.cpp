#include <algorithm>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/reflection/value.hpp>
#include <pinwheel/tiles/labyrinth.hpp>
#include <pinwheel/tiles/paths.hpp>
#include <set>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(labyrinth_test)

namespace {

void check_floor(const pw::Labyrinth& labyrinth) {
    const pw::TileMap& map = labyrinth.map;
    const pw::DistanceField field{map, {labyrinth.rooms.at(0).centre()}};
    int floor = 0;
    int reached = 0;
    std::set<pw::Cell> openings;
    for (pw::Cell cell; cell.y < map.height(); ++cell.y) {
        for (cell.x = 0; cell.x < map.width(); ++cell.x) {
            if (map.passable(cell)) {
                ++floor;
                reached += field.next(cell) ? 1 : 0;
                if (map.on_border(cell)) {
                    openings.insert(cell);
                }
            }
        }
    }
    BOOST_TEST(floor == labyrinth.floor_tiles);
    BOOST_TEST(reached == floor);
    BOOST_TEST(floor * 100 >= map.width() * map.height() * 50);
    BOOST_TEST(floor * 100 <= map.width() * map.height() * 60);
    BOOST_TEST((openings == std::set(labyrinth.exits.begin(), labyrinth.exits.end())));
    BOOST_TEST((!openings.empty() && openings.size() <= 3 && openings.size() == labyrinth.exits.size()));
}

void check_rooms(const pw::Labyrinth& labyrinth, const pw::LabyrinthPlan& plan) {
    const auto count_cells = [&](int side) { return static_cast<std::size_t>(std::max(1, side / plan.cell)); };
    BOOST_TEST(labyrinth.rooms.size() <= (count_cells(plan.width) * count_cells(plan.height) + 1) / 2);
    BOOST_TEST(labyrinth.rooms.size() >= count_cells(plan.width - 1) * count_cells(plan.height - 1) / 2);

    const auto fits = [&](int start, int length, int side) {
        const int span = std::min(plan.cell, side);
        return length * 10 >= span * 3 && length * 10 <= span * 9 && start / span == (start + length - 1) / span;
    };
    std::set<pw::Cell> used;
    for (const pw::LabyrinthRoom& room : labyrinth.rooms) {
        bool open = true;
        for (int i = 0; i < room.width * room.height; ++i) {
            open = open && labyrinth.map.passable(room.corner + pw::Cell{i % room.width, i / room.width});
        }
        BOOST_REQUIRE(open);
        BOOST_REQUIRE(fits(room.corner.x, room.width, plan.width) && fits(room.corner.y, room.height, plan.height));
        BOOST_REQUIRE(used.insert({room.corner.x / plan.cell, room.corner.y / plan.cell}).second);
    }
}

/// Compares the total length with that of Prim's algorithm over every pair of rooms.
void check_corridors(const pw::Labyrinth& labyrinth) {
    const auto length = [&](std::size_t from, std::size_t to) {
        const pw::Cell offset = labyrinth.rooms[from].centre() - labyrinth.rooms[to].centre();
        return std::abs(offset.x) + std::abs(offset.y);
    };
    std::vector<std::pair<int, std::size_t>> remaining;
    for (std::size_t room = 1; room < labyrinth.rooms.size(); ++room) {
        remaining.emplace_back(length(0, room), room);
    }
    int expected_total = 0;
    while (!remaining.empty()) {
        std::swap(*std::ranges::min_element(remaining), remaining.back());
        const auto [added, newest] = remaining.back();
        remaining.pop_back();
        expected_total += added;
        for (auto& [nearest, room] : remaining) {
            nearest = std::min(nearest, length(newest, room));
        }
    }
    int total = 0;
    for (const pw::LabyrinthCorridor& corridor : labyrinth.corridors) {
        total += length(corridor.from, corridor.to);
    }
    BOOST_TEST(labyrinth.corridors.size() + 1 == labyrinth.rooms.size());
    BOOST_TEST(total == expected_total);
}

pw::Labyrinth make_seeded_labyrinth(const pw::LabyrinthPlan& plan, std::uint64_t seed) {
    pw::Random random{seed};
    return pw::make_labyrinth(plan, random);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_labyrinth_of_any_size_is_connected_and_has_the_specified_floor_rooms_and_exits) {
    pw::Random random{1};
    const auto draw_size = [&](int minimum, std::array<int, 3> maximums) {
        return random.integer(minimum, random.pick(maximums));
    };
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        const pw::LabyrinthPlan plan{draw_size(7, {9, 40, 160}), draw_size(7, {9, 40, 160}),
                                     draw_size(4, {8, 30, 120})};
        BOOST_TEST_CONTEXT(plan.width << " " << plan.height << " " << plan.cell << " --seed " << seed) {
            const pw::Labyrinth labyrinth = make_seeded_labyrinth(plan, seed);
            BOOST_TEST((labyrinth.map.width() == plan.width && labyrinth.map.height() == plan.height));
            check_floor(labyrinth);
            check_rooms(labyrinth, plan);
            check_corridors(labyrinth);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_seed_gives_the_same_labyrinth_on_every_machine) {
    const pw::Labyrinth labyrinth = make_seeded_labyrinth({}, 1);
    BOOST_TEST(labyrinth.rooms.size() == 12);
    BOOST_TEST(labyrinth.floor_tiles == 5711);
    BOOST_TEST(pw::find_path(labyrinth.map, labyrinth.rooms[0].centre(), labyrinth.exits[0])->length == 585);
    BOOST_TEST(!pw::same(labyrinth.map, make_seeded_labyrinth({}, 2).map));
}

BOOST_AUTO_TEST_CASE(a_plan_out_of_range_is_an_error_that_states_the_range) {
    BOOST_TEST(contains(error_of([] { make_seeded_labyrinth({6, 100}, 1); }), "width must be from 7 to 10000, not 6"));
    BOOST_TEST(contains(error_of([] { make_seeded_labyrinth({100, 10001}, 1); }), "height must be from 7 to 10000"));
    BOOST_TEST(contains(error_of([] { make_seeded_labyrinth({100, 100, 3}, 1); }), "cell size must be from 4"));
}

BOOST_AUTO_TEST_CASE(the_tool_writes_the_map_and_its_picture) {
    const TempDir directory;
    const ProcessResult result = run_program({example("labyrinth"), directory / "map.txt", "060", "31", "10", "--seed",
                                              "7", "--png", directory / "map.png"});
    const pw::Labyrinth labyrinth = make_seeded_labyrinth({60, 31, 10}, 7);
    BOOST_TEST(result.status == 0);
    BOOST_TEST(result.out == "seed 7: 9 rooms, " + std::to_string(labyrinth.floor_tiles) + " floor tiles\n");

    const std::string text = pw::read_file(directory / "map.txt");
    BOOST_TEST(text.size() == 61 * 31);
    BOOST_TEST(text.find_first_not_of("# \n") == std::string::npos);
    BOOST_TEST(pw::same(pw::read_tile_map(directory / "map.txt"), labyrinth.map));

    const pw::Pixels picture = pw::Pixels::load(directory / "map.png");
    const pw::Cell inside = labyrinth.rooms[0].centre();
    BOOST_TEST((picture.width() == 600 && picture.height() == 310));
    BOOST_TEST((picture.at(0, 0) == labyrinth.map.kinds[pw::wall_tile].color));
    BOOST_TEST((picture.at(inside.x * 10, inside.y * 10) == labyrinth.map.kinds[pw::floor_tile].color));
}

BOOST_AUTO_TEST_CASE(a_rejected_run_leaves_an_existing_map_unchanged) {
    const TempDir directory;
    const std::string map = directory.write("map.txt", "existing map");
    const auto check_rejected = [&](std::vector<std::string> arguments, int status, const std::string& message) {
        arguments.insert(arguments.begin(), {example("labyrinth"), map});
        const ProcessResult result = run_program(arguments);
        BOOST_TEST(result.status == status);
        BOOST_TEST(contains(result.err, message));
        BOOST_TEST(pw::read_file(map) == "existing map");
    };
    check_rejected({"1000000", "1000000"}, 2, "10000");
    check_rejected({"4294967396", "100"}, 2, "WIDTH");
    check_rejected({"100", "6"}, 2, "HEIGHT");
    check_rejected({"100", "100", "0"}, 2, "CELL");
    check_rejected({"100", "wide"}, 2, "not a whole number");
    check_rejected({"100", "100", "--seed", "-1"}, 2, "--seed");
    check_rejected({"20", "20", "--png", map}, 1, "another name");
    check_rejected({"20", "20", "--png", directory / "absent/map.png"}, 1, "absent/map.png");
}

BOOST_AUTO_TEST_SUITE_END()
