#include <chrono>
#include <pinwheel/controllers/network.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/run.hpp>
#include <thread>
#include "controllers/multiplayer/peer.hpp"
#include "core/format.hpp"
#include "platform/user_identity.hpp"

namespace pinwheel {
namespace {

using namespace network;

PeerOptions make_peer_options(const GameInfo& game, const NetworkOptions& options) {
    if (options.host.empty() == options.join.empty()) {
        throw Error{"a network game needs one of --host [ADDRESS:]PORT and --join ADDRESS:PORT"};
    }
    if (options.players && (options.players < 1 || options.players > game.max_player_count)) {
        throw Error{format_text("--players must be from 1 to {0}, not {1}, as {2} has {0} seats", game.max_player_count,
                                *options.players, game.name)};
    }
    if (options.seat && (options.seat < 0 || options.seat >= game.max_player_count)) {
        throw Error{format_text("--seat must be from 0 to {}, not {}, as {} has {} seats", game.max_player_count - 1,
                                *options.seat, game.name, game.max_player_count)};
    }
    if (options.world.has_value() == options.host.empty()) {
        throw Error{options.world ? "NetworkOptions::world must be empty when join is set"
                                  : "NetworkOptions::world is required when host is set"};
    }
    PeerOptions result{.code = options.code,
                       .players = options.players,
                       .seat = options.seat,
                       .world = options.world,
                       .identity = get_user_identity(),
                       .program = options.program};
    if (!options.join.empty()) {
        result.join = parse_address(options.join, false);
    } else if (options.code.empty()) {
        result.code = make_join_code();
    }
    if (normalize_join_code(result.code).empty()) {
        throw Error{result.join ? "--join needs --code, with the code that the host printed"
                                : "--code needs more than spaces and dashes; leave it out for a random one"};
    }
    return result;
}

// A client also listens, as it may become the host. In a loopback session it binds only the loopback interface.
NetAddress choose_bind_address(const NetworkOptions& options, const PeerOptions& peer) {
    if (!peer.join) {
        return parse_address(options.host, true);
    }
    return {peer.join->is_loopback() ? loopback_ip : 0, 0};
}

}  // namespace

class Network::Impl {
public:
    Impl(Bus& bus, std::shared_ptr<const GameInfo> game, const NetworkOptions& options, const PeerOptions& peer)
        : transport_{open_enet_transport(choose_bind_address(options, peer))},
          peer_{bus, *transport_, std::move(game), peer},
          // Leaving blocks and may throw, so it runs after every other listener of Stopped.
          stop_subscription_{
              bus.on<Stopped>([this, &bus](const Stopped&) { bus.defer(stop_subscription_, [this] { leave(); }); })} {
        constexpr std::size_t min_safe_code_length = 8;
        if (!peer.join && normalize_join_code(peer.code).size() < min_safe_code_length) {
            bus.post(Notice{"that join code is short enough to guess; leave out --code for a random one"});
        }
    }

    void wait_for_world() {
        if (!peer_.get_initial_snapshot()) {
            poll_until([&] { return peer_.get_initial_snapshot().has_value(); });
        }
        initial_snapshot = peer_.get_initial_snapshot().value();
    }

    // After an error, this spares the other peers a timeout and delivers the disconnect message.
    void close_connections() noexcept {
        try {
            const Milliseconds deadline = transport_->get_time() + linger_timeout / 4;
            peer_.disconnect();
            poll_until([&] { return peer_.has_left() || transport_->get_time() > deadline; });
        } catch (const std::exception&) {
            // The other peers will detect the disconnect by timeout.
        }
    }

    Snapshot initial_snapshot;

private:
    void leave() {
        peer_.leave();
        poll_until([&] { return peer_.has_left(); });
    }

    void poll_until(const std::function<bool()>& condition) {
        while (peer_.poll(), !condition()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        }
    }

    std::unique_ptr<Transport> transport_;
    Peer peer_;
    Subscription stop_subscription_;
};

Network::Network(Bus& bus, std::shared_ptr<const GameInfo> game, const NetworkOptions& options)
    : impl_{std::make_shared<Impl>(bus, game, options, make_peer_options(*game, options))} {
    impl_->wait_for_world();
}

Network::~Network() {
    impl_->close_connections();
}

Snapshot Network::start() const {
    return impl_->initial_snapshot;
}

}  // namespace pinwheel
