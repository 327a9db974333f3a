#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <pinwheel/app/app.hpp>
#include <pinwheel/controllers/script.hpp>
#include <pinwheel/model/sim.hpp>
#include <thread>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/process.hpp"

BOOST_AUTO_TEST_SUITE(app_test)

namespace {

struct Remark {
    std::string text;
    int player = 0;
};
PINWHEEL_DESCRIBE(Remark, text, player)

struct AppFixture {
    TempDir directory;

    static ProcessResult run_monkey_punch(std::vector<std::string> flags) {
        flags.insert(flags.begin(), example("monkey_punch"));
        return run_program(flags);
    }
    ProcessResult play_script(const std::string& script) {
        return run_monkey_punch({"--headless", "--ticks", "20", "--seed", "1", "--script",
                                 directory.write("demo.txt", script), "--log", directory / "log", "--dump",
                                 directory / "dump"});
    }
    /// Runs a function in a child process, on a thread where Boost.Test catches nothing.
    ProcessResult run_as_main(const std::function<int()>& main) const {
        const std::string err = directory.write("err", "");
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
            std::thread{[&] { std::_Exit(main()); }}.join();
        }
        int status = 0;
        waitpid(child, &status, 0);
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, "", pw::read_file(err)};
    }
    static void expect_one_error(const ProcessResult& result, int status, const std::string& part) {
        BOOST_TEST(result.status == status);
        BOOST_TEST(contains(result.err, part));
        BOOST_TEST(result.err.starts_with("monkey_punch: "));
        BOOST_TEST(std::ranges::count(result.err, '\n') == 1);
    }
};

const std::string punch = "10 point 50 30\n10 tap punch\n";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(app, AppFixture)

BOOST_AUTO_TEST_CASE(script_plays_and_the_log_and_dump_say_what_happened) {
    BOOST_TEST(play_script(punch).out == "Your score was 1\n");
    BOOST_TEST(pw::read_file(directory / "log") == R"({"tick":1,"event":"Joined","data":{"player":0}}
{"tick":10,"event":"Pointed","data":{"at":{"x":50.0,"y":30.0},"player":0}}
{"tick":10,"event":"Pressed","data":{"action":"punch","player":0}}
{"tick":10,"event":"Released","data":{"action":"punch","player":0}}
{"tick":10,"event":"Punched","data":{"monkey":"0:0"}}
)");
    const std::string dump = pw::read_file(directory / "dump");
    BOOST_TEST(dump.starts_with(R"({"game":"monkey_punch","tick":20,"hash":")"));
    BOOST_TEST(contains(dump, R"("Score":{"points":1})"));
    BOOST_TEST(contains(dump, R"({"id":"0:0","Monkey":{"speed":2.0},"Position":{"x":48.0,"y":30.0},"Stunned")"));
}

BOOST_AUTO_TEST_CASE(script_sends_commands_for_any_player_who_joins_with_their_first_line) {
    play_script(R"(2 Player 1 tap punch
3 player 1 point 1 2
4 send Joined {"player":2}
4 send Pressed {"action":"punch","player":2})");
    BOOST_TEST(pw::read_file(directory / "log") == R"({"tick":1,"event":"Joined","data":{"player":0}}
{"tick":2,"event":"Joined","data":{"player":1}}
{"tick":2,"event":"Pressed","data":{"action":"punch","player":1}}
{"tick":2,"event":"Released","data":{"action":"punch","player":1}}
{"tick":3,"event":"Pointed","data":{"at":{"x":1.0,"y":2.0},"player":1}}
{"tick":4,"event":"Joined","data":{"player":2}}
{"tick":4,"event":"Pressed","data":{"action":"punch","player":2}}
)");
    expect_one_error(play_script("1 player 8 tap punch"), 1, "players are 0 to 7");
    expect_one_error(play_script("1 player tap punch"), 1, "is not a player");
    expect_one_error(play_script(R"(1 player 1 send Joined {"player":2})"), 1, "two players");
    const std::string second = directory.write("second", "1 player 1 send Joined");
    pw::Bus bus;
    BOOST_TEST(contains(error_of([&] { pw::Script{bus, *pw::Game{"test", {1, 1}}.info(), second, true}; }),
                        "second:1: over a network"));
}

BOOST_AUTO_TEST_CASE(script_as_people_save_it_plays_as_a_clean_one) {
    play_script(punch);
    const std::string clean = pw::read_file(directory / "dump");
    for (const char* script :
         {"\xEF\xBB\xBF"
          "10 point 50 30\r\n10 tap punch\r\n\r\n",
          "10 point 50.0 30\r10 tap punch", "# note\n99 tap punch\n 010\tPOINT  50 30 # here\n10 Tap PUNCH  \n"}) {
        BOOST_TEST(play_script(script).status == 0);
        BOOST_TEST(pw::read_file(directory / "dump") == clean);
    }
}

BOOST_AUTO_TEST_CASE(error_in_a_script_names_its_line_and_leaves_an_older_log_alone) {
    const std::string older_log = R"({"tick":1,"event":"Older","data":{}})";
    directory.write("log", older_log);
    expect_one_error(play_script("\n5 tap pnuch"), 1, R"(demo.txt:2: unknown action "pnuch"; this game has: punch)");
    expect_one_error(play_script("5 hit punch"), 1, "a script has: point, press, release, send, tap");
    expect_one_error(play_script("0 tap punch"), 1, "a whole number from 1");
    expect_one_error(play_script("5 point 1,5 2"), 1, R"("1,5" is not a number for x)");
    expect_one_error(play_script("5 point 1"), 1, "ends where a number for y should be");
    expect_one_error(play_script("5 tap punch twice"), 1, "one word too many");
    expect_one_error(play_script("5 send Punched {}"), 1, "this game accepts: Joined");
    expect_one_error(play_script({"5\0 \0", 4}), 1, "not UTF-8");
    BOOST_TEST(pw::read_file(directory / "log") == older_log);
}

BOOST_AUTO_TEST_CASE(file_that_cannot_be_written_is_one_error) {
    expect_one_error(run_monkey_punch({"--headless", "--log", directory / "absent/log"}), 1,
                     "absent/log: No such file");
    expect_one_error(run_monkey_punch({"--headless", "--dump", directory / "absent/dump"}), 1,
                     "absent/dump: No such file");
    expect_one_error(run_monkey_punch({"--headless", "--ticks", "5", "--log", "/dev/full"}), 1, "No space left");
    expect_one_error(run_monkey_punch({"--headless", "--ticks", "5", "--dump", "/dev/full"}), 1, "No space left");
}

BOOST_AUTO_TEST_CASE(missing_display_is_one_error) {
    expect_one_error(run_monkey_punch({}), 1, "--headless");
}

BOOST_AUTO_TEST_CASE(bad_usage_exits_with_2) {
    expect_one_error(run_monkey_punch({"--tiks", "5"}), 2, "--tiks");
    expect_one_error(run_monkey_punch({"--seed", "-1"}), 2, "--seed");
    expect_one_error(run_monkey_punch({"--script", "a", "--log", "./a"}), 2, "give each its own file");
    expect_one_error(run_monkey_punch({"--record", "--headless"}), 2,
                     "--record: its value is missing before --headless");
    expect_one_error(run_monkey_punch({"--load", "a", "--join", "127.0.0.1:0"}), 2, "excludes");
    expect_one_error(run_monkey_punch({"--players", "2"}), 2, "--players requires --host");
    expect_one_error(run_monkey_punch({"--seat", "1"}), 2, "--seat requires --host or --join");
    expect_one_error(run_monkey_punch({"--code", "secret"}), 2, "--code requires --host or --join");
    std::filesystem::create_hard_link(directory.write("script", punch), directory / "twin");
    expect_one_error(run_monkey_punch({"--script", directory / "script", "--log", directory / "twin"}), 2,
                     "its own file");
    BOOST_TEST(contains(run_monkey_punch({"--help"}).out, "--traps"));
    BOOST_TEST(contains(run_monkey_punch({"--version"}).out, "monkey_punch (pinwheel 0."));
    BOOST_TEST(run_monkey_punch({"--headless", "--ticks", "0"}).out == "Your score was 0\n");
}

BOOST_AUTO_TEST_CASE(ctrl_c_a_kill_and_a_closed_terminal_end_the_run_cleanly) {
    std::signal(SIGHUP, SIG_DFL);  // The game would inherit nohup from these tests.
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        directory.write("dump", "");
        const std::string log = directory.write("log", "");
        Process game{{example("monkey_punch"), "--headless", "--log", log, "--dump", directory / "dump"}};
        BOOST_REQUIRE(wait_until([&] { return !pw::read_file(log).empty(); }));
        game.signal(number);
        const ProcessResult result = game.wait();
        BOOST_TEST(result.status == 0);
        BOOST_TEST(result.out == "Your score was 0\n");
        BOOST_TEST(contains(pw::read_file(directory / "dump"), "Monkey"));
    }
}

BOOST_AUTO_TEST_CASE(log_to_standard_output_follows_what_is_there) {
    const std::string command = R"(echo earlier && "$0" --headless --ticks 1 --log /dev/stdout)";
    const std::string all = directory / "all";
    run_program({"/bin/sh", "-c", "(" + command + R"() >> "$1")", example("monkey_punch"), all});
    BOOST_TEST(pw::read_file(all).starts_with("earlier\n"));
    BOOST_TEST(contains(pw::read_file(all), "Joined"));
}

BOOST_AUTO_TEST_CASE(dump_of_a_large_world_is_whole) {
    pw::Game game{"test", {1, 1}};
    game.setup([](pw::World& world) {
        for (int i = 0; i < 3000; ++i) {
            world.spawn(Remark{"number " + std::to_string(i)});
        }
    });
    const std::string dump = directory / "dump";
    const std::array flags{"test", "--headless", "--ticks", "0", "--dump", dump.c_str()};
    BOOST_TEST(pw::App{game}.run(flags.size(), flags.data()) == 0);
    const std::vector<std::string> lines = pw::read_lines(dump, 1 << 20);
    BOOST_TEST(std::ranges::count_if(lines, [](const std::string& line) { return contains(line, "Remark"); }) == 3000);
    BOOST_TEST(lines.back() == R"(  {"id":"2999:0","Remark":{"text":"number 2999","player":0}}]})");
}

BOOST_AUTO_TEST_CASE(log_keeps_every_line_when_a_view_throws_and_text_stays_text) {
    pw::Game game{"test", {1, 1}};
    game.accept<Remark>();
    pw::App app{game};
    app.on<pw::Stepped>([](const pw::Stepped& step) {
        if (step.snapshot.tick() == 3) {
            throw pw::Error{"a view failed, as this test expects"};
        }
    });
    const std::string script = directory.write("script", R"(3 send Remark {"text": "a\"}\n# b"} # a comment)");
    const std::string log = directory / "log";
    const std::array flags{"test", "--headless", "--script", script.c_str(), "--log", log.c_str()};
    BOOST_TEST(app.run(flags.size(), flags.data()) == 1);
    BOOST_TEST(pw::read_lines(log, 1000).back() ==
               R"({"tick":3,"event":"Remark","data":{"text":"a\"}\n# b","player":0}})");
}

BOOST_AUTO_TEST_CASE(script_skips_the_ticks_that_a_loaded_world_has_passed) {
    pw::Game game{"test", {1, 1}};
    game.accept<Remark>();
    pw::Sim earlier{game};
    earlier.step(5);
    pw::Sim sim{game, {.start = earlier.snapshot()}};
    const pw::Script script{sim.bus(), *game.info(), directory.write("script", "5 send Remark\n6 send Remark\n")};
    sim.step(3);
    BOOST_TEST(sim.events<Remark>().size() == 1);
}

BOOST_AUTO_TEST_CASE(live_input_releases_what_a_loaded_world_holds_unless_the_script_holds_it) {
    pw::Game game{"test", {1, 1}};
    game.actions({"scripted", "over", "live"});
    pw::Sim earlier{game};
    for (const pw::Name action : game.info()->actions) {
        earlier.send(pw::Pressed{action});
        earlier.send(pw::Pressed{action, 1});
    }
    earlier.step(5);
    pw::Bus bus;
    const std::string lines =
        "1 press scripted\n1 press over\n5 release over\n7 release scripted\n"
        "1 player 1 press over\n";
    const pw::Script script{bus, *game.info(), directory.write("script", lines)};
    const pw::InputController input{bus, {}};
    const pw::Model model{bus, game, {.start = earlier.snapshot()}};
    const auto held_after_a_tick = [&] {
        bus.drain();
        bus.post(pw::Tick{});
        bus.drain();
        return model.snapshot().resource<pw::Inputs>().players.at(0).held;
    };
    BOOST_TEST((held_after_a_tick() == std::vector<pw::Name>{"scripted"}));
    BOOST_TEST(held_after_a_tick().empty());
    BOOST_TEST((model.snapshot().resource<pw::Inputs>().players.at(1).held == std::vector<pw::Name>{"over"}));
}

BOOST_AUTO_TEST_CASE(view_that_throws_any_value_ends_the_run_with_status_1) {
    pw::Game game{"test", {1, 1}};
    pw::App app{game};
    app.on<pw::Stepped>([](const pw::Stepped&) { throw Remark{}; });
    const std::array flags{"test", "--headless"};
    BOOST_TEST(app.run(flags.size(), flags.data()) == 1);
}

BOOST_AUTO_TEST_CASE(uncaught_error_is_one_message_and_status_1) {
    const ProcessResult result = run_as_main([]() -> int { throw pw::Error{"cannot read level.txt"}; });
    BOOST_TEST(result.status == 1);
    BOOST_TEST(result.err == "error: cannot read level.txt\n");
}

BOOST_AUTO_TEST_CASE(posted_notice_goes_to_standard_error_and_an_emitted_one_to_the_log) {
    const std::string log = directory / "log";
    const ProcessResult result = run_as_main([&] {
        pw::Game game{"test", {1, 1}};
        game.on<pw::Tick>([](pw::World& world) { world.emit(pw::Notice{"Illegal move", 1}); });
        pw::App app{game};
        app.on<pw::Stepped>([&](const pw::Stepped&) { app.bus().post(pw::Notice{"no sound card"}); });
        const std::array flags{"test", "--headless", "--ticks", "1", "--log", log.c_str()};
        return app.run(flags.size(), flags.data());
    });
    BOOST_TEST(result.err == "test: no sound card\n");
    BOOST_TEST(contains(pw::read_file(log), R"("Notice","data":{"text":"Illegal move","player":1})"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE_END()
