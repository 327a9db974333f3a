#include <nlohmann/json.hpp>
#include <pinwheel/model/sim.hpp>
#include "platform/files.hpp"
#include "rules.hpp"
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(program_test)

using namespace invaders;

BOOST_AUTO_TEST_CASE(every_view_leaves_the_hash_as_it_is_with_none) {
    const TempDir directory;
    WindowedProcess game{{example("invaders"), "--seed", "1", "--script",
                          directory.write("fire.txt", "1 tap start\n1 press fire\n"), "--dump", directory / "end.json",
                          "--log", directory / "log.jsonl"}};
    BOOST_TEST(wait_until([&] { return contains(pw::read_file(directory / "log.jsonl"), "InvaderHit"); }));
    const pw::Pixels picture = game.screenshot();
    BOOST_TEST(picture.width() % 224 == 0);
    BOOST_TEST(picture.width() / 224 == picture.height() / 256);
    const ProcessResult outcome = game.close();

    const nlohmann::json shown = nlohmann::json::parse(pw::read_file(directory / "end.json"));
    pw::Sim unseen{make_game(), {.seed = 1}};
    unseen.tap("start");
    unseen.send(pw::Pressed{"fire"});
    unseen.step(shown["tick"]);
    BOOST_TEST(std::stoull(shown["hash"].get<std::string>(), nullptr, 16) == unseen.snapshot().hash());
    BOOST_TEST(outcome.out == "Your score was " + std::to_string(unseen.snapshot().resource<Score>().points) + "\n");
}

BOOST_AUTO_TEST_CASE(columns_flag_sets_the_width_of_the_fleet) {
    const TempDir directory;
    const ProcessResult outcome =
        run_program({example("invaders"), "--headless", "--columns", "10", "--ticks", "1", "--script",
                     directory.write("start.txt", "1 tap start\n"), "--dump", directory / "end.json"});
    BOOST_TEST(outcome.out == "Your score was 0\n");
    const nlohmann::json world = nlohmann::json::parse(pw::read_file(directory / "end.json"));
    BOOST_TEST(
        std::ranges::count_if(world["entities"], [](const auto& entity) { return entity.contains("Invader"); }) == 50);
}

BOOST_AUTO_TEST_SUITE_END()
