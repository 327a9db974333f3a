// What the output flags may replace, and what they leave when a run ends badly, through the real programs.

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include "platform/files.hpp"
#include "support/check.hpp"
#include "support/display.hpp"

BOOST_AUTO_TEST_SUITE(outputs_test)

namespace {

namespace fs = std::filesystem;

struct ShellFixture {
    /// The arguments that run `command` in the directory, with $0 as the program.
    [[nodiscard]] std::vector<std::string> make_command(const std::string& command,
                                                        const std::string& program = "monkey_punch") const {
        return {"/bin/sh", "-c", "cd \"$1\" && " + command, example(program), directory / ""};
    }
    ProcessResult run_headless(const std::string& flags, const std::string& program = "monkey_punch") const {
        return run_program(make_command("exec \"$0\" --headless " + flags, program));
    }
    [[nodiscard]] std::string read(const std::string& name) const {
        return fs::exists(directory / name) ? pw::read_file(directory / name) : "";
    }
    /// The tick of a save, from the error for stopping before it; or -1 if it cannot be loaded.
    [[nodiscard]] long read_saved_tick(const std::string& name) const {
        const std::string error = run_headless("--ticks 0 --load " + name).err;
        const std::string marker = "starts at tick ";
        return error.contains(marker) ? std::stol(error.substr(error.find(marker) + marker.size())) : -1;
    }

    TempDir directory;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(each_flag_replaces_its_own_kind_and_no_other, ShellFixture) {
    const std::vector<std::string> kinds{"save", "record", "log", "dump"};
    BOOST_REQUIRE(run_headless("--ticks 5 --save save --record record --log log --dump dump").status == 0);
    directory.write("notes", "my notes\n");
    for (const std::string target : {"save", "record", "log", "dump", "notes"}) {
        for (const std::string& kind : kinds) {
            const std::string before = read(target);
            const ProcessResult result = run_headless("--ticks 5 --" + kind + " " + target);
            BOOST_TEST(result.status == (kind == target ? 0 : 1), "--" << kind << " " << target << ": " << result.err);
            if (kind != target) {
                BOOST_TEST(contains(result.err, "cannot write " + target + ": it is a"));
                BOOST_TEST((read(target) == before));
            }
        }
    }
}

BOOST_FIXTURE_TEST_CASE(one_refused_output_leaves_the_others_unchanged, ShellFixture) {
    run_headless("--ticks 5 --save a.sav --record a.rec");
    const std::string recording = read("a.rec");
    BOOST_TEST(run_headless("--ticks 9 --record a.rec --log a.sav").status == 1);
    BOOST_TEST((read("a.rec") == recording));
}

BOOST_FIXTURE_TEST_CASE(replaced_save_or_recording_keeps_one_backup, ShellFixture) {
    run_headless("--ticks 5 --save a.sav --record a.rec");
    const std::string recording = read("a.rec");
    BOOST_TEST(run_headless("--ticks 9 --load a.sav --save a.sav --record a.rec").status == 0);
    BOOST_TEST(read_saved_tick("a.sav") == 9);
    BOOST_TEST(read_saved_tick("a.sav.bak") == 5);
    BOOST_TEST((read("a.rec.bak") == recording));

    BOOST_TEST(run_headless("--ticks 7 --load a.sav.bak --save a.sav").status == 0);
    BOOST_TEST(read_saved_tick("a.sav") == 7);
    BOOST_TEST(read_saved_tick("a.sav.bak") == 5);
}

BOOST_FIXTURE_TEST_CASE(file_of_a_games_own_option_is_not_replaced, ShellFixture) {
    const std::string map = "### ###\n#     #\n#     #\n#     #\n#     #\n#     #\n#######\n";
    directory.write("m.txt", map);
    const ProcessResult result = run_headless("--ticks 1 --map m.txt --dump ./m.txt", "arena");
    BOOST_TEST(result.status == 2);
    BOOST_TEST(contains(result.err, "--dump and --map both name"));
    BOOST_TEST(read("m.txt") == map);
}

BOOST_FIXTURE_TEST_CASE(games_own_option_takes_a_flag_as_its_value_only_after_an_equals_sign, ShellFixture) {
    for (const std::string flag : {"--check", "-h"}) {
        const ProcessResult result = run_headless("--ticks 1 --map " + flag, "arena");
        BOOST_TEST(result.status == 2);
        BOOST_TEST(contains(result.err, "--map: its value is missing before " + flag));
    }
    BOOST_TEST(contains(run_headless("--ticks 1 --map=--check", "arena").err, R"(cannot find "--check")"));
}

BOOST_FIXTURE_TEST_CASE(file_that_a_running_game_writes_is_not_replaced, ShellFixture) {
    Process first{make_command("exec \"$0\" --headless --record a.rec --log a.log")};
    BOOST_REQUIRE(wait_until([&] { return !read("a.log").empty() && fs::exists(directory / "a.rec"); }));
    first.signal(SIGSTOP);
    for (const char* flags : {"--record a.rec", "--log a.log"}) {
        const ProcessResult second = run_headless(std::string{"--ticks 1 "} + flags);
        BOOST_TEST(second.status == 1);
        BOOST_TEST(contains(second.err, "in use"));
    }
    BOOST_TEST(run_headless("--ticks 0 --replay a.rec").status == 0);
}

BOOST_FIXTURE_TEST_CASE(screenshot_replaces_only_an_image, ShellFixture) {
    pw::Pixels{2, 2}.write_png(directory / "shot.png");
    const VirtualDisplay display;
    const auto take_screenshot = [&](const std::string& path) {
        return run_program(make_command("\"$0\" --ticks 2 --screenshot " + path), display.environment());
    };
    BOOST_TEST(take_screenshot("shot.png").status == 0);
    BOOST_TEST(contains(take_screenshot(directory.write("notes", "text")).err, "not a PNG image"));
    BOOST_TEST(read("notes") == "text");
}

BOOST_FIXTURE_TEST_CASE(closed_pipe_ends_the_run_with_an_error_and_a_save, ShellFixture) {
    std::signal(SIGPIPE, SIG_DFL);
    std::string script;
    for (int tick = 1; tick < 5000; ++tick) {
        script += std::to_string(tick) + " tap punch\n";
    }
    directory.write("script", script);
    run_program(make_command(
        R"({ "$0" --headless --script script --save a.sav --log /dev/stdout 2>error; echo $? >status; } | head -c 1)"));
    BOOST_TEST(read("status") == "1\n");
    BOOST_TEST(contains(read("error"), "pipe"));
    BOOST_TEST(read_saved_tick("a.sav") > 0);
}

BOOST_FIXTURE_TEST_CASE(lost_x_server_leaves_a_save_and_a_recording_of_the_same_tick, ShellFixture) {
    std::optional<VirtualDisplay> display{std::in_place};
    Process game{make_command("exec \"$0\" --save a.sav --record a.rec --log a.log"), display->environment()};
    BOOST_REQUIRE(wait_until([&] { return !read("a.log").empty(); }));
    display.reset();
    BOOST_TEST(game.wait().status == 1);
    const long tick = read_saved_tick("a.sav");
    BOOST_TEST(tick > 0);
    BOOST_TEST(contains(run_headless("--replay a.rec").err, "stops at tick " + std::to_string(tick) + ","));
}

BOOST_FIXTURE_TEST_CASE(run_that_cannot_start_leaves_the_save_unchanged, ShellFixture) {
    run_headless("--ticks 5 --save a.sav");
    BOOST_TEST(contains(run_program(make_command("\"$0\" --save a.sav")).err, "cannot open a window"));
    BOOST_TEST(read_saved_tick("a.sav") == 5);
}

BOOST_FIXTURE_TEST_CASE(recording_passes_through_a_fifo, ShellFixture) {
    BOOST_REQUIRE(mkfifo((directory / "fifo").c_str(), 0600) == 0);
    Process reader{make_command("exec cat fifo >a.rec")};
    BOOST_TEST(run_program(make_command("timeout -s KILL 60 \"$0\" --headless --ticks 200 --record fifo")).status == 0);
    reader.wait();
    const ProcessResult replayed = run_headless("--replay a.rec --dump dump");
    BOOST_TEST(replayed.err == "");
    BOOST_TEST(contains(read("dump"), R"("tick":200)"));
}

BOOST_FIXTURE_TEST_CASE(sigterm_ends_a_run_that_waits_for_a_fifo, ShellFixture) {
    for (const bool has_stalled_reader : {false, true}) {
        const std::string name = has_stalled_reader ? "stalled" : "unopened";
        BOOST_REQUIRE(mkfifo((directory / name).c_str(), 0600) == 0);
        const int reader = has_stalled_reader ? open((directory / name).c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
        while (has_stalled_reader && write(reader, "x", 1) == 1) {
        }
        Process game{make_command("exec \"$0\" --headless --record " + name + " --log " + name + ".log 2>error")};
        BOOST_REQUIRE(wait_until([&] { return fs::exists(directory / (name + ".log")); }));
        game.signal(SIGTERM);
        BOOST_REQUIRE(wait_until([&] { return !read("error").empty(); }));
        BOOST_TEST(contains(read("error"), "cannot write " + name + ": interrupted"));
        BOOST_TEST(game.wait().status == 1);
        close(reader);
    }
}

BOOST_FIXTURE_TEST_CASE(dump_reaches_standard_output_that_is_a_socket, ShellFixture) {
    std::array<int, 2> sockets{};
    BOOST_REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) == 0);
    const std::string program = example("monkey_punch");
    const pid_t child = fork();
    if (child == 0) {
        dup2(sockets[1], STDOUT_FILENO);
        execl(program.c_str(), program.c_str(), "--headless", "--ticks", "3", "--dump", "/dev/stdout", nullptr);
        _exit(127);
    }
    close(sockets[1]);
    std::string output(4096, '\0');
    recv(sockets[0], output.data(), output.size(), MSG_WAITALL);
    close(sockets[0]);
    int status = 0;
    waitpid(child, &status, 0);
    BOOST_TEST(status == 0);
    BOOST_TEST(output.starts_with(R"({"game":"monkey_punch","tick":3,)"));
}

BOOST_FIXTURE_TEST_CASE(closed_standard_output_is_an_error_and_corrupts_no_file, ShellFixture) {
    const ProcessResult result = run_headless("--ticks 5 --record a.rec --dump /dev/stdout >&-");
    BOOST_TEST(result.status == 1);
    BOOST_TEST(contains(result.err, "cannot write /dev/stdout: descriptor 1 is closed"));
    BOOST_TEST(run_headless("--ticks 5 --record a.rec >&- 2>&-").status == 0);
    BOOST_TEST(run_headless("--replay a.rec").status == 0);
}

BOOST_FIXTURE_TEST_CASE(binary_output_shares_no_stream_but_the_null_device, ShellFixture) {
    BOOST_TEST(run_headless("--ticks 1 --record /dev/stdout --log /dev/fd/1").status == 2);
    BOOST_TEST(run_headless("--ticks 1 --dump /dev/stdout --log /dev/stdout").status == 0);
    BOOST_TEST(run_headless("--ticks 1 --record /dev/null --log /dev/null").status == 0);
}

// AddressSanitizer quarantines freed blocks, so peak memory under it grows with the allocation count.
#if !__has_feature(address_sanitizer)
BOOST_FIXTURE_TEST_CASE(memory_of_recording_and_replay_does_not_grow_with_the_length_of_the_run, ShellFixture) {
    const auto measure_peak_kib = [&](const std::string& flags) {
        const ProcessResult result = run_headless(flags, "mover");
        BOOST_TEST_REQUIRE(result.status == 0, result.err);
        return result.peak_kib;
    };
    const long short_recording_kib = measure_peak_kib("--ticks 20000 --record short.rec");
    const long long_recording_kib = measure_peak_kib("--ticks 400000 --record long.rec");
    constexpr long tolerance_kib = 2048;
    BOOST_TEST(long_recording_kib < short_recording_kib + tolerance_kib);
    BOOST_TEST(measure_peak_kib("--replay long.rec") < measure_peak_kib("--replay short.rec") + tolerance_kib);
}
#endif

BOOST_AUTO_TEST_SUITE_END()
