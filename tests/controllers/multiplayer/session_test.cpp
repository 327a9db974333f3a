#include <pinwheel/app/replay.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/events/tools.hpp>
#include <pinwheel/state/recording.hpp>
#include <pinwheel/views/network_status.hpp>
#include <pinwheel/views/recorder.hpp>
#include "host_client_fixture.hpp"
#include "support/software_renderer.hpp"

BOOST_AUTO_TEST_SUITE(session_test)

using test_game::Counters;
using test_game::Note;
using test_game::Pawn;
using State = SimulatedPeer::State;

namespace {

int get_steps(const pw::Snapshot& world, int player) {
    int steps = -1;
    world.each([&](const Pawn& pawn) { steps = pawn.player == player ? pawn.steps : steps; });
    return steps;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_first_tick_waits_for_the_required_players_and_all_join_on_it) {
    NetworkSimulation simulation{test_game::make_game(), fixed_latency};
    SimulatedPeer& host = simulation.add_host(3);
    std::vector<pw::Value> first;
    host.subscribe<pw::Confirmed>([&](const pw::Confirmed& tick) { first = first.empty() ? tick.commands : first; });
    simulation.add_client(host);
    simulation.run_for(12'000);
    BOOST_TEST(host.get_world().tick() == 0);
    BOOST_TEST(host.status.waiting == "Waiting for players: 2 of 3");

    simulation.add_client(host);
    BOOST_REQUIRE(simulation.run_until([&] { return !first.empty(); }));
    BOOST_TEST((first == std::vector<pw::Value>{pw::Joined{0}, pw::Joined{1}, pw::Joined{2}}));
}

BOOST_FIXTURE_TEST_CASE(local_input_acts_at_once_and_is_amended_into_the_same_tick_elsewhere, HostClientFixture) {
    const pw::TickNumber before = client.get_world().tick();
    client.bus.post(pw::Pressed{.action = "walk", .player = 0});
    simulation.run_until([&] { return client.get_world().tick() > before; });
    BOOST_TEST(get_steps(client.get_world(), 1) > 0);
    BOOST_TEST(get_steps(host.get_world(), 1) == 0);

    simulation.run_for(600);
    BOOST_TEST(get_steps(host.confirmed, 1) == host.confirmed.tick() - before);
    BOOST_TEST(get_steps(host.confirmed, 0) == 0);
    BOOST_TEST(host.status.rollback >= 3);
    BOOST_TEST(std::abs(client.status.ping - 130) < 30);
}

BOOST_FIXTURE_TEST_CASE(an_event_is_posted_once_however_often_its_tick_is_resimulated, HostClientFixture) {
    int beeps = 0;
    host.subscribe<test_game::Beeped>([&](const test_game::Beeped&) { ++beeps; });
    for (int number = 1; number <= 30; ++number) {
        client.bus.post(Note{number});
        if (number == 15) {
            host.bus.post(pw::Pressed{"beep"});
        }
        simulation.run_frame();
    }
    simulation.run_for(400);
    BOOST_TEST(host.status.rollback >= 3);
    BOOST_TEST(host.confirmed.resource<Counters>().beeps == 1);
    BOOST_TEST(beeps == 1);
}

BOOST_FIXTURE_TEST_CASE(seek_and_pace_from_the_game_have_no_effect, HostClientFixture) {
    simulation.run_for(1000);
    int rewinds = 0;
    float speed = 1;
    host.subscribe<pw::Restored>([&](const pw::Restored&) { ++rewinds; });
    host.subscribe<pw::Pace>([&](const pw::Pace& pace) { speed = pace.speed; });
    host.bus.post(pw::Seek{5});
    host.bus.post(pw::Pace{0});
    BOOST_TEST(keep_confirming(host, client));
    BOOST_TEST(rewinds == 0);
    BOOST_TEST(speed == 1);
}

BOOST_AUTO_TEST_CASE(a_command_that_a_rule_emits_is_not_sent_as_a_players) {
    pw::Game game = test_game::make_game();
    game.on_press("beep", [](pw::World& world) { world.emit(Note{1}); });
    HostClientFixture fixture{game};
    fixture.client.bus.post(pw::Pressed{"beep"});
    BOOST_TEST(fixture.keep_confirming(fixture.host, fixture.client));
    BOOST_TEST(fixture.host.confirmed.resource<Counters>().notes == 1);
}

BOOST_FIXTURE_TEST_CASE(a_burst_of_commands_is_spread_over_ticks_with_none_lost, HostClientFixture) {
    for (int number = 1; number <= 300; ++number) {
        client.bus.post(Note{number});
    }
    BOOST_TEST(keep_confirming(host, client));
    BOOST_TEST(host.confirmed.resource<Counters>().notes == 300);
    BOOST_TEST(host.confirmed.resource<Counters>().out_of_order_count == 0);
}

BOOST_FIXTURE_TEST_CASE(beyond_the_prediction_window_the_model_waits_reports_why_and_then_resynchronizes,
                        HostClientFixture) {
    client.is_paused = true;
    simulation.run_for(2000);
    BOOST_TEST(host.get_world().tick() == host.confirmed.tick() + net::prediction_window);
    BOOST_TEST(host.status.waiting == "Waiting for player 1");

    client.is_paused = false;
    simulation.run_for(3000);
    BOOST_TEST(host.status.waiting.empty());
    BOOST_TEST(std::abs(host.get_world().tick() - client.get_world().tick()) <= 3);
}

BOOST_FIXTURE_TEST_CASE(the_overlay_shows_only_while_the_model_waits_and_the_meter_only_in_a_network_game,
                        HostClientFixture) {
    SoftwareRenderer renderer{host.bus};
    const pw::ConnectionStatusOverlay overlay{host.bus};
    const pw::NetworkMeter meter{host.bus};
    BOOST_TEST(meter.text().empty());
    host.bus.post(pw::Seated{0});
    simulation.run_for(500);
    BOOST_TEST(meter.text() == "PING " + std::to_string(host.status.ping) + "  ROLLBACK 0");
    BOOST_TEST(count_pixels(renderer.frame(), pw::colors::white) == 0);

    client.is_paused = true;
    simulation.run_for(1500);
    BOOST_TEST(count_pixels(renderer.frame(), pw::colors::white) > 0);
}

BOOST_AUTO_TEST_CASE(a_lockstep_game_runs_at_full_speed_and_never_runs_a_tick_that_is_not_final) {
    pw::Game game = test_game::make_game();
    game.lockstep();
    HostClientFixture fixture{game};
    const pw::TickNumber before = fixture.host.get_world().tick();
    for (int number = 1; number <= 120; ++number) {
        fixture.client.bus.post(Note{number});
        fixture.simulation.run_frame();
        BOOST_TEST(fixture.host.get_world().tick() == fixture.host.confirmed.tick());
        BOOST_TEST(fixture.client.get_world().tick() == fixture.client.confirmed.tick());
    }
    BOOST_TEST(fixture.host.get_world().tick() - before >= 115);
    BOOST_TEST(fixture.keep_confirming(fixture.host, fixture.client));
    BOOST_TEST(fixture.host.confirmed.resource<Counters>().notes == 120);
}

BOOST_FIXTURE_TEST_CASE(leaving_releases_what_the_player_held, HostClientFixture) {
    client.bus.post(pw::Pressed{"walk"});
    BOOST_REQUIRE(simulation.run_until([&] { return host.confirmed.input(1).held("walk"); }));
    client.bus.post(pw::Quit{});
    BOOST_TEST(simulation.run_until([&] { return !host.confirmed.input(1).joined(); }, 1000));
    BOOST_TEST(!host.confirmed.input().held("walk"));
    BOOST_TEST(contains(host.notices, "player 1 left"));
}

BOOST_FIXTURE_TEST_CASE(a_crashed_player_regains_the_same_slot_even_before_the_timeout, HostClientFixture) {
    client.state = State::killed;
    const SimulatedPeer& new_client = simulation.add_client(host);
    const SimulatedPeer& rejoined = wait_for_slot(simulation.add_returning_client(host, client));
    BOOST_TEST(rejoined.player.value() == 1);
    BOOST_TEST(new_client.player.value() == 2);
    BOOST_TEST(keep_confirming(host, rejoined));
}

BOOST_FIXTURE_TEST_CASE(players_behind_one_router_each_regain_their_own_slot, HostClientFixture) {
    const std::uint32_t router = client.endpoint.get_address().ip;
    SimulatedPeer& third = wait_for_slot(simulation.add_client(host, router));
    for (SimulatedPeer* leaving_peer : {&client, &third}) {
        leaving_peer->bus.post(pw::Quit{});
        simulation.run_for(1000);
    }
    BOOST_TEST(wait_for_slot(simulation.add_client(host, router)).player.value() == 3);
    BOOST_TEST(wait_for_slot(simulation.add_returning_client(host, client)).player.value() == 1);
    BOOST_TEST(wait_for_slot(simulation.add_returning_client(host, third)).player.value() == 2);
}

BOOST_FIXTURE_TEST_CASE(if_two_players_left_from_one_computer_the_first_to_rejoin_must_choose_a_seat,
                        HostClientFixture) {
    SimulatedPeer& third = wait_for_slot(simulation.add_returning_client(host, client));
    client.bus.post(pw::Quit{});
    third.bus.post(pw::Quit{});
    simulation.run_for(1000);
    const SimulatedPeer& ambiguous_client = simulation.add_returning_client(host, client);
    const SimulatedPeer& conflicting_client = simulation.add_returning_client(host, client, 0);
    simulation.run_for(2000);
    BOOST_TEST(contains(ambiguous_client.error, "say which you are with --seat 1 or --seat 2"));
    BOOST_TEST(contains(conflicting_client.error, "seat 0 is taken"));
    BOOST_TEST(wait_for_slot(simulation.add_returning_client(host, client, 2)).player.value() == 2);
    BOOST_TEST(wait_for_slot(simulation.add_returning_client(host, client)).player.value() == 1);
}

BOOST_FIXTURE_TEST_CASE(a_saved_game_waits_for_its_players_and_resumes_without_joined_or_left, HostClientFixture) {
    client.bus.post(Note{1});
    simulation.run_for(500);
    const pw::Snapshot saved = client.confirmed;
    NetworkSimulation resumed{simulation.game, fixed_latency};
    BOOST_TEST(
        contains(error_of([&] { resumed.add_peer(resumed.game, {.code = join_code, .world = saved}); }), "--seat 1"));
    SimulatedPeer& second = resumed.add_peer(resumed.game, {.code = join_code, .seat = 1, .world = saved});
    resumed.run_for(1000);
    BOOST_TEST(second.get_world().hash() == saved.hash());
    BOOST_TEST(second.status.waiting == "Waiting for players: 1 of 2");

    const SimulatedPeer& first = resumed.add_client(second);
    second.bus.post(Note{2});
    BOOST_REQUIRE(resumed.run_until([&] { return first.confirmed.tick() > saved.tick() + 90; }));
    BOOST_TEST(first.player.value() == 0);
    BOOST_TEST(first.confirmed.count<Pawn>() == 2U);
    BOOST_TEST(first.confirmed.resource<Counters>().notes == 2);
    BOOST_TEST(first.confirmed.resource<Counters>().out_of_order_count == 0);

    const SimulatedPeer& alone =
        resumed.add_peer(resumed.game, {.code = join_code, .players = 1, .seat = 0, .world = saved});
    resumed.run_for(500);
    BOOST_TEST(alone.confirmed.count<Pawn>() == 1U);
}

BOOST_AUTO_TEST_CASE(a_rule_that_throws_only_on_a_misprediction_has_no_effect) {
    static int throw_count = 0;
    pw::Game game = test_game::make_game();
    game.on<pw::Tick>([](pw::World& world) {
        if (world.tick() >= 100 && world.resource<Counters>().notes == 0) {
            ++throw_count;
            throw pw::Error{"no note came"};
        }
    });
    HostClientFixture fixture{game};
    fixture.simulation.run_until([&] { return fixture.client.get_world().tick() >= 97; });
    fixture.client.bus.post(Note{1});
    BOOST_TEST(fixture.keep_confirming(fixture.host, fixture.client));
    BOOST_TEST(throw_count > 0);
    BOOST_TEST(!contains(fixture.host.notices, "no note came"));
}

BOOST_AUTO_TEST_CASE(a_command_that_makes_a_rule_throw_is_left_out_everywhere_and_the_others_of_its_tick_run) {
    for (const bool lockstep : {false, true}) {
        pw::Game game = test_game::make_game();
        game.on<Note>([](pw::World&, const Note& note) {
            if (note.number < 0) {
                throw pw::Error{"no such note"};
            }
        });
        if (lockstep) {
            game.lockstep();
        }
        NetworkSimulation simulation{game, fixed_latency};
        SimulatedPeer& host = simulation.add_host(2);
        pw::Recorder recorder{host.bus};
        SimulatedPeer& client = simulation.add_client(host);
        BOOST_REQUIRE(simulation.run_until([&] { return client.confirmed.tick() > 30; }));
        for (const int number : {1, -5, 2}) {
            client.bus.post(Note{number});
        }
        simulation.run_for(2000);
        for (const SimulatedPeer* peer : {&host, &client}) {
            BOOST_TEST(peer->has_slot());
            BOOST_TEST(peer->confirmed.resource<Counters>().notes == 2);
            BOOST_TEST(contains(peer->notices, "player 1's Note was left out of tick"));
            BOOST_TEST(contains(peer->notices, R"(no such note; it was {"number":-5)"));
        }
        BOOST_TEST(pw::replay(game, pw::decode_recording(recorder.bytes(), game.info())).hash() ==
                   host.confirmed.hash());
    }
}

BOOST_AUTO_TEST_CASE(a_final_tick_that_throws_without_any_command_ends_every_peer_on_the_previous_tick) {
    pw::Game game = test_game::make_game();
    game.on<pw::Tick>([](pw::World& world) {
        if (world.tick() == 100) {
            throw pw::Error{"rule failed on tick 100"};
        }
    });
    NetworkSimulation simulation{game, fixed_latency};
    SimulatedPeer& host = simulation.add_host(2);
    pw::Recorder recorder{host.bus};
    simulation.add_client(host);
    simulation.run_for(4000);
    for (const SimulatedPeer& peer : simulation.peers) {
        BOOST_TEST(peer.error == "rule failed on tick 100");
        BOOST_TEST(peer.confirmed.tick() == 99);
        BOOST_TEST(peer.get_world().hash() == host.confirmed.hash());
    }
    const auto recording = pw::decode_recording(recorder.bytes(), game.info());
    BOOST_TEST(contains(error_of([&] { (void)pw::replay(game, recording); }), "rule failed on tick 100"));
}

BOOST_FIXTURE_TEST_CASE(the_session_survives_the_loss_of_its_host_who_can_rejoin_in_the_same_slot, HostClientFixture) {
    const SimulatedPeer& third = join(host);
    host.state = State::killed;
    simulation.run_for(2000);
    BOOST_TEST(third.status.waiting == "Waiting for player 0");
    BOOST_TEST(keep_confirming(client, third));
    BOOST_TEST(
        contains(client.notices, "--join " + client.endpoint.get_address().to_string() + " --code " + join_code));
    BOOST_TEST(contains(third.notices, "player 1 is now the host"));

    const SimulatedPeer& redirected = simulation.add_client(third);
    BOOST_TEST(wait_for_slot(simulation.add_returning_client(client, host)).player.value() == 0);
    BOOST_TEST(keep_confirming(client, redirected));
}

BOOST_FIXTURE_TEST_CASE(a_new_host_adopts_ticks_that_only_another_client_received, HostClientFixture) {
    const SimulatedPeer& third = join(host);
    client.is_paused = true;
    simulation.run_for(17);
    client.endpoint.is_link_down = true;
    client.is_paused = false;
    host.bus.post(Note{1});
    simulation.run_for(300);
    BOOST_REQUIRE(third.confirmed.tick() > client.confirmed.tick());
    host.state = State::killed;
    simulation.run_for(300);
    client.endpoint.is_link_down = false;
    BOOST_TEST(keep_confirming(client, third));
    BOOST_TEST(client.confirmed.count<Pawn>() == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_timed_out_player_is_redirected_and_rejoins, HostClientFixture) {
    SimulatedPeer& third = join(host);
    third.endpoint.is_link_down = true;
    simulation.run_for(net::disconnect_timeout + 500);
    third.endpoint.is_link_down = false;
    BOOST_TEST(keep_confirming(host, third));
    BOOST_TEST(contains(third.notices, "the game went on without you"));
    BOOST_TEST(third.confirmed.input(2).joined());
    BOOST_TEST(keep_confirming(host, client));
}

BOOST_AUTO_TEST_CASE(a_suspended_client_or_host_rejoins_and_starts_no_second_session) {
    for (const int variant : {0, 1, 2, 3}) {
        BOOST_TEST_INFO_SCOPE("variant " << variant);
        HostClientFixture fixture;
        fixture.simulation.frame_interval = 50;
        SimulatedPeer& suspended_peer = variant % 2 == 0 ? fixture.client : fixture.host;
        const SimulatedPeer& active_peer = variant % 2 == 0 ? fixture.host : fixture.client;
        const std::size_t players = variant < 2 ? 2 : 3;
        if (players == 3) {
            fixture.join(fixture.host);
        }
        const int seat = suspended_peer.player.value();
        suspended_peer.endpoint.suspend(15'000);
        suspended_peer.is_paused = true;
        fixture.simulation.run_for(15'000);
        suspended_peer.is_paused = false;
        suspended_peer.bus.post(Note{1});
        fixture.simulation.run_for(4000);
        BOOST_TEST(fixture.keep_confirming(active_peer, suspended_peer));
        BOOST_TEST(!suspended_peer.status.hosting);
        BOOST_TEST(suspended_peer.player.value() == seat);
        BOOST_TEST(active_peer.confirmed.count<Pawn>() == players);
        suspended_peer.bus.post(pw::Pressed{"beep"});
        BOOST_TEST(fixture.simulation.run_until([&] { return active_peer.confirmed.resource<Counters>().beeps == 1; }));
    }
}

BOOST_AUTO_TEST_CASE(a_two_player_game_waits_for_two_rejects_a_third_and_assigns_only_slots_0_and_1) {
    pw::Game game = test_game::make_game();
    game.players(2, 2);
    NetworkSimulation simulation{game, fixed_latency};
    const SimulatedPeer& host = simulation.add_host();
    simulation.run_for(1000);
    BOOST_TEST(host.status.waiting == "Waiting for players: 1 of 2");
    BOOST_TEST(host.status.invitation == "--join " + host.endpoint.get_address().to_string() + " --code " + join_code);
    SimulatedPeer& client = simulation.add_client(host);
    simulation.run_for(2000);
    const SimulatedPeer& third = simulation.add_client(host);
    simulation.run_for(2000);
    BOOST_TEST(contains(third.error, "the game is full: it has 2 players"));

    client.state = State::killed;
    const SimulatedPeer& substitute = simulation.add_client(host);
    BOOST_REQUIRE(simulation.run_until([&] { return substitute.has_slot(); }));
    BOOST_TEST(substitute.player.value() == 1);
    BOOST_TEST(contains(error_of([&] { game.players(3, 2); }), "the minimum and then the maximum"));
}

BOOST_AUTO_TEST_CASE(a_rule_that_is_not_deterministic_is_reported_with_its_tick_entity_and_field_at_both_ends) {
    static int run_count = 0;
    pw::Game game = test_game::make_game();
    game.on<pw::Tick>([](pw::World& world) {
        if (world.tick() == 100) {
            world.get<Pawn>(world.first<Pawn>()).steps = ++run_count;
        }
    });
    HostClientFixture fixture{game};
    int recordings = 0;
    for (SimulatedPeer& peer : fixture.simulation.peers) {
        peer.subscribe<pw::KeepRecording>([&](const pw::KeepRecording&) { ++recordings; });
    }
    fixture.simulation.run_for(2500);
    for (const std::string& output : {fixture.client.error, fixture.host.notices}) {
        BOOST_TEST(contains(output, "player 1's world differs from the host's at tick 100: entity 0:0, Pawn.steps"));
    }
    BOOST_TEST(recordings == 2);
    BOOST_TEST(fixture.host.confirmed.tick() > 150);
}

BOOST_AUTO_TEST_CASE(the_result_is_the_same_whether_the_model_or_the_peer_subscribes_first) {
    const auto run_session = [](bool is_model_first) {
        const pw::Game game = test_game::make_game();
        const pw::Snapshot initial = game.start(7).snapshot();
        FakeNetwork network;
        FakeNetwork::Endpoint endpoint{network, net::loopback_ip};
        pw::Bus bus;
        pw::Snapshot confirmed;
        const auto subscription = bus.on<pw::Confirmed>([&](const pw::Confirmed& tick) { confirmed = tick.snapshot; });
        const pw::ModelOptions options{.start = initial, .last_tick = 20, .mode = pw::PlayMode::network};
        std::optional<pw::Model> model;
        if (is_model_first) {
            model.emplace(bus, game, options);
        }
        const net::Peer peer{bus, endpoint, game.info(), {.code = join_code, .world = initial}};
        if (!is_model_first) {
            model.emplace(bus, game, options);
        }
        bus.drain();
        for (int number = 1; number <= 30; ++number) {
            network.now += 17;
            bus.post(Note{number});
            bus.post(pw::Poll{});
            bus.drain();
            bus.post(pw::Tick{});
            bus.drain();
        }
        BOOST_TEST(confirmed.tick() == 20);
        BOOST_TEST(confirmed.resource<Counters>().notes == 20);
        return confirmed.hash();
    };
    BOOST_TEST(run_session(true) == run_session(false));
}

BOOST_AUTO_TEST_SUITE_END()
