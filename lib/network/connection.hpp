#pragma once

#include "network/control_messages.hpp"
#include "network/reliable_channel.hpp"
#include "network/transport.hpp"

namespace pinwheel::network {

enum class DisconnectReason {
    timeout,         ///< The peer sent or acknowledged nothing for too long.
    remote_closed,   ///< The peer closed the connection.
    rejected,        ///< The peer closed the connection with an error message.
    protocol_error,  ///< The peer gave a wrong join code, sent an invalid message or exceeded a limit.
    local_closed,    ///< This end closed the connection.
};

enum class SendMode {
    immediate,  ///< Sends a datagram as soon as the minimum send interval allows.
    batched,    ///< Waits for the next periodic datagram.
};

/// An authenticated connection. No application message passes until both ends have proved that they know the join code.
class Connection {
public:
    Connection(Transport& transport, ConnectionId id, NetAddress address, bool is_initiator, std::string code);

    [[nodiscard]] ConnectionId get_id() const { return id_; }
    /// The peer's address.
    [[nodiscard]] NetAddress get_address() const { return address_; }
    [[nodiscard]] bool is_initiator() const { return is_initiator_; }
    [[nodiscard]] bool is_authenticated() const { return is_authenticated_; }
    [[nodiscard]] Milliseconds get_ping() const { return channel_.get_ping(); }
    [[nodiscard]] Milliseconds get_last_receive_time() const { return last_receive_time_; }
    [[nodiscard]] bool is_disconnected() const { return disconnect_reason_.has_value(); }
    [[nodiscard]] std::optional<DisconnectReason> get_disconnect_reason() const { return disconnect_reason_; }
    /// The cause of the disconnect, for the user. It is empty after a normal close.
    [[nodiscard]] const std::string& get_disconnect_message() const { return disconnect_message_; }
    /// Sets the time without incoming data after which the connection ends.
    void set_timeout(Milliseconds timeout) { timeout_ = timeout; }

    /// Sends an encoded message. Before authentication, the message is queued.
    void send(std::string_view message, SendMode mode = SendMode::immediate);
    /// Returns the next encoded message, if any. A NetDisconnect or a framing error ends the connection instead.
    std::optional<std::string> read_message();

    /// Sends up to `max_bulk_bytes` without delaying messages. The peer must have called `expect_bulk`.
    void send_bulk(std::string_view bytes) { transport_.send_reliable(id_, bytes); }
    /// Permits one bulk transfer. Without this call, incoming bulk data is a protocol error.
    void expect_bulk() { bulk_.emplace(); }
    /// Returns the bulk data once `size` bytes have arrived.
    std::optional<std::string> take_bulk(std::uint64_t size);

    /// Sends NetDisconnect, unless it has been sent. Pending messages are retransmitted for up to `linger_timeout`.
    void close(const std::string& message = {});
    /// Closes the connection with `DisconnectReason::protocol_error`.
    void reject(const std::string& message);

    // Called by ConnectionManager.

    void receive(const TransportEvent& event);
    [[nodiscard]] bool is_handshaking() const { return !is_authenticated_ && !is_disconnected(); }
    /// Processes the handshake messages that have arrived.
    void advance_handshake();
    /// Ends the connection if it has timed out, and sends the datagrams that are due.
    void flush();
    /// Whether the connection is closed and has nothing left to deliver.
    [[nodiscard]] bool is_finished() const;

private:
    std::optional<std::string> read_from_channel();
    void send_control_message(const ControlMessage& message);
    void handle_handshake_message(const ControlMessage& message);
    void set_disconnected(DisconnectReason reason, std::string message);
    [[nodiscard]] AuthTag get_auth_tag(bool for_initiator) const;

    Transport& transport_;
    ConnectionId id_;
    NetAddress address_;
    bool is_initiator_;
    std::string code_;
    Nonce local_nonce_ = make_nonce();
    std::optional<Nonce> remote_nonce_;
    bool is_authenticated_ = false;
    std::vector<std::string> queued_messages_;

    ReliableChannel channel_;
    std::optional<std::string> bulk_;
    bool has_urgent_data_ = true;
    Milliseconds open_time_;
    Milliseconds last_receive_time_;
    Milliseconds timeout_ = disconnect_timeout;
    std::optional<Milliseconds> last_flush_time_;
    Milliseconds current_second_ = 0;
    int datagrams_in_second_ = 0;

    std::optional<DisconnectReason> disconnect_reason_;
    std::string disconnect_message_;
    std::optional<Milliseconds> close_time_;
};

using ConnectionPtr = std::shared_ptr<Connection>;

}  // namespace pinwheel::network
