#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <pinwheel/pinwheel.hpp>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(released_test)

namespace {

const std::string fixture_directory = PINWHEEL_SOURCE_DIR "/tests/released/";

/// The hash of the world after loading the released save of `game` and playing until `last_tick`.
std::string compute_hash(const std::string& game, int last_tick) {
    const TempDir directory;
    const ProcessResult result = run_program({example(game), "--headless", "--load", fixture_directory + game + ".sav",
                                              "--ticks", std::to_string(last_tick), "--dump", directory / "dump.json"});
    BOOST_REQUIRE_MESSAGE(result.status == 0, result.err);
    return nlohmann::json::parse(pw::read_file(directory / "dump.json")).at("hash");
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_save_loads_whole_and_plays_on_to_the_released_hash) {
    struct Expected {
        std::string game, loaded_hash, later_hash;
    };
    for (const Expected& expected : std::initializer_list<Expected>{
             {"monkey_punch", "811975db0917d688", "12e8a647b3eb4a5d"},
             {"asteroids", "b8837f75700930fb", "92b867f8afb53a44"},
             {"invaders", "c256b6a4c92015a7", "7abdcdb4891d9183"},
             {"breakout", "2d7ad049f18ea98e", "517a6e4988ce1598"},
             {"arena", "900a6619c8d3eee3", "208f0baa7527f463"},
             {"swarm", "fdd89b0e0a31e16a", "b4d9f5bd635a79bc"},
             {"mover", "0507329b191d4bb7", "7d8613a21744d448"},
             {"starter", "a62b36faefd3d5cc", "c20e441d8823c71a"},
         }) {
        BOOST_TEST_CONTEXT(expected.game) {
            BOOST_TEST(compute_hash(expected.game, 600) == expected.loaded_hash);
            BOOST_TEST(compute_hash(expected.game, 900) == expected.later_hash);
        }
    }
}

BOOST_AUTO_TEST_CASE(bindings_file_gives_the_same_controls) {
    pw::Game game{"asteroids", {800, 600}};
    game.actions({"left", "right", "thrust", "fire", "start"});
    const std::vector<pw::Binding> expected{
        {"left", pw::Key::a},      {"left", pw::Pad::left},   {"left", pw::Pad::stick_left},
        {"right", pw::Key::d},     {"right", pw::Pad::right}, {"fire", pw::Key::left_control},
        {"fire", pw::Mouse::left}, {"fire", pw::Key::num1},   {"start", pw::Key::enter},
        {"left", pw::Key::j, 1},   {"right", pw::Key::l, 1}};
    const std::vector<pw::Binding> actual =
        pw::read_bindings(fixture_directory + "bindings.txt", *game.info(), {{"thrust", pw::Key::up}});
    BOOST_TEST(std::ranges::is_permutation(actual, expected));
}

BOOST_AUTO_TEST_CASE(best_score_file_gives_the_same_score) {
    const TempDir directory;
    std::filesystem::create_directory(directory / "asteroids");
    std::filesystem::copy(fixture_directory + "best_score.txt", directory / "asteroids");
    setenv("XDG_DATA_HOME", (directory / "").c_str(), 1);

    const pw::Game game{"asteroids", {800, 600}};
    pw::Bus bus;
    const pw::BestScore best{bus, [](const pw::Snapshot&) { return 0; }};
    bus.post(pw::Started{.game = game.info(), .headless = false});
    bus.drain();
    BOOST_TEST(best.value() == 12340);
}

BOOST_AUTO_TEST_SUITE_END()
