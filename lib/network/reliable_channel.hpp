#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "network/limits.hpp"

namespace pinwheel::network {

/// Delivers messages exactly once and in order over datagrams. Each byte is sent in two consecutive datagrams. If both
/// are lost, every datagram repeats all unacknowledged bytes. A loss then costs one send interval, not a round trip.
///
/// A datagram holds a timestamp and the echo of the peer's (16 bits each), the count of stream bytes received, the
/// stream offset of its payload, and the payload. In the stream, each message is prefixed by its length.
class ReliableChannel {
public:
    void send(std::string_view message);
    /// Returns the datagrams to transmit at time `now`. There is always at least one.
    [[nodiscard]] std::vector<std::string> make_datagrams(Milliseconds now);

    /// Throws `Error` if `datagram` is malformed.
    void receive(std::string_view datagram, Milliseconds now);
    /// Returns the next complete message, if any. Throws `Error` if its length prefix exceeds `max_bytes`.
    std::optional<std::string> read_message(std::size_t max_bytes);

    [[nodiscard]] std::size_t get_unacknowledged_size() const { return outgoing_.size(); }
    [[nodiscard]] std::size_t get_unread_size() const { return incoming_.size() - read_offset_; }
    /// The smoothed round-trip time.
    [[nodiscard]] Milliseconds get_ping() const { return static_cast<Milliseconds>(ping_.value_or(0)); }

private:
    struct SentSegment {
        std::uint64_t end_offset = 0;
        Milliseconds time = 0;
    };

    /// Returns the offset in `outgoing_` at which the next datagram starts.
    std::size_t choose_send_offset(Milliseconds now);

    std::string outgoing_;
    std::uint64_t acknowledged_offset_ = 0;
    std::vector<SentSegment> unacknowledged_segments_;
    Milliseconds lossy_until_ = 0;
    std::string incoming_;
    std::size_t read_offset_ = 0;
    std::uint64_t received_offset_ = 0;
    std::optional<Milliseconds> remote_clock_offset_;  // The peer's last timestamp, minus the local time of receipt.
    std::optional<float> ping_;
};

}  // namespace pinwheel::network
