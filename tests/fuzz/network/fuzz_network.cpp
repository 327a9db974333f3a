// Feeds fuzzer input to every decoder of network data. The first byte selects the decoder, and the rest is a list of
// length-prefixed chunks. docs/multiplayer.md says how to run it.

#include <cstdlib>
#include <pinwheel/state/save.hpp>
#include "controllers/multiplayer/network_simulation.hpp"
#include "controllers/multiplayer/test_game.hpp"

namespace {

using Chunks = std::vector<std::string_view>;

const pw::Game& get_game() {
    static const pw::Game game = test_game::make_game();
    return game;
}

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

std::optional<net::Message> try_decode_message(std::string_view bytes) {
    try {
        return net::decode_message(bytes);
    } catch (const pw::Error&) {
        return std::nullopt;
    }
}

void fuzz_message(std::string_view bytes) {
    if (const auto message = try_decode_message(bytes)) {
        const std::string encoded = net::encode_message(*message);
        require(net::encode_message(net::decode_message(encoded)) == encoded);
    }
}

void fuzz_channel(const Chunks& chunks) {
    net::ReliableChannel channel;
    channel.send(net::encode_message(net::NetChallenge{}));
    try {
        for (const std::string_view datagram : chunks) {
            channel.receive(datagram, 0);
            while (const auto bytes = channel.read_message(net::max_message_bytes)) {
                net::decode_message(*bytes);
            }
        }
    } catch (const pw::Error&) {
        // A Connection would disconnect here.
    }
}

void fuzz_commands(const Chunks& chunks) {
    net::Commands commands;
    for (const std::string_view chunk : chunks) {
        if (!chunk.empty()) {
            commands.push_back({static_cast<std::uint8_t>(chunk.front()), std::string{chunk.substr(1)}});
        }
    }
    try {
        net::CommandValidator{}.validate(*get_game().info(), 0, commands);
    } catch (const pw::Error&) {
        // The host would disconnect the player here.
    }
}

/// No message from a client may stop the host.
void fuzz_host(const Chunks& chunks, bool should_join) {
    NetworkSimulation simulation{get_game()};
    simulation.frame_interval = 35;
    const SimulatedPeer& host = simulation.add_host();
    RawClient raw_client{simulation, host};
    require(!should_join || raw_client.join_session());
    for (const std::string_view chunk : chunks) {
        if (const auto message = try_decode_message(chunk)) {
            net::send_message(*raw_client.connection, *message);
            simulation.run_frame();
        }
    }
    simulation.run_for(140);
    require(host.has_slot());
}

/// A message from a host may cause at most an Error on the client.
void fuzz_client(const Chunks& chunks) {
    NetworkSimulation simulation{get_game()};
    simulation.frame_interval = 35;
    FakeNetwork::Endpoint endpoint{simulation.network, simulation.allocate_ip()};
    net::ConnectionManager connection_manager{endpoint, join_code, [](net::NetAddress) { return false; }};
    net::ConnectionPtr connection;
    simulation.on_frame = [&] {
        for (const net::ConnectionPtr& accepted : connection_manager.receive()) {
            connection = accepted;
        }
        connection_manager.flush();
    };
    simulation.add_peer(get_game(), {.code = join_code, .join = endpoint.get_address()});
    require(simulation.run_until([&] { return connection != nullptr; }));
    simulation.run_frame();

    static const std::string save = pw::encode_save(get_game().start(1).snapshot());
    net::ReplicatedLog log{*get_game().info(), {}};
    log.append(net::NetAddPlayer{});
    net::send_message(*connection, net::NetJoinAccept{log.get_state()});
    net::send_world(*connection, save);
    simulation.run_for(100);
    for (const std::string_view chunk : chunks) {
        if (const auto message = try_decode_message(chunk)) {
            net::send_message(*connection, *message);
            simulation.run_frame();
        }
    }
    simulation.run_for(100);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) {
        return 0;
    }
    const std::string_view bytes{reinterpret_cast<const char*>(data) + 1, size - 1};
    Chunks chunks;
    for (std::size_t offset = 0; offset < bytes.size(); offset += chunks.back().size() + 1) {
        chunks.push_back(bytes.substr(offset + 1, static_cast<std::uint8_t>(bytes[offset])));
    }
    // A session is about 100 times slower than a decoder, so sessions are opt-in.
    static const bool runs_sessions = std::getenv("FUZZ_GAMES") != nullptr;
    switch (runs_sessions || data[0] < 2 ? data[0] : -1) {
        case 0:
            fuzz_channel(chunks);
            break;
        case 1:
            fuzz_commands(chunks);
            break;
        case 2:
            fuzz_host(chunks, false);
            break;
        case 3:
            fuzz_host(chunks, true);
            break;
        case 4:
            fuzz_client(chunks);
            break;
        default:
            fuzz_message(bytes);
    }
    return 0;
}
