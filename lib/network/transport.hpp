#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include "network/address.hpp"
#include "network/limits.hpp"

namespace pinwheel::network {

/// Identifies a connection. A transport never reuses an id.
using ConnectionId = std::uint64_t;

/// An incoming connection, or data received on a connection.
struct TransportEvent {
    enum class Kind { connected, datagram, reliable_data };

    Kind kind = Kind::datagram;
    ConnectionId connection_id = 0;
    NetAddress from{};
    std::string bytes{};
};

/// The sockets and the clock that the protocol uses. It reports no disconnects: Connection detects them by timeout.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// A monotonic time, which excludes periods in which the process was suspended or stalled.
    [[nodiscard]] virtual Milliseconds get_time() const = 0;
    /// The value of `get_time()` at the end of the last such period, if there has been one.
    [[nodiscard]] virtual std::optional<Milliseconds> get_wake_time() const = 0;
    /// The local address that the socket is bound to.
    [[nodiscard]] virtual NetAddress get_address() const = 0;
    virtual ConnectionId connect(NetAddress address) = 0;
    virtual void close(ConnectionId id) = 0;
    /// Queues a datagram, which may be lost, duplicated or reordered.
    virtual void send(ConnectionId id, std::string_view datagram) = 0;
    /// Queues any number of bytes. They arrive once and in order, in fragments, and do not delay datagrams.
    virtual void send_reliable(ConnectionId id, std::string_view bytes) = 0;
    /// Transmits the queued data.
    virtual void flush() = 0;
    /// Returns the next event, if any, without blocking.
    virtual std::optional<TransportEvent> receive() = 0;
};

/// Opens an ENet transport on a UDP socket that is bound to `address`. Port 0 selects a free port.
/// Throws `Error` if the socket cannot be bound.
std::unique_ptr<Transport> open_enet_transport(NetAddress address);

}  // namespace pinwheel::network
