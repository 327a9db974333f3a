#pragma once

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>
#include <atomic>
#include <chrono>
#include <thread>
#include "fake_network.hpp"

/// A UDP socket on a free port of 127.0.0.1.
class LoopbackSocket {
public:
    LoopbackSocket() {
        sockaddr_in address = make_address(0);
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (bind(descriptor_, generic, size) != 0 || getsockname(descriptor_, generic, &size) != 0) {
            throw std::runtime_error{"cannot bind a socket on 127.0.0.1"};
        }
        port_ = ntohs(address.sin_port);
    }
    LoopbackSocket(const LoopbackSocket&) = delete;
    LoopbackSocket& operator=(const LoopbackSocket&) = delete;
    ~LoopbackSocket() { close(descriptor_); }

    [[nodiscard]] int get_descriptor() const { return descriptor_; }
    [[nodiscard]] std::string get_address() const { return "127.0.0.1:" + std::to_string(port_); }

    void send(std::uint16_t port, const std::string& bytes) const {
        const sockaddr_in to = make_address(port);
        sendto(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&to), sizeof to);
    }
    /// The sender's port and the datagram, if one is waiting.
    [[nodiscard]] std::optional<std::pair<std::uint16_t, std::string>> receive() const {
        std::string bytes(2048, '\0');
        sockaddr_in from{};
        socklen_t size = sizeof from;
        const auto received_size =
            recvfrom(descriptor_, bytes.data(), bytes.size(), 0, reinterpret_cast<sockaddr*>(&from), &size);
        if (received_size < 0) {
            return std::nullopt;
        }
        bytes.resize(static_cast<std::size_t>(received_size));
        return std::pair{ntohs(from.sin_port), std::move(bytes)};
    }

private:
    static sockaddr_in make_address(std::uint16_t port) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        address.sin_port = htons(port);
        return address;
    }

    int descriptor_ = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    std::uint16_t port_ = 0;
};

/// A UDP proxy on loopback that applies LinkConditions between real processes. Each process is represented by one proxy
/// socket, which is the only address that the others see, so traffic still passes through after a host migration.
class LossyProxy {
public:
    LossyProxy(std::uint16_t host_port, LinkConditions conditions)
        : conditions_{conditions}, address_{sockets_[host_port].get_address()}, thread_{[this] { run(); }} {}
    LossyProxy(const LossyProxy&) = delete;
    LossyProxy& operator=(const LossyProxy&) = delete;
    ~LossyProxy() {
        stop_ = true;
        thread_.join();
    }

    /// The address at which clients join the host.
    [[nodiscard]] const std::string& get_address() const { return address_; }

    /// The bytes that the processes have sent, including IP and UDP headers.
    std::atomic<std::size_t> bytes_to_host = 0;
    std::atomic<std::size_t> bytes_to_clients = 0;

private:
    using SteadyClock = std::chrono::steady_clock;
    struct DelayedDatagram {
        std::uint16_t from = 0;
        std::uint16_t to = 0;
        std::string bytes;
    };

    void run() {
        while (!stop_) {
            std::vector<pollfd> sockets;
            for (const auto& [port, socket] : sockets_) {
                sockets.push_back({socket.get_descriptor(), POLLIN, 0});
            }
            poll(sockets.data(), sockets.size(), 2);
            for (const auto& [port, socket] : sockets_) {
                receive_datagrams(port, socket);
            }
            for (; !delayed_.empty() && delayed_.begin()->first <= SteadyClock::now();
                 delayed_.erase(delayed_.begin())) {
                const DelayedDatagram& due = delayed_.begin()->second;
                sockets_[due.from].send(due.to, due.bytes);
            }
        }
    }

    void receive_datagrams(std::uint16_t to, const LoopbackSocket& socket) {
        constexpr std::size_t header_bytes = 28;
        while (const auto datagram = socket.receive()) {
            (socket.get_address() == address_ ? bytes_to_host : bytes_to_clients) +=
                datagram->second.size() + header_bytes;
            for (const int delay : conditions_.draw_delays(random_)) {
                delayed_.emplace(SteadyClock::now() + std::chrono::milliseconds{delay},
                                 DelayedDatagram{datagram->first, to, datagram->second});
            }
        }
    }

    LinkConditions conditions_;
    pinwheel::Random random_{1};
    std::map<std::uint16_t, LoopbackSocket> sockets_;  // By the port of the process that each represents.
    std::string address_;
    std::multimap<SteadyClock::time_point, DelayedDatagram> delayed_;
    std::atomic<bool> stop_ = false;
    std::thread thread_;
};
