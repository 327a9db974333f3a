#include <fstream>
#include <nlohmann/json.hpp>
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(breakout_test)

namespace {

struct Played {
    Played(const std::string& script, int ticks) {
        const TempDir directory;
        outcome = run_program({example("breakout"), "--headless", "--seed", "1", "--ticks", std::to_string(ticks),
                               "--script", directory.write("script.txt", script), "--dump", directory / "dump.json"});
        BOOST_REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        world = nlohmann::json::parse(std::ifstream{directory / "dump.json"});
    }

    [[nodiscard]] int count(const std::string& component) const {
        int found = 0;
        for (const nlohmann::json& entity : world.at("entities")) {
            found += entity.contains(component) ? 1 : 0;
        }
        return found;
    }
    [[nodiscard]] std::string screen() const { return world.at("resources").at("Screen").at("name"); }
    [[nodiscard]] int score(const std::string& field) const { return world.at("resources").at("Score").at(field); }

    ProcessResult outcome;
    nlohmann::json world;
};

const std::string three_serves = "1 tap start\n2 tap start\n600 tap start\n1200 tap start\n";

}  // namespace

BOOST_AUTO_TEST_CASE(ball_waits_on_the_paddle_until_it_is_served) {
    const Played game{"1 tap start\n", 100};
    BOOST_TEST(game.screen() == "serve");
    BOOST_TEST(game.count("ChildOf") == 1);
    BOOST_TEST(game.count("Brick") == 72);
}

BOOST_AUTO_TEST_CASE(served_ball_smashes_a_brick_and_scores) {
    const Played game{"1 tap start\n2 tap start\n", 80};
    BOOST_TEST(game.count("Brick") == 71);
    BOOST_TEST(game.outcome.out == "Your score was 10\n");
}

BOOST_AUTO_TEST_CASE(third_lost_ball_ends_the_game_and_start_begins_another) {
    const Played lost{three_serves, 1800};
    BOOST_TEST(lost.screen() == "over");
    BOOST_TEST(lost.score("points") > 0);
    const Played again{three_serves + "1800 tap start\n", 1801};
    BOOST_TEST(again.score("points") == 0);
    BOOST_TEST(again.score("balls") == 3);
    BOOST_TEST(again.count("Brick") == 72);
    BOOST_TEST(again.count("Text") == 0);
}

BOOST_AUTO_TEST_SUITE_END()
