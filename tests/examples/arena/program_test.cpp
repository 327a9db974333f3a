#include <fstream>
#include <nlohmann/json.hpp>
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(program_test)

namespace {

constexpr auto health_red = pw::Color::hex(0xD9434F);
constexpr auto focus_gold = pw::Color::hex(0xFFD166);

nlohmann::json hero_in(const std::string& dump) {
    const auto world = nlohmann::json::parse(std::ifstream{dump});
    for (const auto& entity : world.at("entities")) {
        if (entity.contains("Hero")) {
            return entity.at("Hero");
        }
    }
    return {};
}

}  // namespace

BOOST_AUTO_TEST_CASE(typed_letters_work_no_actions_and_a_click_ignores_the_camera) {
    const TempDir directory;
    WindowedProcess game{{example("arena"), "--size", "30x30", "--monsters", "0", "--dump", directory / "end.json"}};
    BOOST_REQUIRE(game.shows(562, 328, focus_gold));  // The edge of the name's box.
    game.type("swede aa");
    game.tap("BackSpace");
    game.click(880, 368);  // The class's right arrow.
    BOOST_REQUIRE(game.shows(562, 368, focus_gold));
    game.tap("Return");
    game.tap("Return");
    BOOST_REQUIRE(game.shows(100, 56, health_red));
    BOOST_TEST(contains(game.close().out, "Your score was 0"));
    BOOST_TEST(hero_in(directory / "end.json").at("name") == "swede a");
    BOOST_TEST(hero_in(directory / "end.json").at("calling") == "rogue");
}

BOOST_AUTO_TEST_CASE(scripted_fight_passes_the_check_and_replays_to_the_same_world) {
    const TempDir directory;
    const std::string script = directory.write(
        "play.txt", "2 tap start\n3 tap start\n4 press attack\n4 press right\n100 release right\n100 press left\n");
    const ProcessResult played = run_program({example("arena"), "--headless", "--check", "--seed", "4", "--ticks",
                                              "400", "--size", "30x30", "--monsters", "200", "--script", script,
                                              "--record", directory / "run", "--dump", directory / "played.json"});
    BOOST_REQUIRE_MESSAGE(played.status == 0, played.err);
    BOOST_TEST(played.out != "Your score was 0\n");
    const ProcessResult replayed = run_program(
        {example("arena"), "--headless", "--replay", directory / "run", "--dump", directory / "replayed.json"});
    BOOST_REQUIRE_MESSAGE(replayed.status == 0, replayed.err);
    BOOST_TEST(nlohmann::json::parse(std::ifstream{directory / "played.json"}) ==
               nlohmann::json::parse(std::ifstream{directory / "replayed.json"}));
}

BOOST_AUTO_TEST_SUITE_END()
