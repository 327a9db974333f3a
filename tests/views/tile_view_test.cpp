#include <pinwheel/components/screen.hpp>
#include <pinwheel/model/sim.hpp>
#include <pinwheel/views/tile_view.hpp>
#include "support/check.hpp"
#include "support/software_renderer.hpp"

BOOST_AUTO_TEST_SUITE(tile_view_test)

namespace {

/// A blue map with a green tile at (2, 1), on a screen of 10 by 5 tiles.
pw::Game make_blue_map_game(int side) {
    pw::Game game{"tiles", {160, 80}};
    game.screens({"title", "play", "map"});
    game.setup([side](pw::World& world) {
        auto& map = world.resource<pw::TileMap>();
        map = {{{.color = pw::colors::blue}, {.color = pw::colors::green}}, {side, side}};
        map.tiles.set({2, 1}, 1);
    });
    return game;
}

struct TileViewFixture {
    explicit TileViewFixture(int side) : game{make_blue_map_game(side)} {}

    pw::Pixels render_with(const pw::Camera& camera) {
        sim.edit([&](pw::World& world) { world.resource<pw::Camera>() = camera; });
        sim.step();
        return renderer.frame();
    }

    pw::Game game;
    pw::Sim sim{game};
    SoftwareRenderer renderer{sim.bus()};
};

pw::VisibilityCallback make_counting_fog(int& query_count) {
    return [&query_count](const pw::Snapshot&, pw::Cell) {
        ++query_count;
        return pw::Sight::visible;
    };
}

pw::Sight get_sight_by_row(const pw::Snapshot& /*world*/, pw::Cell cell) {
    return cell.y < 2 ? pw::Sight::visible : cell.y == 2 ? pw::Sight::remembered : pw::Sight::hidden;
}

}  // namespace

BOOST_AUTO_TEST_CASE(tiles_are_drawn_in_place_dim_when_remembered_and_not_at_all_when_hidden) {
    TileViewFixture fixture{8};
    const pw::TileView view{fixture.sim.bus(), {.fog = get_sight_by_row, .remembered = 0.2F}};
    const pw::Pixels pixels = fixture.render_with({});
    BOOST_TEST((find_color_bounds(pixels, pw::colors::green) == pw::Rect{32, 16, 16, 16}));
    BOOST_TEST((find_color_bounds(pixels, pw::colors::blue) == pw::Rect{0, 0, 128, 32}));
    BOOST_TEST((find_color_bounds(pixels, {0, 0, 51}) == pw::Rect{0, 32, 128, 16}));
    BOOST_TEST(count_pixels(pixels, pw::colors::black) == 160 * 80 - 128 * 48);
}

BOOST_AUTO_TEST_CASE(the_cost_of_a_frame_follows_the_screen_at_any_zoom) {
    TileViewFixture fixture{2000};
    int query_count = 0;
    const pw::TileView view{fixture.sim.bus(), {.fog = make_counting_fog(query_count)}};
    BOOST_TEST(count_pixels(fixture.render_with({.centre = pw::Vec2{16000, 16000}}), pw::colors::blue) == 160 * 80);
    BOOST_TEST(query_count <= 11 * 6);

    query_count = 0;
    const pw::Pixels far = fixture.render_with({.centre = pw::Vec2{16000, 16000}, .zoom = 0.01F});
    BOOST_TEST(count_pixels(far, pw::colors::blue) == 160 * 80);
    BOOST_TEST(query_count <= 81 * 41);
}

BOOST_AUTO_TEST_CASE(viewports_far_apart_cost_only_what_they_show) {
    TileViewFixture fixture{2000};
    int query_count = 0;
    const pw::TileView view{fixture.sim.bus(), {.fog = make_counting_fog(query_count)}};
    const pw::Subscription split = fixture.sim.bus().on<pw::Aim>([](const pw::Aim& aim) {
        aim.viewports = {{{0, 0, 80, 80}, {.centre = pw::Vec2{40, 40}}},
                         {{80, 0, 80, 80}, {.centre = pw::Vec2{30000, 30000}}}};
    });
    BOOST_TEST(count_pixels(fixture.render_with({}), pw::colors::blue) == 160 * 80 - 16 * 16);
    BOOST_TEST(query_count <= 2 * 6 * 6);
}

BOOST_AUTO_TEST_CASE(a_minimap_shows_the_known_tiles_around_the_camera) {
    TileViewFixture fixture{2000};
    const pw::Radar radar{fixture.sim.bus(),
                          pw::minimap({.fog = get_sight_by_row, .remembered = 0.2F, .span = pw::Vec2{20, 10}},
                                      {.visible = true, .place = pw::Rect{40, 20, 80, 40}})};
    const pw::Pixels pixels = fixture.render_with({});
    BOOST_TEST((find_color_bounds(pixels, pw::colors::green) == pw::Rect{48, 24, 4, 4}));
    BOOST_TEST(find_color_bounds(pixels, {0, 0, 51}).y == 28);
    BOOST_TEST(find_color_bounds(pixels, {0, 0, 51}).height == 4);
    BOOST_TEST(count_pixels(fixture.render_with({.centre = pw::Vec2{9000, 9000}}), pw::colors::blue) == 0);
}

BOOST_AUTO_TEST_CASE(a_minimap_shows_the_bottom_row_of_a_level_of_any_length) {
    for (const int length : {40, 51, 99, 130, 330, 1000}) {
        TileViewFixture fixture{8};
        const pw::Radar radar{
            fixture.sim.bus(),
            pw::minimap({}, {.visible = true, .place = pw::Rect{0, 0, 100, 60}, .border = pw::colors::clear})};
        fixture.sim.edit([&](pw::World& world) {
            auto& tiles = world.resource<pw::TileMap>().tiles;
            tiles = {length, 15};
            for (int x = 0; x < length; ++x) {
                tiles.set({x, 14}, 1);
            }
        });
        const pw::Pixels pixels = fixture.render_with({});
        int max_green = 0;
        for (int y = 0; y < pixels.height(); ++y) {
            max_green = std::max<int>(max_green, pixels.at(50, y).g);
        }
        BOOST_TEST(max_green > 60, "a level of " << length);
    }
}

BOOST_AUTO_TEST_CASE(tiles_and_a_minimap_are_drawn_only_on_their_screens) {
    TileViewFixture fixture{8};
    const pw::TileView view{fixture.sim.bus(), {.screens = {"play"}}};
    const pw::Radar radar{fixture.sim.bus(), pw::minimap({}, {.visible = true, .screens = {"play", "map"}})};
    const auto get_blue_bounds_on = [&](pw::Name screen) {
        fixture.sim.edit([&](pw::World& world) { world.resource<pw::Screen>().name = screen; });
        return find_color_bounds(fixture.renderer.frame(), pw::colors::blue);
    };
    BOOST_TEST(get_blue_bounds_on("title").width == 0);
    BOOST_TEST(get_blue_bounds_on("map").x > 128);
    BOOST_TEST(get_blue_bounds_on("play").width > 128);
}

BOOST_AUTO_TEST_CASE(a_world_with_no_map_draws_nothing) {
    TileViewFixture fixture{8};
    const pw::TileView view{fixture.sim.bus()};
    const pw::Radar radar{fixture.sim.bus(), pw::minimap()};
    fixture.sim.edit([](pw::World& world) { world.resource<pw::TileMap>() = {}; });
    BOOST_TEST(count_pixels(fixture.render_with({}), pw::colors::blue) == 0);
}

BOOST_AUTO_TEST_CASE(scrolling_at_zoom_1_37_shows_no_seam_and_no_colour_from_beside_a_tile) {
    const std::string program = example("scrolling_tiles");
    for (const auto& arguments : {std::vector{program}, std::vector<std::string>{program, "--smooth"}}) {
        WindowedProcess process{arguments};
        BOOST_REQUIRE(wait_until([&] { return count_pixels(process.screenshot(), pw::colors::black) == 0; }));
        pw::Pixels last;
        for (int screenshot_index = 0; screenshot_index < 12; ++screenshot_index) {
            BOOST_REQUIRE(wait_until([&] {
                const pw::Pixels before = std::exchange(last, process.screenshot());
                return last != before && count_pixels(last, pw::colors::green) > 0;
            }));
            BOOST_TEST(count_pixels(last, pw::colors::green) + count_pixels(last, pw::colors::blue) == 320 * 240);
        }
        process.close();
    }
}

BOOST_AUTO_TEST_SUITE_END()
