#pragma once

#include <map>
#include <pinwheel/core/random.hpp>
#include "network/transport.hpp"

namespace net = pinwheel::network;

/// The loss, duplication and latency (ms) of a link. Each datagram has its own delay, so datagrams are reordered.
struct LinkConditions {
    float loss = 0;
    float duplication = 0;
    int min_delay = 0;
    int max_delay = 0;

    /// Returns one delay for each copy of a datagram that is delivered.
    [[nodiscard]] std::vector<int> draw_delays(pinwheel::Random& random) const {
        std::vector<int> delays;
        for (int copy_count = random.chance(duplication) ? 2 : 1; copy_count > 0; --copy_count) {
            if (!random.chance(loss)) {
                delays.push_back(random.integer(min_delay, max_delay));
            }
        }
        return delays;
    }
};

/// A seeded network with its own clock and no sockets.
class FakeNetwork {
public:
    class Endpoint;

    explicit FakeNetwork(LinkConditions initial = {}, std::uint64_t seed = 1) : conditions{initial}, random_{seed} {}

    LinkConditions conditions;
    net::Milliseconds now = 0;
    std::string captured_bytes;  ///< Every byte sent while `capture_enabled`.
    bool capture_enabled = false;

private:
    pinwheel::Random random_;
    net::ConnectionId last_connection_id_ = 0;
    std::uint16_t last_port_ = 0;
    std::map<std::uint16_t, std::multimap<net::Milliseconds, net::TransportEvent>> in_flight_;  // By port.
};

/// One peer's transport on a FakeNetwork.
class FakeNetwork::Endpoint final : public net::Transport {
public:
    Endpoint(FakeNetwork& network, std::uint32_t ip) : network_{network}, address_{ip, ++network.last_port_} {}

    bool is_link_down = false;

    /// Excludes the next `duration` from this peer's clock, and drops everything that arrives during it.
    void suspend(net::Milliseconds duration) {
        suspended_time_ += duration;
        resume_time_ = network_.now + duration;
    }

    [[nodiscard]] net::Milliseconds get_time() const override { return network_.now - suspended_time_; }
    [[nodiscard]] std::optional<net::Milliseconds> get_wake_time() const override {
        return suspended_time_ > 0 ? std::optional{resume_time_ - suspended_time_} : std::nullopt;
    }
    [[nodiscard]] net::NetAddress get_address() const override { return address_; }

    net::ConnectionId connect(net::NetAddress to) override {
        const net::ConnectionId id = ++network_.last_connection_id_;
        connections_[id] = to;
        deliver(id, net::TransportEvent::Kind::connected, {},
                3 * network_.conditions.max_delay);  // A three-way handshake.
        return id;
    }
    void close(net::ConnectionId id) override { connections_.erase(id); }

    void send(net::ConnectionId id, std::string_view datagram) override {
        for (const int delay : network_.conditions.draw_delays(network_.random_)) {
            deliver(id, net::TransportEvent::Kind::datagram, datagram, delay);
        }
    }
    void send_reliable(net::ConnectionId id, std::string_view bytes) override {
        const int delay = network_.conditions.max_delay;
        deliver(id, net::TransportEvent::Kind::reliable_data, bytes.substr(0, bytes.size() / 2), delay);
        deliver(id, net::TransportEvent::Kind::reliable_data, bytes.substr(bytes.size() / 2), 2 * delay);
    }
    void flush() override {}

    std::optional<net::TransportEvent> receive() override {
        auto& queue = network_.in_flight_[address_.port];
        while (!queue.empty() && queue.begin()->first <= network_.now) {
            const bool is_dropped = queue.begin()->first < resume_time_;
            net::TransportEvent event = std::move(queue.extract(queue.begin()).mapped());
            if (is_dropped) {
                continue;
            }
            if (event.kind == net::TransportEvent::Kind::connected) {
                connections_[event.connection_id] = event.from;
            }
            if (!is_link_down && connections_.contains(event.connection_id)) {
                return event;
            }
        }
        return std::nullopt;
    }

private:
    void deliver(net::ConnectionId id, net::TransportEvent::Kind kind, std::string_view bytes, int delay) {
        if (network_.capture_enabled) {
            network_.captured_bytes += bytes;
        }
        const bool is_retransmitted = kind == net::TransportEvent::Kind::connected;
        if (const auto to = connections_.find(id); to != connections_.end() && (!is_link_down || is_retransmitted)) {
            network_.in_flight_[to->second.port].emplace(network_.now + delay,
                                                         net::TransportEvent{kind, id, address_, std::string{bytes}});
        }
    }

    FakeNetwork& network_;
    net::NetAddress address_;
    net::Milliseconds suspended_time_ = 0;
    net::Milliseconds resume_time_ = 0;
    std::map<net::ConnectionId, net::NetAddress> connections_;
};
