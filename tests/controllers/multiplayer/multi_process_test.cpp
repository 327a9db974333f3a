#include <csignal>
#include <list>
#include <nlohmann/json.hpp>
#include "join_arguments.hpp"
#include "lossy_proxy.hpp"
#include "platform/files.hpp"
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(multi_process_test)

namespace {

using Arguments = std::vector<std::string>;

constexpr LinkConditions lossy_link{.loss = 0.15F, .duplication = 0.05F, .min_delay = 10, .max_delay = 60};

Arguments operator+(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

Arguments make_host_command(const std::string& program) {
    return {program, "--headless", "--host", "127.0.0.1:0"};
}

Arguments make_join_command(const std::string& program, const std::string& address, const std::string& code) {
    return {program, "--headless", "--join", address, "--code", code};
}

bool wait_for_output(const Process& process, const std::string& expected) {
    return wait_until([&] { return process.err().find(expected) != std::string::npos; });
}

/// Returns a script that taps "start" periodically, and toggles each of `actions` with its own period.
std::string make_input_script(const Arguments& actions, int seed) {
    std::string script;
    for (int tick = 1; tick < 7200; ++tick) {
        if (tick % 10 == 2) {
            script += std::to_string(tick) + " tap start\n";
        }
        for (std::size_t i = 0; i < actions.size(); ++i) {
            if (const int period = 11 + 6 * static_cast<int>(i) + seed; tick % period == 0) {
                script += std::to_string(tick) + (tick / period % 2 == 1 ? " press " : " release ") + actions[i] + '\n';
            }
        }
    }
    return script;
}

/// Runs processes of one example game through a LossyProxy. Each writes a recording and a dump.
class MultiProcessFixture {
public:
    MultiProcessFixture(const std::string& game, Arguments actions, const Arguments& flags)
        : program_{example(game)},
          actions_{std::move(actions)},
          host_{start_process(make_host_command(program_) + flags)},
          join_arguments_{host_},
          proxy_{join_arguments_.get_port(), lossy_link} {}

    Process& get_host() { return host_; }
    Process& join(const Arguments& flags = {}) {
        return start_process(make_join_command(program_, proxy_.get_address(), join_arguments_.code) + flags);
    }
    [[nodiscard]] std::string read_dump(int player) const { return pw::read_file(get_file_path(player, ".json")); }

    /// Waits until a player has confirmed at least one more whole second.
    void wait_for_progress(int player) const {
        const std::string path = get_file_path(player, ".rec");
        const auto size = [&] { return std::filesystem::exists(path) ? std::filesystem::file_size(path) : 0; };
        for (int second = 0; second < 2; ++second) {
            BOOST_REQUIRE(wait_until([&, before = size()] { return size() > before; }));
        }
    }

    /// Replays the recording of `player` offline, and returns the dump of its last world.
    [[nodiscard]] std::string replay_recording(int player, const Arguments& flags = {}) const {
        const std::string dump_path = directory_ / "replayed.json";
        const ProcessResult result = run_program(
            Arguments{program_, "--headless", "--replay", get_file_path(player, ".rec"), "--dump", dump_path} + flags);
        BOOST_TEST_REQUIRE(result.status == 0, result.err);
        return pw::read_file(dump_path);
    }

private:
    Process& start_process(const Arguments& command) {
        const int player = static_cast<int>(players_.size());
        pw::write_file(get_file_path(player, ".txt"), make_input_script(actions_, player));
        return players_.emplace_back(command + Arguments{"--script", get_file_path(player, ".txt"), "--record",
                                                         get_file_path(player, ".rec"), "--dump",
                                                         get_file_path(player, ".json")});
    }
    [[nodiscard]] std::string get_file_path(int player, const std::string& extension) const {
        return directory_ / (std::to_string(player) + extension);
    }

    TempDir directory_;
    std::string program_;
    Arguments actions_;
    std::list<Process> players_;
    Process& host_;
    JoinArguments join_arguments_;
    LossyProxy proxy_;
};

/// Parses the start of a dump, which has the tick and the hash.
nlohmann::json parse_dump_header(const std::string& dump) {
    return nlohmann::json::parse(dump.substr(0, dump.rfind(',', dump.find("\"resources\""))) + '}');
}

void check_late_join_and_killed_host(MultiProcessFixture& fixture) {
    Process& successor = fixture.join();
    BOOST_TEST_REQUIRE(wait_for_output(successor, "you are player 1"), successor.err());
    fixture.wait_for_progress(1);
    Process& late_client = fixture.join();
    BOOST_TEST_REQUIRE(wait_for_output(late_client, "you are player 2"), late_client.err());
    fixture.wait_for_progress(2);

    fixture.get_host().signal(SIGKILL);
    BOOST_TEST_REQUIRE(wait_for_output(late_client, "player 1 is now the host"), late_client.err());
    fixture.wait_for_progress(2);
    for (Process* survivor : {&late_client, &successor}) {
        BOOST_TEST(contains(survivor->err(), "player 0 left"));
        survivor->signal(SIGTERM);
        const ProcessResult result = survivor->wait();
        BOOST_TEST_REQUIRE(result.status == 0, result.err);
    }
    const nlohmann::json end = parse_dump_header(fixture.read_dump(2));
    BOOST_TEST(parse_dump_header(fixture.replay_recording(2)) == end);
    BOOST_TEST(parse_dump_header(fixture.replay_recording(1, {"--ticks", end["tick"].dump()})) == end);
}

}  // namespace

BOOST_AUTO_TEST_CASE(all_players_end_on_the_same_world_through_a_lossy_proxy) {
    const Arguments ticks{"--ticks", "90"};
    MultiProcessFixture fixture{"asteroids", {"fire", "left", "thrust"}, ticks + Arguments{"--players", "3"}};
    for (Process* player : {&fixture.join(ticks), &fixture.join(ticks), &fixture.get_host()}) {
        const ProcessResult result = player->wait();
        BOOST_TEST_REQUIRE(result.status == 0, result.err);
    }
    BOOST_TEST(parse_dump_header(fixture.read_dump(0))["tick"] == 90);
    for (const int player : {0, 1, 2}) {
        BOOST_TEST((fixture.read_dump(player) == fixture.read_dump(0)));
        BOOST_TEST((fixture.replay_recording(player) == fixture.read_dump(0)));
    }
}

BOOST_AUTO_TEST_CASE(asteroids_accepts_a_late_join_and_survives_a_killed_host) {
    MultiProcessFixture fixture{"asteroids", {"fire", "left", "thrust"}, {"--players", "2"}};
    check_late_join_and_killed_host(fixture);
}

BOOST_AUTO_TEST_CASE(the_arena_accepts_a_late_join_to_a_large_stage_and_survives_a_killed_host) {
    MultiProcessFixture fixture{
        "arena", {"attack", "right", "down"}, {"--players", "2", "--size", "2000x2000", "--monsters", "100"}};
    check_late_join_and_killed_host(fixture);
    BOOST_TEST(fixture.read_dump(2).size() > 2000U * 2000U);
}

BOOST_AUTO_TEST_CASE(a_network_save_resumes_with_swapped_seats_or_offline_without_the_client) {
    const TempDir directory;
    const std::string program = example("asteroids");
    const std::string save = directory / "two.sav";
    const auto play = [&](const std::string& ticks, const Arguments& flags) {
        Process host{make_host_command(program) + Arguments{"--ticks", ticks} + flags};
        const JoinArguments join_arguments{host};
        const ProcessResult client = run_program(
            make_join_command(program, join_arguments.address, join_arguments.code) + Arguments{"--ticks", ticks});
        BOOST_TEST(client.status == 0, client.err);
        BOOST_TEST(host.wait().status == 0);
        return client.err;
    };
    play("10", {"--players", "2", "--save", save});
    BOOST_TEST(contains(play("20", {"--load", save, "--seat", "1", "--log", directory / "log"}), "you are player 0"));
    BOOST_TEST(!contains(pw::read_file(directory / "log"), "Joined"));

    run_program({program, "--headless", "--load", save, "--ticks", "20", "--log", directory / "log"});
    BOOST_TEST(pw::read_file(directory / "log") ==
               R"({"tick":11,"event":"Left","data":{"player":1}})" + std::string{"\n"});
}

BOOST_AUTO_TEST_CASE(a_desync_is_reported_at_both_ends_with_recordings_even_on_the_last_tick) {
    for (const char* ticks : {"40", "100"}) {
        Process host{make_host_command(NONDETERMINISTIC_GAME) + Arguments{"--players", "2", "--ticks", ticks}};
        const JoinArguments join_arguments{host};
        const ProcessResult client =
            run_program(make_join_command(NONDETERMINISTIC_GAME, join_arguments.address, join_arguments.code) +
                        Arguments{"--ticks", ticks});
        BOOST_TEST(client.status == 1);
        for (const std::string& output : {client.err, host.wait().err}) {
            BOOST_TEST(contains(output, "at tick 40: entity 0:0, Pawn.steps"));
            BOOST_TEST(contains(output, "--replay"));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_wrong_code_a_full_game_a_port_in_use_and_an_absent_host_are_clear_errors) {
    const LoopbackSocket unresponsive;
    Process unanswered_client{make_join_command(NONDETERMINISTIC_GAME, unresponsive.get_address(), "anything")};
    const auto check_failure = [](const ProcessResult& result, const std::string& expected) {
        BOOST_TEST(result.status == 1);
        BOOST_TEST(contains(result.err, expected));
    };
    check_failure(run_program({NONDETERMINISTIC_GAME, "--headless", "--host", unresponsive.get_address()}),
                  unresponsive.get_address() + ": the port is in use");

    const std::string program = example("monkey_punch");
    const Process host{make_host_command(program)};
    const JoinArguments join_arguments{host};
    check_failure(run_program(make_join_command(program, join_arguments.address, "guess")), "wrong join code");
    check_failure(run_program(make_join_command(NONDETERMINISTIC_GAME, join_arguments.address, join_arguments.code)),
                  R"("monkey_punch", not "nondeterministic")");

    std::list<Process> guests;
    for (int player = 1; player < 8; ++player) {
        guests.emplace_back(make_join_command(program, join_arguments.address, join_arguments.code));
    }
    BOOST_TEST_REQUIRE(wait_for_output(host, "player 7 joined"), host.err());
    check_failure(run_program(make_join_command(program, join_arguments.address, join_arguments.code)),
                  "the game is full");
    check_failure(unanswered_client.wait(), "no answer from " + unresponsive.get_address());
}

BOOST_AUTO_TEST_CASE(a_bulk_transfer_completes_when_its_first_fragment_is_lost_until_the_sender_is_idle) {
    const auto sender = net::open_enet_transport(net::parse_address("127.0.0.1:0", true));
    const auto receiver = net::open_enet_transport(net::parse_address("127.0.0.1:0", true));
    const LoopbackSocket proxy_socket;
    receiver->connect(net::parse_address(proxy_socket.get_address(), false));
    const std::string world = "first" + std::string(3 << 20, '.');
    std::string arrived;
    int idle_poll_count = 0;
    BOOST_TEST(wait_until([&] {
        while (const auto datagram = proxy_socket.receive()) {
            const auto& [from, bytes] = *datagram;
            const bool first = bytes.find("first") != std::string::npos;
            const bool is_dropping = idle_poll_count < 20;
            idle_poll_count = is_dropping && !first && bytes.size() > 1000 ? 0 : idle_poll_count;
            if (!(first && is_dropping)) {
                proxy_socket.send((from == sender->get_address().port ? receiver : sender)->get_address().port, bytes);
            }
        }
        ++idle_poll_count;
        while (const auto event = sender->receive()) {
            sender->send_reliable(event->connection_id, world);
            idle_poll_count = 0;
        }
        sender->flush();
        while (const auto fragment = receiver->receive()) {
            arrived += fragment->bytes;
        }
        return arrived.size() == world.size();
    }));
    BOOST_TEST((arrived == world));
}

BOOST_AUTO_TEST_CASE(invalid_network_flags_are_rejected_with_the_valid_form) {
    const auto get_error = [](const Arguments& flags) {
        const ProcessResult result =
            run_program(Arguments{NONDETERMINISTIC_GAME, "--headless", "--ticks", "1"} + flags);
        BOOST_TEST(result.status != 0);
        return result.err;
    };
    const LoopbackSocket unresponsive;
    BOOST_TEST(contains(get_error({"--join", unresponsive.get_address()}), "--code"));
    BOOST_TEST(contains(get_error({"--join", "7777", "--code", "x"}), "ADDRESS:PORT"));
    BOOST_TEST(contains(get_error({"--host", "127.0.0.1:70000"}), "65535"));
    BOOST_TEST(contains(get_error({"--host", "127.0.0.1:0", "--players", "9"}), "--players"));
    BOOST_TEST(contains(get_error({"--players", "2"}), "--host"));
}

BOOST_AUTO_TEST_SUITE_END()
