#include <enet/enet.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <pinwheel/core/error.hpp>
#include <span>
#include <system_error>
#include <utility>
#include "core/format.hpp"
#include "network/transport.hpp"

namespace pinwheel::network {
namespace {

using SteadyClock = std::chrono::steady_clock;
using SystemClock = std::chrono::system_clock;

enum Channel : enet_uint8 { datagram_channel, reliable_channel, channel_count };

constexpr std::size_t max_waiting_bytes = std::size_t{1} << 20;

ENetAddress to_enet(NetAddress address) {
    return {ENET_HOST_TO_NET_32(address.ip), address.port};
}

NetAddress from_enet(const ENetAddress& address) {
    return {ENET_NET_TO_HOST_32(address.host), address.port};
}

ENetHost* create_host(NetAddress address) {
    if (enet_initialize() != 0) {
        throw Error{"cannot initialize ENet"};
    }
    const ENetAddress enet_address = to_enet(address);
    ENetHost* host = enet_host_create(&enet_address, max_connections, channel_count, 0, 0);
    if (host == nullptr) {
        const int error_code = errno;
        enet_deinitialize();
        throw Error{
            format_text("cannot listen on {}: {}; {}", address.to_string(),
                        error_code == EADDRINUSE ? "the port is in use" : std::generic_category().message(error_code),
                        error_code == EADDRNOTAVAIL ? "give an address of this machine, or only a port"
                                                    : "choose another port, or 0 for any free one")};
    }
    // These bound the memory that ENet allocates for an unauthenticated peer.
    host->maximumPacketSize = max_datagram_bytes;
    host->maximumWaitingData = max_waiting_bytes;
    host->duplicatePeers = max_connections / 2;
    return host;
}

/// The reliable bytes that are queued for one peer.
///
/// ENet keeps sending after a lost packet, and a receiver that buffers maximumWaitingData after the gap drops even the
/// retransmission. So ENet is given one batch below that size, and the next only when all of it is acknowledged.
struct ReliableSendQueue {
    static constexpr std::size_t batch_bytes = max_waiting_bytes / 2;

    std::string bytes;
    std::size_t sent_size = 0;
    int packets_in_flight = 0;
};

class EnetTransport final : public Transport {
public:
    explicit EnetTransport(NetAddress address) : host_{create_host(address)} {}
    ~EnetTransport() override {
        enet_host_destroy(host_);
        enet_deinitialize();
    }

    // A long tick stalls every peer offset once, so a local stall counts for offset most `max_time_step` towards any
    // timeout.
    [[nodiscard]] Milliseconds get_time() const override {
        constexpr SteadyClock::duration max_time_step = std::chrono::milliseconds{500};
        const SteadyClock::time_point time = SteadyClock::now();
        active_time_ += std::min(time - std::exchange(last_steady_time_, time), max_time_step);
        const Milliseconds active_time = active_time_ / std::chrono::milliseconds{1};
        // The steady clock stops during system suspend, so only the system clock reveals one.
        if (const SystemClock::time_point system_time = SystemClock::now();
            system_time - std::exchange(last_system_time_, system_time) > max_time_step) {
            wake_time_ = active_time;
        }
        return active_time;
    }
    [[nodiscard]] std::optional<Milliseconds> get_wake_time() const override { return wake_time_; }
    [[nodiscard]] NetAddress get_address() const override { return from_enet(host_->address); }

    ConnectionId connect(NetAddress remote_address) override {
        reset_free_peers();
        const ENetAddress address = to_enet(remote_address);
        ++last_id_;
        if (const ENetPeer* peer = enet_host_connect(host_, &address, channel_count, 0)) {
            ids_.at(peer->incomingPeerID) = last_id_;
        }
        return last_id_;
    }

    void close(ConnectionId id) override {
        if (ENetPeer* peer = find_peer(id)) {
            ids_.at(peer->incomingPeerID) = 0;
            enet_host_flush(host_);
            enet_peer_disconnect_now(peer, 0);
        }
    }

    void send(ConnectionId id, std::string_view datagram) override {
        if (ENetPeer* peer = find_peer(id)) {
            queue_packet(*peer, datagram_channel, datagram, ENET_PACKET_FLAG_UNSEQUENCED);
        }
    }

    void send_reliable(ConnectionId id, std::string_view bytes) override {
        if (const ENetPeer* peer = find_peer(id)) {
            send_queues_.at(peer->incomingPeerID).bytes += bytes;
        }
    }

    void flush() override {
        for (ENetPeer& peer : get_peers()) {
            send_batch(peer);
        }
        enet_host_flush(host_);
    }

    std::optional<TransportEvent> receive() override {
        ENetEvent event{};
        while (poll_event(event)) {
            ConnectionId& id = ids_.at(event.peer->incomingPeerID);
            const NetAddress from = from_enet(event.peer->address);
            if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet{event.packet,
                                                                                         enet_packet_destroy};
                return TransportEvent{event.channelID == reliable_channel ? TransportEvent::Kind::reliable_data
                                                                          : TransportEvent::Kind::datagram,
                                      id, from, std::string(packet->data, packet->data + packet->dataLength)};
            }
            if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
                id = 0;
                continue;
            }
            // Connection implements timeouts and redundancy, so relax ENet's timeout and disable its throttle.
            enet_peer_timeout(event.peer, 0, bulk_transfer_timeout, bulk_transfer_timeout);
            enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                         ENET_PEER_PACKET_THROTTLE_SCALE, 0);
            if (id == 0) {
                id = ++last_id_;
                return TransportEvent{TransportEvent::Kind::connected, id, from};
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::span<ENetPeer> get_peers() const { return {host_->peers, host_->peerCount}; }

    // enet_host_service fails offset the first oversized or unsendable datagram, although more may be pending.
    bool poll_event(ENetEvent& event) {
        constexpr int max_failures = 256;
        int result = -1;
        for (int failure_count = 0; result < 0 && failure_count < max_failures; ++failure_count) {
            reset_free_peers();
            result = enet_host_service(host_, &event, 0);
        }
        return result > 0;
    }

    void reset_free_peers() {
        for (ENetPeer& peer : get_peers()) {
            if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
                // ENet's default handshake retransmission (500 ms, doubling) is too slow for a lossy link.
                peer.roundTripTime = 10;
                ids_.at(peer.incomingPeerID) = 0;
                std::exchange(send_queues_.at(peer.incomingPeerID), {});
            }
        }
    }

    void send_batch(ENetPeer& peer) {
        ReliableSendQueue& send_queue = send_queues_.at(peer.incomingPeerID);
        if (send_queue.bytes.empty() || send_queue.packets_in_flight != 0) {
            return;
        }
        const std::string_view batch =
            std::string_view{send_queue.bytes}.substr(send_queue.sent_size, ReliableSendQueue::batch_bytes);
        for (std::size_t offset = 0; offset < batch.size(); offset += max_datagram_bytes) {
            if (ENetPacket* packet = queue_packet(peer, reliable_channel, batch.substr(offset, max_datagram_bytes),
                                                  ENET_PACKET_FLAG_RELIABLE)) {
                ++send_queue.packets_in_flight;
                packet->userData = &send_queue;
                packet->freeCallback = [](ENetPacket* released) {
                    --static_cast<ReliableSendQueue*>(released->userData)->packets_in_flight;
                };
            }
        }
        send_queue.sent_size += batch.size();
        if (batch.empty()) {
            std::exchange(send_queue, {});
        }
    }

    [[nodiscard]] ENetPeer* find_peer(ConnectionId id) const {
        const auto found = std::ranges::find(ids_, id);
        return found != ids_.end() ? host_->peers + (found - ids_.begin()) : nullptr;
    }

    /// Returns null if `peer` is not connected.
    static ENetPacket* queue_packet(ENetPeer& peer, Channel channel, std::string_view bytes, ENetPacketFlag flag) {
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), flag);
        if (packet != nullptr && enet_peer_send(&peer, channel, packet) != 0) {
            enet_packet_destroy(std::exchange(packet, nullptr));
        }
        return packet;
    }

    ENetHost* host_;
    std::array<ConnectionId, max_connections> ids_{};  // Indexed by ENet's peer id; 0 if unused.
    std::array<ReliableSendQueue, max_connections> send_queues_{};
    ConnectionId last_id_ = 0;
    mutable SteadyClock::time_point last_steady_time_ = SteadyClock::now();
    mutable SteadyClock::duration active_time_{};
    mutable SystemClock::time_point last_system_time_ = SystemClock::now();
    mutable std::optional<Milliseconds> wake_time_;
};

}  // namespace

std::unique_ptr<Transport> open_enet_transport(NetAddress address) {
    return std::make_unique<EnetTransport>(address);
}

}  // namespace pinwheel::network
