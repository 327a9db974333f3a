#pragma once

#include "network_simulation.hpp"
#include "support/check.hpp"
#include "test_game.hpp"

inline constexpr LinkConditions fixed_latency{.min_delay = 60, .max_delay = 60};

/// A host and a client that have confirmed 60 ticks.
struct HostClientFixture {
    explicit HostClientFixture(const pw::Game& game = test_game::make_game(), LinkConditions conditions = fixed_latency)
        : simulation{game, conditions} {
        BOOST_REQUIRE(simulation.run_until([&] { return client.confirmed.tick() >= 60; }));
    }

    SimulatedPeer& join(const SimulatedPeer& target) { return wait_for_slot(simulation.add_client(target)); }

    SimulatedPeer& wait_for_slot(SimulatedPeer& joining_peer) {
        BOOST_REQUIRE(simulation.run_until([&] { return joining_peer.has_slot(); }));
        simulation.run_for(500);
        return joining_peer;
    }

    /// Whether both peers confirm 90 more ticks, which they do only while their hashes agree.
    bool keep_confirming(const SimulatedPeer& a, const SimulatedPeer& b) {
        const pw::TickNumber target_tick = a.confirmed.tick() + 90;
        return simulation.run_until(
                   [&] { return a.confirmed.tick() > target_tick && b.confirmed.tick() > target_tick; }) &&
               a.has_slot() && b.has_slot();
    }

    /// Joins with a RawClient, runs `send_invalid_data`, and returns the message with which the host disconnects it.
    std::string get_disconnect_message_after(const std::function<void(RawClient&)>& send_invalid_data) {
        RawClient raw_client{simulation, host};
        BOOST_REQUIRE(raw_client.join_session());
        send_invalid_data(raw_client);
        BOOST_TEST(simulation.run_until([&] { return raw_client.connection->is_disconnected(); }));
        BOOST_TEST(keep_confirming(host, client));
        BOOST_TEST(host.confirmed.count<test_game::Pawn>() == 2U);
        return raw_client.connection->get_disconnect_message();
    }

    [[nodiscard]] net::NetCommand encode_command(const pw::Value& command) const {
        return net::encode_command(*simulation.game.info(), command);
    }

    NetworkSimulation simulation;
    SimulatedPeer& host = simulation.add_host(2);
    SimulatedPeer& client = simulation.add_client(host);
};
