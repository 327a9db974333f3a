// What a host rejects: wrong join codes, incompatible builds, and peers that exceed a limit.

#include "host_client_fixture.hpp"

BOOST_AUTO_TEST_SUITE(validation_test)

using test_game::Counters;
using test_game::Note;
using test_game::Pawn;
using State = SimulatedPeer::State;

BOOST_AUTO_TEST_CASE(a_wrong_code_is_rejected_and_neither_end_transmits_the_game_name_or_the_code) {
    NetworkSimulation simulation{test_game::make_game(), fixed_latency};
    const SimulatedPeer& host = simulation.add_host();
    simulation.network.capture_enabled = true;
    const SimulatedPeer& wrong_code_client =
        simulation.add_peer(simulation.game, {.code = "open-barley", .join = host.endpoint.get_address()});
    BOOST_TEST(simulation.run_until([&] { return !wrong_code_client.is_running(); }, 5000));
    BOOST_TEST(contains(wrong_code_client.error, "wrong join code"));
    for (const char* secret : {"test_game", "sesame", "barley"}) {
        BOOST_TEST(!contains(simulation.network.captured_bytes, secret));
    }
    const SimulatedPeer& valid_client =
        simulation.add_peer(simulation.game, {.code = "OPEN SESAME", .join = host.endpoint.get_address()});
    BOOST_TEST(simulation.run_until([&] { return valid_client.has_slot(); }));
}

BOOST_AUTO_TEST_CASE(an_address_is_limited_to_five_wrong_codes_a_minute_even_in_parallel) {
    NetworkSimulation simulation{test_game::make_game(), fixed_latency};
    simulation.frame_interval = 100;
    const SimulatedPeer& host = simulation.add_host();
    const std::uint32_t ip = simulation.allocate_ip();
    for (int guess = 0; guess < 12; ++guess) {
        simulation.add_peer(simulation.game, {.code = std::to_string(guess), .join = host.endpoint.get_address()}, ip);
    }
    simulation.run_for(2000);
    const auto was_verified = [](const SimulatedPeer& peer) {
        return peer.error.find("wrong join") != std::string::npos;
    };
    BOOST_TEST(std::ranges::count_if(simulation.peers, was_verified) == net::max_auth_failures);

    const SimulatedPeer& rate_limited_client = simulation.add_client(host, ip);
    const SimulatedPeer& other = simulation.add_client(host);
    simulation.run_for(3000);
    BOOST_TEST(contains(rate_limited_client.error, "too many attempts"));
    BOOST_TEST(other.has_slot());
    simulation.network.now += net::rate_limit_period;
    const SimulatedPeer& later_client = simulation.add_client(host, ip);
    BOOST_TEST(simulation.run_until([&] { return later_client.has_slot(); }));
}

BOOST_AUTO_TEST_CASE(successful_authentications_from_one_address_are_rate_limited) {
    NetworkSimulation simulation{test_game::make_game()};
    const SimulatedPeer& host = simulation.add_host();
    const std::uint32_t ip = simulation.allocate_ip();
    for (int attempt = 0; attempt <= net::max_auth_successes; ++attempt) {
        const RawClient raw_client{simulation, host, join_code, ip};
        simulation.run_for(100);
        BOOST_TEST(raw_client.connection->is_authenticated() == (attempt < net::max_auth_successes));
    }
}

BOOST_AUTO_TEST_CASE(a_different_game_version_or_build_is_rejected_with_the_difference) {
    pw::Game game = test_game::make_game();
    game.version("1.0");
    NetworkSimulation simulation{game};
    const SimulatedPeer& host = simulation.add_host();
    const auto get_join_error = [&](const pw::Game& other) {
        const SimulatedPeer& client =
            simulation.add_peer(other, {.code = join_code, .join = host.endpoint.get_address()});
        simulation.run_until([&] { return !client.is_running(); }, 5000);
        return client.error;
    };
    BOOST_TEST(contains(get_join_error(test_game::make_game("chess")), R"(playing "test_game", not "chess")"));
    pw::Game other = game;
    other.version("1.1");
    BOOST_TEST(contains(get_join_error(other), R"(version "1.0" of test_game, not "1.1")"));
    other = game;
    other.data(Counters{});
    BOOST_TEST(contains(get_join_error(other), "other data"));
    other = game;
    other.actions({"jump"});
    BOOST_TEST(contains(get_join_error(other), "other actions"));
}

BOOST_AUTO_TEST_CASE(a_ninth_player_and_an_unreachable_host_are_errors_within_five_seconds) {
    NetworkSimulation simulation{test_game::make_game(), fixed_latency};
    simulation.frame_interval = 50;
    const SimulatedPeer& host = simulation.add_host(pw::max_players);
    for (int client = 1; client < pw::max_players; ++client) {
        simulation.add_client(host);
    }
    const SimulatedPeer& ninth = simulation.add_client(host);
    const SimulatedPeer& unanswered_client = simulation.add_peer(
        simulation.game, {.code = join_code, .join = net::NetAddress{simulation.allocate_ip(), 999}});
    BOOST_TEST(simulation.run_until([&] { return !ninth.is_running() && !unanswered_client.is_running(); }, 5000));
    BOOST_TEST(contains(ninth.error, "the game is full"));
    BOOST_TEST(contains(unanswered_client.error, "no answer from 192.0.2.10:999"));
    BOOST_TEST(host.confirmed.count<Pawn>() == 8U);
}

BOOST_FIXTURE_TEST_CASE(an_invalid_command_disconnects_only_its_sender, HostClientFixture) {
    simulation.frame_interval = 50;
    const auto send_and_get_error = [&](const std::function<net::Commands(int player)>& commands) {
        return get_disconnect_message_after([&](RawClient& raw_client) {
            send_message(*raw_client.connection,
                         net::NetInput{raw_client.committed_tick + 1, commands(raw_client.player.value())});
        });
    };
    using net::Commands;
    BOOST_TEST(contains(send_and_get_error([&](int) { return Commands{encode_command(pw::Pressed{"beep", 1})}; }),
                        "another player"));
    BOOST_TEST(contains(send_and_get_error([&](int player) { return Commands{encode_command(pw::Left{player})}; }),
                        "for the host"));
    BOOST_TEST(
        contains(send_and_get_error([](int) { return Commands{{.type = 99}}; }), "not one that this game accepts"));
    BOOST_TEST(contains(
        send_and_get_error([&](int player) { return Commands(33, encode_command(pw::Pressed{"beep", player})); }),
        "32 commands"));
    BOOST_TEST(contains(send_and_get_error([&](int player) {
                            return Commands{
                                encode_command(pw::Pointed{{std::numeric_limits<float>::infinity(), 0}, player})};
                        }),
                        "not a number"));
    BOOST_TEST(contains(send_and_get_error([&](int player) {
                            net::NetCommand command = encode_command(pw::Pressed{"beep", player});
                            command.bytes[1] = 'j';
                            return Commands{command};
                        }),
                        "jeep"));
    BOOST_TEST(host.confirmed.resource<Counters>().beeps == 0);
}

BOOST_FIXTURE_TEST_CASE(exceeding_a_limit_disconnects_only_the_sender, HostClientFixture) {
    simulation.frame_interval = 50;
    const auto send_and_get_error = [&](const net::Message& message) {
        return get_disconnect_message_after(
            [&](RawClient& raw_client) { send_message(*raw_client.connection, message); });
    };
    BOOST_TEST(contains(send_and_get_error(net::NetInput{.tick = 1'000'000}), "tick 1000000, outside"));
    BOOST_TEST(contains(send_and_get_error(net::NetInput{.tick = 1}), "tick 1, outside"));
    BOOST_TEST(contains(send_and_get_error(net::LogEntry{net::NetRemovePlayer{1}}),
                        "unexpected message NetRemovePlayer from 192.0.2."));
    BOOST_TEST(contains(send_and_get_error(net::NetJoinRequest{.game = std::string(net::max_message_bytes, 'x')}),
                        "the limit is"));
    BOOST_TEST(contains(get_disconnect_message_after([](RawClient&) {}), "kept the others waiting"));
    BOOST_TEST(contains(
        get_disconnect_message_after([](RawClient& raw_client) { send_world(*raw_client.connection, "world"); }),
        "not requested"));
    BOOST_TEST(contains(get_disconnect_message_after([](RawClient& raw_client) {
                            raw_client.endpoint.send(raw_client.connection->get_id(), "?");
                        }),
                        "malformed"));
    BOOST_TEST(contains(get_disconnect_message_after([](RawClient& raw_client) {
                            for (int sent = 0; sent <= net::max_datagrams_per_second; ++sent) {
                                raw_client.endpoint.send(raw_client.connection->get_id(), std::string(6, '\0'));
                            }
                        }),
                        "datagrams a second"));
}

BOOST_FIXTURE_TEST_CASE(a_host_that_was_not_suspended_ignores_a_redirect_from_a_client, HostClientFixture) {
    get_disconnect_message_after([](RawClient& raw_client) { net::send_redirect(*raw_client.connection); });
    BOOST_TEST(host.status.hosting);
}

BOOST_AUTO_TEST_CASE(the_number_of_distinct_names_from_one_player_is_limited) {
    const pw::Game game = test_game::make_game();
    net::CommandValidator validator;
    const auto send = [&](std::size_t tag) {
        validator.validate(*game.info(), 0, {net::encode_command(*game.info(), Note{.tag = std::to_string(tag)})});
    };
    for (std::size_t tag = 0; tag < 2 * net::max_names; ++tag) {
        send(tag % net::max_names);
    }
    BOOST_TEST(contains(error_of([&] { send(net::max_names); }), "different Names"));
}

BOOST_FIXTURE_TEST_CASE(control_characters_in_a_disconnect_message_are_replaced, HostClientFixture) {
    get_disconnect_message_after([](RawClient& raw_client) { raw_client.connection->close("bye\x1b[2J\n"); });
    BOOST_TEST(contains(host.notices, "player 2 was dropped: bye?[2J?\n"));
}

BOOST_AUTO_TEST_SUITE_END()
