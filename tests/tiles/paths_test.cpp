#include <cmath>
#include <map>
#include <pinwheel/core/random.hpp>
#include <pinwheel/tiles/field_of_view.hpp>
#include <pinwheel/tiles/paths.hpp>
#include <set>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(paths_test)

namespace {

constexpr double tolerance = 1e-9;

pw::Cell pick_cell(const pw::TileMap& map, pw::Random& random) {
    return {random.integer(0, map.width() - 1), random.integer(0, map.height() - 1)};
}

pw::TileMap make_random_map(pw::Random& random, int max_side) {
    pw::TileMap map{pw::standard_tile_kinds(), {random.integer(1, max_side), random.integer(1, max_side)}};
    for (int walls = random.integer(0, map.width() * map.height() / 2); walls > 0; --walls) {
        map.tiles.set(pick_cell(map, random), pw::wall_tile);
    }
    return map;
}

/// The length of one step, if it is allowed.
std::optional<double> get_step_length(const pw::TileMap& map, pw::Cell from, pw::Cell to, pw::Ways ways) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const bool clear = map.passable(to) && map.passable({from.x, to.y}) && map.passable({to.x, from.y});
    return clear && length > 0 && length < (ways == pw::Ways::four ? 1.1 : 1.5) ? std::optional{length} : std::nullopt;
}

std::map<pw::Cell, double> compute_reference_distances(const pw::TileMap& map, const std::vector<pw::Cell>& goals,
                                                       pw::Ways ways) {
    std::map<pw::Cell, double> lengths;
    std::set<std::pair<double, pw::Cell>> open;
    for (const pw::Cell goal : goals) {
        open.emplace(0, goal);
    }
    while (!open.empty()) {
        const auto [length, cell] = open.extract(open.begin()).value();
        if (map.passable(cell) && lengths.emplace(cell, length).second) {
            for (int i = 0; i < 9; ++i) {
                const pw::Cell to = cell + pw::Cell{i % 3 - 1, i / 3 - 1};
                if (const auto step = get_step_length(map, cell, to, ways)) {
                    open.emplace(length + *step, to);
                }
            }
        }
    }
    return lengths;
}

pw::PathOptions pick_options(pw::Random& random) {
    return {random.chance(0.5F) ? pw::Ways::four : pw::Ways::eight,
            random.chance(0.5F) ? std::optional{random.integer(0, 30)} : std::nullopt};
}

std::optional<double> find_distance_in_range(const std::map<pw::Cell, double>& lengths, pw::Cell cell,
                                             pw::PathOptions options) {
    const auto found = lengths.find(cell);
    const bool is_in_range = found != lengths.end() && found->second <= options.range.value_or(1 << 30);
    return is_in_range ? std::optional{found->second} : std::nullopt;
}

std::string render_view(const pw::TileMap& map, const pw::FieldOfView& view) {
    std::string text;
    for (int y = 0; y < map.height(); ++y, text += '\n') {
        for (int x = 0; x < map.width(); ++x) {
            text += view.sees({x, y}) ? map.kind({x, y}).symbols.back() : '?';
        }
    }
    return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_path_has_only_valid_steps_and_minimal_length) {
    pw::Random random{1};
    for (int round = 0; round < 60; ++round) {
        const pw::TileMap map = make_random_map(random, 45);
        const pw::PathOptions options = pick_options(random);
        const pw::Cell goal = pick_cell(map, random);
        const auto lengths = compute_reference_distances(map, {goal}, options.ways);
        for (int trial = 0; trial < 10; ++trial) {
            const pw::Cell start = pick_cell(map, random);
            const auto expected = find_distance_in_range(lengths, start, options);
            const auto path = pw::find_path(map, start, goal, options);
            BOOST_REQUIRE(path.has_value() == expected.has_value());
            if (path) {
                double total_length = 0;
                for (std::size_t i = 1; i < path->cells.size(); ++i) {
                    total_length += get_step_length(map, path->cells[i - 1], path->cells[i], options.ways).value();
                }
                BOOST_REQUIRE(path->cells.front() == start && path->cells.back() == goal);
                BOOST_REQUIRE(std::abs(total_length - *expected) < tolerance &&
                              std::abs(path->length - *expected) < tolerance);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_distance_field_leads_every_tile_in_range_to_the_nearest_goal) {
    pw::Random random{2};
    for (int round = 0; round < 60; ++round) {
        const pw::TileMap map = make_random_map(random, 45);
        const pw::PathOptions options = pick_options(random);
        const std::vector goals{pick_cell(map, random), pick_cell(map, random), pw::Cell{-3, 2}};
        const auto lengths = compute_reference_distances(map, goals, options.ways);
        const pw::DistanceField field{map, goals, options};
        for (pw::Cell cell{-1, -1}; cell.y <= map.height(); ++cell.y) {
            for (cell.x = -1; cell.x <= map.width(); ++cell.x) {
                const auto expected = find_distance_in_range(lengths, cell, options);
                BOOST_REQUIRE(std::abs(field.distance(cell).value_or(-1) - expected.value_or(-1)) < tolerance);
                BOOST_REQUIRE(field.next(cell).has_value() == expected.has_value());
                if (const auto next = field.next(cell)) {
                    const double step = *expected == 0 ? 0 : get_step_length(map, cell, *next, options.ways).value();
                    BOOST_REQUIRE(std::abs(lengths.at(*next) + step - *expected) < tolerance);
                }
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_path_cuts_no_corner) {
    BOOST_TEST(!pw::find_path(pw::parse_tile_map(".#\n#."), {0, 0}, {1, 1}, {.ways = pw::Ways::eight}));
    BOOST_TEST(pw::find_path(pw::parse_tile_map("..\n#."), {0, 0}, {1, 1}, {.ways = pw::Ways::eight})->length == 2);
}

BOOST_AUTO_TEST_CASE(ties_between_paths_always_break_the_same_way) {
    const auto path = pw::find_path(pw::parse_tile_map("...\n...\n..."), {0, 0}, {2, 2});
    BOOST_TEST((path->cells == std::vector<pw::Cell>{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}}));
}

// Reading a tile of an unknown kind throws, so these searches would throw if they left the floor region.
BOOST_AUTO_TEST_CASE(a_range_bounds_the_tiles_that_a_search_reads) {
    pw::TileMap map{pw::standard_tile_kinds(), {2000, 2000, 99}};
    for (int i = 0; i < 80 * 80; ++i) {
        map.tiles.set({960 + i % 80, 960 + i / 80}, pw::floor_tile);
    }
    BOOST_TEST(pw::DistanceField(map, {{1000, 1000}}, {.range = 20}).distance({1010, 1010}).value() == 20);
    BOOST_TEST(pw::find_path(map, {990, 990}, {1010, 1010})->length == 40);
    BOOST_TEST(pw::FieldOfView(map, {1000, 1000}, 20).sees({1020, 1000}));
    BOOST_TEST(contains(error_of([&] { pw::DistanceField(map, {{1000, 1000}}); }), "kind 99"));
}

BOOST_AUTO_TEST_CASE(a_negative_range_or_radius_is_an_error) {
    const pw::TileMap map = pw::parse_tile_map("..");
    BOOST_TEST(contains(error_of([&] { pw::find_path(map, {0, 0}, {1, 0}, {.range = -1}); }), "0 or more"));
    BOOST_TEST(contains(error_of([&] { pw::FieldOfView(map, {0, 0}, -1); }), "0 or more"));
}

BOOST_AUTO_TEST_CASE(a_room_is_fully_visible_and_its_walls_hide_the_rest) {
    const pw::TileMap map = pw::parse_tile_map("######..\n#....#..\n#....#..\n######..\n........");
    BOOST_TEST(render_view(map, {map, {1, 1}, std::numeric_limits<int>::max()}) ==
               "######??\n#....#??\n#....#??\n######??\n????????\n");
}

BOOST_AUTO_TEST_CASE(a_pillar_casts_a_shadow_in_a_round_view) {
    const pw::TileMap map = pw::parse_tile_map(".....\n.....\n...#.\n.....\n.....");
    BOOST_TEST(render_view(map, {map, {2, 2}, 2}) == "?...?\n.....\n...#?\n.....\n?...?\n");
    BOOST_TEST(pw::FieldOfView(map, {2, 2}, 2).cells().size() == 20);
    BOOST_TEST(pw::FieldOfView(map, {-1, 2}, 2).cells().empty());
}

BOOST_AUTO_TEST_CASE(visibility_between_transparent_tiles_is_symmetric) {
    pw::Random random{3};
    for (int round = 0; round < 60; ++round) {
        const pw::TileMap map = make_random_map(random, 16);
        const int radius = random.integer(0, 16);
        const pw::Cell eye = pick_cell(map, random);
        const pw::FieldOfView view{map, eye, radius};
        for (int trial = 0; trial < 60 && !map.opaque(eye); ++trial) {
            const pw::Cell other = pick_cell(map, random);
            BOOST_REQUIRE(map.opaque(other) || view.sees(other) == pw::FieldOfView(map, other, radius).sees(eye));
        }
    }
}

BOOST_AUTO_TEST_CASE(fog_remembers_what_is_no_longer_in_view) {
    const pw::TileMap map = pw::parse_tile_map("............");
    pw::TileFog fog;
    fog.look(map, {{0, 0}, {11, 0}}, 2);
    fog.look(map, {{3, 0}, {-9, 0}}, 1);
    std::string sights;
    for (int x = 0; x <= map.width(); ++x) {
        sights += "?rv"[static_cast<int>(fog.sight({x, 0}))];
    }
    BOOST_TEST(sights == "rrvvv????rrr?");

    const pw::TileFog before = fog;
    fog.look(map, {{3, 0}}, 1);
    BOOST_TEST(fog.sights.pages()[0] == before.sights.pages()[0]);
}

BOOST_AUTO_TEST_SUITE_END()
