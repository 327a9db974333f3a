#pragma once

// The messages that a Connection itself sends, and the codec of all messages. A message is a variant in the binary
// encoding, so it starts with the index of its type. Indices after those of ControlMessage belong to the application.

#include <pinwheel/reflection/describe.hpp>
#include <pinwheel/reflection/value.hpp>
#include <variant>
#include "network/authentication.hpp"
#include "network/limits.hpp"

/// Describes a part of a message as a built-in type. Messages are encoded by position, so names are never sent.
#define PINWHEEL_DESCRIBE_MESSAGE(...) PINWHEEL_DETAIL_DESCRIBE(inline, true, __VA_ARGS__)

namespace pinwheel::network {

/// The first message of each end.
struct NetChallenge {
    std::uint8_t protocol = protocol_version;
    Nonce nonce{};
};
PINWHEEL_DESCRIBE_MESSAGE(NetChallenge, protocol, nonce)

/// The last message of each end. If `reason` is not empty, the receiver treats it as an error.
struct NetDisconnect {
    std::string reason{};
};
PINWHEEL_DESCRIBE_MESSAGE(NetDisconnect, reason)

/// The initiator's second message. The responder replies with its own if the tag is valid.
struct NetAuthentication {
    AuthTag tag{};
};
PINWHEEL_DESCRIBE_MESSAGE(NetAuthentication, tag)

/// The first two keep their indices and fields in every protocol version, so that a mismatch can be reported.
using ControlMessage = std::variant<NetChallenge, NetDisconnect, NetAuthentication>;

/// Encodes `message`, which is a variant.
std::string encode_variant(ValueRef message);
/// Decodes `bytes` into the variant at `destination`. Throws `Error` unless `bytes` is exactly one value of `type`.
void decode_variant(std::string_view bytes, const Type& type, std::byte* destination);

/// Truncates text from a remote peer and replaces its control characters, so that it is safe to print to a terminal.
std::string sanitize_text(std::string_view text);

}  // namespace pinwheel::network
