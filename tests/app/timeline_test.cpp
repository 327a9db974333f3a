// Saves, recordings and the tools, through the real programs.

#include <algorithm>
#include <boost/test/data/test_case.hpp>
#include <csignal>
#include <regex>
#include <sstream>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(timeline_test)

namespace {

using Arguments = std::vector<std::string>;
namespace fs = std::filesystem;

Arguments make_headless_command(const std::string& game, const Arguments& more) {
    Arguments all{example(game), "--headless"};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

/// A shell command, run in a directory, in which $0 is the pond game.
ProcessResult run_shell(const TempDir& directory, const std::string& command) {
    return run_program({"/bin/sh", "-c", "cd \"$1\" && " + command, example("pond"), directory / ""});
}

/// The last world of a run that must succeed.
std::string dump_last_world(const std::string& game, Arguments arguments) {
    const TempDir directory;
    arguments.insert(arguments.end(), {"--dump", directory / "dump"});
    const ProcessResult result = run_program(make_headless_command(game, arguments));
    BOOST_TEST_REQUIRE(result.status == 0, result.err);
    return pw::read_file(directory / "dump");
}

std::vector<long> read_logged_ticks(const std::string& log) {
    std::vector<long> ticks;
    std::istringstream lines{fs::exists(log) ? pw::read_file(log) : ""};
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
        ticks.push_back(std::stol(line.substr(line.find(':') + 1)));
    }
    return ticks;
}

/// Plays a little, then rewinds until the log shows a tick being run again.
void rewind(const WindowedProcess& windowed, const std::string& log) {
    BOOST_REQUIRE(wait_until([&] { return !read_logged_ticks(log).empty() && read_logged_ticks(log).back() > 30; }));
    BOOST_REQUIRE(wait_until([&] {
        windowed.xdotool({"keydown", "F6", "sleep", "0.2", "keyup", "F6", "sleep", "0.2"});
        return !std::ranges::is_sorted(read_logged_ticks(log));
    }));
}

std::string generate_random_input(const std::string& game) {
    return run_program({PINWHEEL_SOURCE_DIR "/tests/recordings/random_input", game, "7", "1500"}).out;
}

const Arguments games{"monkey_punch", "asteroids", "invaders", "breakout", "arena"};

}  // namespace

BOOST_DATA_TEST_CASE(plain_run_replay_load_and_rewind_end_on_one_hash, games, game) {
    const TempDir directory;
    const std::string script = directory.write("script", generate_random_input(game));
    const std::string recording = directory / "run.rec";
    const std::string plain =
        dump_last_world(game, {"--seed", "3", "--script", script, "--ticks", "1500", "--record", recording});
    BOOST_TEST((dump_last_world(game, {"--replay", recording}) == plain));

    dump_last_world(game,
                    {"--seed", "3", "--script", script, "--ticks", "555", "--save", directory / "half.sav", "--check"});
    BOOST_TEST(
        (dump_last_world(game, {"--load", directory / "half.sav", "--script", script, "--ticks", "1500"}) == plain));

    WindowedProcess windowed{{example(game), "--replay", recording, "--ticks", "1500", "--log", directory / "log",
                              "--dump", directory / "dump"}};
    rewind(windowed, directory / "log");
    const pw::Pixels screen = windowed.screenshot();
    windowed.click(screen.width() * 97 / 100, screen.height() - 3);
    BOOST_TEST(windowed.process().wait().status == 0);
    BOOST_TEST((pw::read_file(directory / "dump") == plain));
    const std::vector<long> ticks = read_logged_ticks(directory / "log");
    BOOST_TEST(std::ranges::none_of(ticks, [](long tick) { return tick > 1300 && tick < 1400; }), "the bar skipped");
}

BOOST_AUTO_TEST_CASE(recording_of_play_with_rewind_quick_save_and_quick_load_matches) {
    const TempDir directory;
    std::string script;
    for (int tick = 1; tick < 9000; tick += 3) {
        script += std::to_string(tick) + " tap hatch\n";
    }
    WindowedProcess windowed{{example("pond"), "--tools", "--script", directory.write("script", script), "--record",
                              directory / "run.rec", "--log", directory / "log", "--dump", directory / "dump"},
                             {{"XDG_DATA_HOME", directory / "data"}}};
    const auto wait_for_message = [&](const std::string& message) {
        return wait_until([&] { return contains(windowed.process().err(), message); });
    };
    windowed.tap("F9");
    BOOST_REQUIRE(wait_for_message("quick.sav: No such file"));
    windowed.hold("space");
    rewind(windowed, directory / "log");
    windowed.tap("F5");
    BOOST_REQUIRE(wait_for_message("saved tick"));
    windowed.release("space");
    windowed.tap("F9");
    BOOST_REQUIRE(wait_for_message("loaded tick"));
    windowed.close();
    BOOST_TEST(fs::exists(directory / "data/pond/quick.sav"));
    BOOST_TEST(contains(pw::read_file(directory / "log"), R"(,"event":"Restored","data":{}})"));
    BOOST_TEST((dump_last_world("pond", {"--replay", directory / "run.rec"}) == pw::read_file(directory / "dump")));
}

BOOST_AUTO_TEST_CASE(one_setting_switches_the_keys_off) {
    const TempDir directory;
    WindowedProcess windowed{{example("pond"), "--log", directory / "log"}, {{"XDG_DATA_HOME", directory / "data"}}};
    for (const char* key : {"F2", "F5", "F9", "space"}) {
        windowed.tap(key);
    }
    BOOST_TEST(
        wait_until([&] { return fs::exists(directory / "log") && contains(pw::read_file(directory / "log"), "hop"); }));
    BOOST_TEST(!contains(windowed.close().err, "quick.sav"));
    BOOST_TEST(!fs::exists(directory / "data/pond/quick.sav"));
}

BOOST_AUTO_TEST_CASE(rule_that_throws_leaves_a_recording_and_the_command_that_replays_it) {
    const TempDir directory;
    directory.write("script", "30 tap hatch\n200 tap croak\n");
    for (const std::string flags : {"", "--record \"it's \\$HOME.rec\""}) {
        const ProcessResult crash = run_shell(directory, "\"$0\" --headless --script script " + flags);
        BOOST_TEST(crash.status == 1);
        std::smatch command;
        BOOST_TEST_REQUIRE(std::regex_search(crash.err, command, std::regex{"run: (.*)\n"}), crash.err);
        const ProcessResult again = run_shell(directory, command.str(1) + " --headless --log log");
        BOOST_TEST(again.status == 1);
        BOOST_TEST(contains(again.err, "the frog croaked"));
        BOOST_TEST(read_logged_ticks(directory / "log").back() == 30);
    }
}

BOOST_AUTO_TEST_CASE(check_names_the_tick_entity_component_and_field_of_hidden_state) {
    const TempDir directory;
    const ProcessResult result = run_program(make_headless_command(
        "pond", {"--check", "--ticks", "20", "--script", directory.write("script", "9 tap cheat")}));
    BOOST_TEST(result.status == 1);
    BOOST_TEST(std::regex_search(result.err, std::regex{R"(tick 9 .*entity \d+:0, Frog.hops: 2 against 3)"}),
               result.err);
}

BOOST_AUTO_TEST_CASE(recording_of_a_killed_run_plays_up_to_its_last_second) {
    const TempDir directory;
    Process process{make_headless_command("pond", {"--record", directory / "run.rec"})};
    BOOST_REQUIRE(
        wait_until([&] { return fs::exists(directory / "run.rec") && fs::file_size(directory / "run.rec") > 2000; }));
    process.signal(SIGKILL);
    process.wait();
    const ProcessResult result = run_program(make_headless_command("pond", {"--replay", directory / "run.rec"}));
    BOOST_TEST(contains(result.err, result.status == 0 ? "run.rec stops at tick" : "plays only up to tick"));
}

BOOST_AUTO_TEST_CASE(earlier_save_is_whole_after_a_kill_while_saving_or_a_full_disk) {
    const TempDir directory;
    dump_last_world("pond", {"--ticks", "5", "--save", directory / "a.sav"});
    const std::string earlier = pw::read_file(directory / "a.sav");
    // A limit on the size of files stops the write partway: with a signal that kills, or else with an error.
    const std::string save = "ulimit -c 0 && ulimit -f 1 && exec \"$0\" --headless --ticks 99 --save a.sav";
    BOOST_TEST(run_shell(directory, save).status == 128 + SIGXFSZ);
    BOOST_TEST((pw::read_file(directory / "a.sav") == earlier));
    const ProcessResult full = run_shell(directory, "trap '' XFSZ && " + save);
    BOOST_TEST(full.status == 1);
    BOOST_TEST(contains(full.err, "cannot write a.sav"));
    BOOST_TEST((pw::read_file(directory / "a.sav") == earlier));
}

BOOST_AUTO_TEST_CASE(bad_file_is_one_error_and_nothing_is_overwritten) {
    const TempDir directory;
    dump_last_world("pond", {"--ticks", "5", "--save", directory / "a.sav", "--record", directory / "a.rec"});
    const std::string save = pw::read_file(directory / "a.sav");
    const std::string recording = pw::read_file(directory / "a.rec");
    directory.write("cut.sav", save.substr(0, 200));
    for (const auto& [flags, message] : std::map<std::string, std::string>{
             {"--load cut.sav --save a.sav --record a.rec", "cut.sav: it is truncated"},
             {"--load a.sav --ticks 4 --save a.sav --record a.rec", "--ticks 4 has passed: a.sav starts at tick 5"},
             {"--load a.rec", "a.rec: it is a recording, not a save"},
             {"--replay a.sav", "a.sav: it is a save, not a recording"},
             {"--replay a.rec --record ./a.rec", "give each its own file"},
             {"--replay a.rec --save a.rec", "give each its own file"},
             {"--load a.sav --record a.sav", "give each its own file"},
             {"--save nowhere/a.sav", "cannot write nowhere/a.sav"}}) {
        const ProcessResult result = run_shell(directory, "\"$0\" --headless " + flags);
        BOOST_TEST(result.status == (message == "give each its own file" ? 2 : 1));
        BOOST_TEST(contains(result.err, message));
        BOOST_TEST(std::ranges::count(result.err, '\n') == 1);
    }
    BOOST_TEST((pw::read_file(directory / "a.sav") == save && pw::read_file(directory / "a.rec") == recording));
    BOOST_TEST(contains(run_program(make_headless_command("breakout", {"--load", directory / "a.sav"})).err,
                        "from the game \"pond\""));
}

BOOST_AUTO_TEST_SUITE_END()
