#include "network/reliable_channel.hpp"
#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <utility>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {
namespace {

constexpr std::size_t max_header_bytes = 24;
constexpr std::size_t max_payload_bytes = max_datagram_bytes - max_header_bytes;
constexpr std::size_t max_datagrams_per_flush = 8;
constexpr std::uint16_t no_echo = 0;

bool starts_with_varint(std::string_view bytes) {
    constexpr std::size_t max_varint_bytes = 10;
    return bytes.size() >= max_varint_bytes || std::ranges::any_of(bytes, [](char byte) { return (byte & 0x80) == 0; });
}

}  // namespace

void ReliableChannel::send(std::string_view message) {
    BinaryWriter writer;
    writer.text(message);
    outgoing_ += writer.bytes;
}

std::size_t ReliableChannel::choose_send_offset(Milliseconds now) {
    // Allows for an acknowledgement that waits for the next datagram, and for the loss of that datagram.
    constexpr Milliseconds acknowledgement_margin = 100;
    constexpr Milliseconds lossy_mode_duration = 3000;
    std::erase_if(unacknowledged_segments_,
                  [&](const SentSegment& segment) { return segment.end_offset <= acknowledged_offset_; });
    if (ping_ && !unacknowledged_segments_.empty() &&
        now - unacknowledged_segments_.front().time > get_ping() + acknowledgement_margin) {
        lossy_until_ = now + lossy_mode_duration;
    }
    if (!ping_ || now < lossy_until_ || unacknowledged_segments_.size() < 2) {
        return 0;
    }
    return unacknowledged_segments_[unacknowledged_segments_.size() - 2].end_offset - acknowledged_offset_;
}

std::vector<std::string> ReliableChannel::make_datagrams(Milliseconds now) {
    std::vector<std::string> result;
    std::size_t offset = choose_send_offset(now);
    do {
        BinaryWriter writer;
        writer.fixed(static_cast<std::uint16_t>(now));
        writer.fixed(remote_clock_offset_ ? static_cast<std::uint16_t>(now + *remote_clock_offset_) : no_echo);
        writer.count(received_offset_);
        writer.count(acknowledged_offset_ + offset);
        writer.raw(std::string_view{outgoing_}.substr(offset, max_payload_bytes));
        result.push_back(std::move(writer.bytes));
        offset += max_payload_bytes;
    } while (offset < outgoing_.size() && result.size() < max_datagrams_per_flush);
    unacknowledged_segments_.push_back({acknowledged_offset_ + std::min(offset, outgoing_.size()), now});
    return result;
}

void ReliableChannel::receive(std::string_view datagram, Milliseconds now) {
    BinaryReader reader{datagram};
    const auto timestamp = reader.fixed<std::uint16_t>();
    const auto echo = reader.fixed<std::uint16_t>();
    const std::uint64_t acknowledged = reader.count(acknowledged_offset_ + outgoing_.size());
    const std::uint64_t payload_offset = reader.count();
    const std::string_view payload = reader.left();

    remote_clock_offset_ = timestamp - now;
    if (const auto round_trip = static_cast<std::uint16_t>(now - echo);
        echo != no_echo && round_trip < disconnect_timeout) {
        ping_ = std::lerp(ping_.value_or(round_trip), static_cast<float>(round_trip), 0.125F);
    }
    if (acknowledged > acknowledged_offset_) {
        outgoing_.erase(0, acknowledged - acknowledged_offset_);
        acknowledged_offset_ = acknowledged;
    }
    if (payload_offset <= received_offset_ && received_offset_ - payload_offset < payload.size()) {
        incoming_.erase(0, std::exchange(read_offset_, 0));
        incoming_ += payload.substr(received_offset_ - payload_offset);
        received_offset_ = payload_offset + payload.size();
    }
}

std::optional<std::string> ReliableChannel::read_message(std::size_t max_bytes) {
    const std::string_view unread = std::string_view{incoming_}.substr(read_offset_);
    if (!starts_with_varint(unread)) {
        return std::nullopt;
    }
    BinaryReader reader{unread};
    const std::uint64_t size = reader.count();
    if (size > max_bytes) {
        throw Error{format_text("a message has {} bytes, and the limit is {}", size, max_bytes)};
    }
    if (size > reader.left().size()) {
        return std::nullopt;
    }
    const std::string_view bytes = reader.raw(size);
    read_offset_ = incoming_.size() - reader.left().size();
    return std::string{bytes};
}

}  // namespace pinwheel::network
