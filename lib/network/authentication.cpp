#include "network/authentication.hpp"
#include <sodium.h>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {
namespace {

void initialize_sodium() {
    if (sodium_init() < 0) {
        throw Error{"cannot initialize libsodium: the system provides no random numbers, which join codes need"};
    }
}

AuthTag compute_hmac(std::string_view code, std::string_view message) {
    const auto get_bytes = [](std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); };
    const std::string key = normalize_join_code(code);
    initialize_sodium();
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, get_bytes(key), key.size());
    crypto_auth_hmacsha256_update(&state, get_bytes(message), message.size());
    AuthTag tag{};
    crypto_auth_hmacsha256_final(&state, tag.data());
    return tag;
}

}  // namespace

std::string make_join_code() {
    constexpr std::string_view symbols = "0123456789abcdefghjkmnpqrstvwxyz";  // Crockford's base 32.
    initialize_sodium();
    std::string code = "....-....-....";
    for (char& character : code) {
        if (character == '.') {
            character = symbols[randombytes_uniform(symbols.size())];
        }
    }
    return code;
}

std::string normalize_join_code(std::string_view code) {
    std::string normalized;
    for (const char character : code) {
        if (character != '-' && character != ' ') {
            normalized += character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
        }
    }
    return normalized;
}

Nonce make_nonce() {
    initialize_sodium();
    Nonce nonce{};
    randombytes_buf(nonce.data(), nonce.size());
    return nonce;
}

AuthTag compute_auth_tag(std::string_view code, bool is_initiator, const Nonce& initiator_nonce,
                         const Nonce& responder_nonce) {
    std::string message = is_initiator ? "caller " : "answerer ";  // These labels are part of the protocol.
    message.append(initiator_nonce.begin(), initiator_nonce.end());
    message.append(responder_nonce.begin(), responder_nonce.end());
    return compute_hmac(code, message);
}

bool verify_auth_tag(const AuthTag& received, const AuthTag& expected) {
    return crypto_verify_32(received.data(), expected.data()) == 0;
}

IdentityHash hash_identity(std::string_view code, std::string_view identity) {
    const AuthTag tag = compute_hmac(code, format_text("player {}", identity));
    return hash_bytes(std::string(tag.begin(), tag.end()));
}

}  // namespace pinwheel::network
