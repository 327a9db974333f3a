#pragma once

// Simulates complete peers, each with its own bus, model and clock, on one FakeNetwork.

#include <list>
#include <pinwheel/controllers/clock.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/model/model.hpp>
#include "controllers/multiplayer/peer.hpp"
#include "fake_network.hpp"

namespace pw = pinwheel;

inline constexpr const char* join_code = "open-sesame";

class SimulatedPeer {
public:
    enum class State { joining, playing, leaving, finished, failed, killed };

    SimulatedPeer(FakeNetwork& network, std::uint32_t ip, const pw::Game& game, const net::PeerOptions& options,
                  std::optional<pw::TickNumber> last_tick)
        : endpoint{network, ip}, identity{options.identity}, game_{game}, last_tick_{last_tick} {
        subscribe<pw::Quit>([this](const pw::Quit&) { quit_ = true; });
        subscribe<pw::Seated>([this](const pw::Seated& seated) {
            player = seated.player;
            slot_assignment_time = endpoint.get_time();
        });
        subscribe<pw::Notice>([this](const pw::Notice& notice) { notices += notice.text + '\n'; });
        subscribe<pw::NetworkStatus>([this](const pw::NetworkStatus& posted) { status = posted; });
        subscribe<pw::Confirmed>([this](const pw::Confirmed& tick) { confirmed = tick.snapshot; });
        bus.post(pw::Started{game.info()});
        peer_.emplace(bus, endpoint, game.info(), options);
    }

    template <class Event, class F>
    void subscribe(F listener) {
        subscriptions_.push_back(bus.on<Event>(std::move(listener)));
    }

    [[nodiscard]] bool is_running() const { return state <= State::leaving; }
    [[nodiscard]] bool has_slot() const { return state == State::playing && player; }
    /// The model's world, including predicted ticks.
    [[nodiscard]] pw::Snapshot get_world() const { return model_ ? model_->snapshot() : pw::Snapshot{}; }

    /// Runs one iteration of the app's main loop.
    void run_frame(double seconds) {
        try {
            if (state == State::joining) {
                join();
            } else if (state == State::playing) {
                play(seconds);
            } else if (state == State::leaving) {
                peer_->poll();
                bus.drain();
                state = peer_->has_left() ? State::finished : state;
            } else if (state == State::failed) {
                peer_->poll();
            }
        } catch (const pw::Error& exception) {
            error = exception.what();
            state = State::failed;
            peer_->disconnect();
        }
    }

    pw::Bus bus;
    FakeNetwork::Endpoint endpoint;
    std::string identity;
    State state = State::joining;
    bool is_paused = false;
    std::optional<int> player;
    net::Milliseconds slot_assignment_time = 0;
    pw::Snapshot confirmed;
    pw::NetworkStatus status;
    std::string notices;
    std::string error;

private:
    void join() {
        if (!peer_->get_initial_snapshot()) {
            peer_->poll();
        }
        if (const auto start = peer_->get_initial_snapshot()) {
            model_.emplace(bus, game_,
                           pw::ModelOptions{.start = start, .last_tick = last_tick_, .mode = pw::PlayMode::network});
            confirmed = model_->snapshot();
            bus.drain();
            state = State::playing;
        }
    }

    void play(double seconds) {
        clock_.turn(seconds);
        if (quit_) {
            bus.post(pw::Stopped{confirmed});
            bus.drain();
            peer_->leave();
            state = State::leaving;
        }
    }

    pw::Game game_;
    std::optional<pw::TickNumber> last_tick_;
    bool quit_ = false;
    std::vector<pw::Subscription> subscriptions_;
    std::optional<net::Peer> peer_;
    std::optional<pw::Model> model_;
    pw::Clock clock_{bus, {.frames = false}};
};

class NetworkSimulation {
public:
    explicit NetworkSimulation(const pw::Game& peer_game, LinkConditions conditions = {}, std::uint64_t seed = 1)
        : game{peer_game}, network{conditions, seed} {}

    SimulatedPeer& add_host(std::optional<int> players = {}) {
        return add_peer(game, {.code = join_code, .players = players});
    }
    /// If `ip` is 0, the client gets an unused IP address.
    SimulatedPeer& add_client(const SimulatedPeer& host, std::uint32_t ip = 0) {
        return add_peer(game, {.code = join_code, .join = host.endpoint.get_address()}, ip);
    }
    /// Joins with the user identity of `earlier`.
    SimulatedPeer& add_returning_client(const SimulatedPeer& host, const SimulatedPeer& earlier,
                                        std::optional<net::PlayerId> seat = {}) {
        return add_peer(
            game, {.code = join_code, .join = host.endpoint.get_address(), .seat = seat, .identity = earlier.identity});
    }
    SimulatedPeer& add_peer(const pw::Game& peer_game, net::PeerOptions options, std::uint32_t ip = 0) {
        options.identity = options.identity.empty() ? std::to_string(peers.size()) : options.identity;
        if (!options.join && !options.world) {
            options.world = peer_game.start(7).snapshot();
        }
        return peers.emplace_back(network, ip != 0 ? ip : allocate_ip(), peer_game, options, last_tick);
    }
    std::uint32_t allocate_ip() { return ++last_ip_; }

    void run_frame() {
        network.now += frame_interval;
        for (SimulatedPeer& peer : peers) {
            if (!peer.is_paused) {
                peer.run_frame(frame_interval / 1000.0);
            }
        }
        if (on_frame) {
            on_frame();
        }
    }
    /// Runs frames until `condition` holds. Returns false if `timeout` of simulated time passes first.
    bool run_until(const std::function<bool()>& condition, net::Milliseconds timeout = 20'000) {
        for (const net::Milliseconds end = network.now + timeout; !condition(); run_frame()) {
            if (network.now >= end) {
                return false;
            }
        }
        return true;
    }
    void run_for(net::Milliseconds duration) {
        run_until([] { return false; }, duration);
    }

    pw::Game game;
    FakeNetwork network;
    std::list<SimulatedPeer> peers;
    std::optional<pw::TickNumber> last_tick;
    int frame_interval = 17;  ///< In milliseconds.
    std::function<void()> on_frame;

private:
    std::uint32_t last_ip_ = 0xC000'0200;  // 192.0.2.0, which is reserved for documentation.
};

/// An authenticated connection to a host, on which a test sends arbitrary messages.
class RawClient {
public:
    RawClient(NetworkSimulation& simulation, const SimulatedPeer& host, const std::string& code = join_code,
              std::uint32_t ip = 0)
        : endpoint{simulation.network, ip != 0 ? ip : simulation.allocate_ip()},
          simulation_{simulation},
          connection_manager_{endpoint, code, [](net::NetAddress) { return false; }} {
        connection = connection_manager_.connect(host.endpoint.get_address());
        connection->expect_bulk();
        simulation.on_frame = [this] { run_frame(); };
    }
    RawClient(const RawClient&) = delete;
    RawClient& operator=(const RawClient&) = delete;
    ~RawClient() { simulation_.on_frame = nullptr; }

    /// Follows the join protocol, and returns whether the host assigned a slot.
    bool join_session() {
        send_message(*connection, net::make_join_request(*simulation_.game.info()));
        simulation_.run_until([&] { return is_accepted_ || connection->is_disconnected(); });
        send_message(*connection, net::NetSlotRequest{});
        return simulation_.run_until([&] { return player || connection->is_disconnected(); }) && player;
    }

    FakeNetwork::Endpoint endpoint;
    net::ConnectionPtr connection;
    std::optional<int> player;
    pw::TickNumber committed_tick = 0;

private:
    void run_frame() {
        connection_manager_.receive();
        while (const auto message = read_message(*connection)) {
            std::visit(net::Overloaded{[&](const net::NetJoinAccept& accept) {
                                           committed_tick = accept.state.tick;
                                           is_accepted_ = true;
                                       },
                                       [&](const net::NetSlotAssignment& assignment) { player = assignment.player; },
                                       [&](const net::LogEntry& entry) {
                                           committed_tick += std::holds_alternative<net::NetTick>(entry) ? 1 : 0;
                                       },
                                       [](const auto&) {}},
                       *message);
        }
        connection_manager_.flush();
    }

    NetworkSimulation& simulation_;
    net::ConnectionManager connection_manager_;
    bool is_accepted_ = false;
};
