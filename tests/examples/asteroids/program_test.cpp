#include <nlohmann/json.hpp>
#include <pinwheel/assets/assets.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/model/sim.hpp>
#include <set>
#include "platform/files.hpp"
#include "rules.hpp"
#include "support/check.hpp"
#include "support/software_renderer.hpp"

BOOST_AUTO_TEST_SUITE(program_test)

using namespace asteroids;

namespace {

constexpr pw::Color radar_border{90, 200, 130};

/// A game that has just begun, drawn with no display and no sky.
struct Drawn {
    Drawn() {
        static const std::string ship = pw::read_file(PINWHEEL_SOURCE_DIR "/examples/asteroids/assets/ship.png");
        pw::embed_asset("ship.png", ship);
        sim.tap("start");
        sim.step();
    }

    pw::Pixels ship_at(pw::Vec2 at, float angle) {
        sim.edit([&](pw::World& world) {
            pw::teleport(world, world.single<Ship>(), at);
            world.add(world.single<Ship>(), pw::Heading{angle});
        });
        sim.step();
        return easel.frame();
    }

    pw::Sim sim{make_game()};
    SoftwareRenderer easel{sim.bus()};
};

std::set<std::array<int, 3>> palette_of(const pw::Pixels& pixels) {
    std::set<std::array<int, 3>> colors;
    for (const pw::Color color : pixels.all()) {
        colors.insert({color.r, color.g, color.b});
    }
    return colors;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(ship_on_a_corner_is_drawn_whole_across_all_four, Drawn) {
    const int clear = count_pixels(ship_at({400, 300}, 0), pw::colors::black);
    const pw::Pixels corners = ship_at({0, 0}, 0);
    BOOST_TEST(count_pixels(corners, pw::colors::black) == clear);
    for (const auto& [x, y] : {std::pair{0, 0}, {799, 0}, {0, 599}, {799, 599}}) {
        BOOST_TEST((corners.at(x, y) != pw::colors::black));
    }
}

BOOST_FIXTURE_TEST_CASE(turning_the_ship_blurs_no_colours_together, Drawn) {
    const auto straight = palette_of(ship_at({400, 300}, 0));
    BOOST_TEST(straight.size() > 4U);
    BOOST_TEST((palette_of(ship_at({400, 300}, 0.7F)) == straight));
}

BOOST_AUTO_TEST_CASE(every_view_leaves_the_hash_as_it_is_with_none_and_a_script_sets_no_best_score) {
    // The ship spins and fires on every tick, which sooner or later breaks a rock.
    std::string script = "1 tap start\n2 press right\n";
    for (int tick = 3; tick <= 900; ++tick) {
        script += std::to_string(tick) + " tap fire\n";
    }
    const TempDir directory;
    WindowedProcess game{{example("asteroids"), "--seed", "1", "--script", directory.write("spin.txt", script),
                          "--dump", directory / "end.json", "--log", directory / "log.jsonl"},
                         {{"XDG_DATA_HOME", directory / "data"}}};
    game.tap("Tab");
    BOOST_TEST(wait_until([&] { return count_pixels(game.screenshot(), radar_border) > 500; }));
    game.click(400, 300, 4);
    BOOST_TEST(wait_until([&] { return contains(pw::read_file(directory / "log.jsonl"), "Shattered"); }));
    const ProcessResult outcome = game.close();

    const nlohmann::json shown = nlohmann::json::parse(pw::read_file(directory / "end.json"));
    pw::Sim unseen{make_game(), {.seed = 1}};
    unseen.tap("start");
    unseen.step();
    unseen.send(pw::Pressed{"right"});
    for (int tick = 2; tick <= shown["tick"]; ++tick) {
        if (tick >= 3 && tick <= 900) {
            unseen.tap("fire");
        }
        unseen.step();
    }
    BOOST_TEST(std::stoull(shown["hash"].get<std::string>(), nullptr, 16) == unseen.snapshot().hash());

    const std::string score = std::to_string(unseen.snapshot().resource<Score>().points);
    BOOST_TEST(score != "0");
    BOOST_TEST(outcome.out == "Your score was " + score + "\n");
    BOOST_TEST(!std::filesystem::exists(directory / "data/asteroids/best_score.txt"));
}

BOOST_AUTO_TEST_CASE(bot_starts_a_game_and_breaks_rocks) {
    const ProcessResult outcome = run_program({example("bot"), "--headless", "--seed", "1", "--ticks", "3000"});
    BOOST_REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    BOOST_TEST(std::stoi(outcome.out.substr(outcome.out.rfind(' '))) >= 3);
}

BOOST_AUTO_TEST_SUITE_END()
