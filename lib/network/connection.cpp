#include "network/connection.hpp"
#include <pinwheel/core/error.hpp>
#include <utility>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {
namespace {

constexpr Milliseconds send_interval = 30;  // Every second frame.
constexpr Milliseconds min_send_interval = 8;

/// Returns nothing if `bytes` is an application message. Throws `Error` if it is a malformed control message.
std::optional<ControlMessage> decode_control_message(std::string_view bytes) {
    if (BinaryReader{bytes}.count() >= std::variant_size_v<ControlMessage>) {
        return std::nullopt;
    }
    ControlMessage message;
    decode_variant(bytes, type_of<ControlMessage>(), detail::bytes_of(message));
    return message;
}

}  // namespace

Connection::Connection(Transport& transport, ConnectionId id, NetAddress address, bool is_initiator, std::string code)
    : transport_{transport},
      id_{id},
      address_{address},
      is_initiator_{is_initiator},
      code_{std::move(code)},
      open_time_{transport.get_time()},
      last_receive_time_{open_time_} {
    send_control_message(NetChallenge{.nonce = local_nonce_});
}

void Connection::send_control_message(const ControlMessage& message) {
    channel_.send(encode_variant({type_of<ControlMessage>(), detail::bytes_of(message)}));
}

void Connection::send(std::string_view message, SendMode mode) {
    if (close_time_) {
        return;
    }
    if (!is_authenticated_) {
        queued_messages_.emplace_back(message);
        return;
    }
    channel_.send(message);
    has_urgent_data_ = has_urgent_data_ || mode == SendMode::immediate;
    if (channel_.get_unacknowledged_size() > max_backlog_bytes) {
        set_disconnected(DisconnectReason::timeout,
                         format_text("the connection is too slow: {} bytes are unacknowledged (maximum {})",
                                     channel_.get_unacknowledged_size(), max_backlog_bytes));
    }
}

std::optional<std::string> Connection::read_message() {
    return is_authenticated_ ? read_from_channel() : std::nullopt;
}

std::optional<std::string> Connection::read_from_channel() {
    if (is_disconnected()) {
        return std::nullopt;
    }
    try {
        auto bytes = channel_.read_message(is_authenticated_ ? max_message_bytes : max_unauthenticated_message_bytes);
        const auto control = bytes ? decode_control_message(*bytes) : std::nullopt;
        const auto* disconnect = control ? std::get_if<NetDisconnect>(&*control) : nullptr;
        if (disconnect == nullptr) {
            return bytes;
        }
        set_disconnected(disconnect->reason.empty() ? DisconnectReason::remote_closed : DisconnectReason::rejected,
                         sanitize_text(disconnect->reason));
    } catch (const Error& error) {
        reject(error.what());
    }
    return std::nullopt;
}

std::optional<std::string> Connection::take_bulk(std::uint64_t size) {
    return bulk_ && bulk_->size() >= size ? std::exchange(bulk_, std::nullopt) : std::nullopt;
}

void Connection::set_disconnected(DisconnectReason reason, std::string message) {
    if (!is_disconnected()) {
        disconnect_reason_ = reason;
        disconnect_message_ = std::move(message);
    }
}

void Connection::close(const std::string& message) {
    if (!close_time_) {
        send_control_message(NetDisconnect{message});
        has_urgent_data_ = true;
        close_time_ = transport_.get_time();
        set_disconnected(DisconnectReason::local_closed, message);
    }
}

void Connection::reject(const std::string& message) {
    set_disconnected(DisconnectReason::protocol_error, message);
    close(message);
}

void Connection::receive(const TransportEvent& event) {
    last_receive_time_ = transport_.get_time();
    if (event.kind == TransportEvent::Kind::reliable_data) {
        if (!is_authenticated_ || !bulk_) {
            reject(format_text("received {} bytes of bulk data that was not requested", event.bytes.size()));
        } else if (bulk_->size() + event.bytes.size() > max_bulk_bytes) {
            reject(format_text("bulk transfer exceeds the limit of {} bytes", max_bulk_bytes));
        } else {
            *bulk_ += event.bytes;
        }
        return;
    }
    if (const Milliseconds second = last_receive_time_ / 1000; std::exchange(current_second_, second) != second) {
        datagrams_in_second_ = 0;
    }
    if (++datagrams_in_second_ > max_datagrams_per_second) {
        return reject(format_text("rate limit of {} datagrams a second exceeded", max_datagrams_per_second));
    }
    if (channel_.get_unread_size() > max_backlog_bytes) {
        return reject(format_text("{} bytes are unread (maximum {})", channel_.get_unread_size(), max_backlog_bytes));
    }
    try {
        channel_.receive(event.bytes, last_receive_time_);
    } catch (const Error&) {
        reject(format_text("malformed datagram of {} bytes", event.bytes.size()));
    }
}

AuthTag Connection::get_auth_tag(bool for_initiator) const {
    return is_initiator_ ? compute_auth_tag(code_, for_initiator, local_nonce_, *remote_nonce_)
                         : compute_auth_tag(code_, for_initiator, *remote_nonce_, local_nonce_);
}

void Connection::advance_handshake() {
    while (is_handshaking()) {
        const auto bytes = read_from_channel();
        if (!bytes) {
            return;
        }
        if (const auto message = decode_control_message(*bytes)) {
            handle_handshake_message(*message);
        } else {
            reject(format_text("unexpected message of {} bytes before authentication", bytes->size()));
        }
    }
}

// The initiator authenticates first, so an unauthenticated initiator obtains no tag to test guesses against.
void Connection::handle_handshake_message(const ControlMessage& message) {
    const auto* challenge = std::get_if<NetChallenge>(&message);
    const auto* authentication = std::get_if<NetAuthentication>(&message);
    has_urgent_data_ = true;
    if (challenge != nullptr && challenge->protocol != protocol_version) {
        reject(format_text("the two programs were built with different versions of pinwheel (protocols {} and {})",
                           protocol_version, challenge->protocol));
    } else if (challenge != nullptr && !remote_nonce_) {
        remote_nonce_ = challenge->nonce;
        if (is_initiator_) {
            send_control_message(NetAuthentication{get_auth_tag(true)});
        }
    } else if (authentication != nullptr && remote_nonce_ &&
               verify_auth_tag(authentication->tag, get_auth_tag(!is_initiator_))) {
        is_authenticated_ = true;
        if (!is_initiator_) {
            send_control_message(NetAuthentication{get_auth_tag(false)});
        }
        for (const std::string& queued : std::exchange(queued_messages_, {})) {
            send(queued);
        }
    } else {
        reject("wrong join code; use the one that the host printed");
    }
}

void Connection::flush() {
    const Milliseconds now = transport_.get_time();
    if (is_authenticated_ ? now - last_receive_time_ > timeout_ : now - open_time_ > handshake_timeout) {
        set_disconnected(DisconnectReason::timeout, is_authenticated_ ? "the connection was lost" : "no answer");
    }
    if (last_flush_time_ && now - *last_flush_time_ < (has_urgent_data_ ? min_send_interval : send_interval)) {
        return;
    }
    for (const std::string& datagram : channel_.make_datagrams(now)) {
        transport_.send(id_, datagram);
    }
    last_flush_time_ = now;
    has_urgent_data_ = false;
}

bool Connection::is_finished() const {
    // A peer that closed first waits only for an acknowledgement.
    const bool peer_closed_first =
        disconnect_reason_ == DisconnectReason::remote_closed || disconnect_reason_ == DisconnectReason::rejected;
    const Milliseconds linger = peer_closed_first ? linger_timeout / 8 : linger_timeout;
    return close_time_ && !has_urgent_data_ &&
           (channel_.get_unacknowledged_size() == 0 || transport_.get_time() - *close_time_ > linger);
}

}  // namespace pinwheel::network
