#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace pinwheel::network {

using Nonce = std::array<std::uint8_t, 16>;
/// An HMAC-SHA-256.
using AuthTag = std::array<std::uint8_t, 32>;
using IdentityHash = std::uint64_t;

/// Returns a code of 60 random bits, such as "k7m2-9xqa-4tne".
std::string make_join_code();

/// Returns `code` in lower case, without spaces and dashes. Codes that normalize to the same text are equivalent.
std::string normalize_join_code(std::string_view code);

Nonce make_nonce();

/// Returns the tag by which one end of a connection, the initiator if `is_initiator`, proves that it knows `code`.
AuthTag compute_auth_tag(std::string_view code, bool is_initiator, const Nonce& initiator_nonce,
                         const Nonce& responder_nonce);

/// Compares two tags in constant time.
bool verify_auth_tag(const AuthTag& received, const AuthTag& expected);

/// Returns a hash of `identity` that is keyed by `code`, so it cannot be matched across sessions with other codes.
IdentityHash hash_identity(std::string_view code, std::string_view identity);

}  // namespace pinwheel::network
