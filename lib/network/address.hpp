#pragma once

#include <cstdint>
#include <string>

namespace pinwheel::network {

/// 127.0.0.1.
inline constexpr std::uint32_t loopback_ip = 0x7F00'0001;

/// An IPv4 address and a UDP port, both in host byte order.
struct NetAddress {
    std::uint32_t ip = 0;
    std::uint16_t port = 0;

    [[nodiscard]] bool is_loopback() const { return ip >> 24 == 127; }
    /// Such as "192.168.1.20:7777".
    [[nodiscard]] std::string to_string() const;
    friend bool operator==(NetAddress, NetAddress) = default;
};

/// Parses "NAME:PORT" and resolves NAME. If `is_listening_address`, the port may be 0, and "PORT" alone means every
/// local interface. Throws `Error` if `text` is malformed or NAME cannot be resolved.
NetAddress parse_address(const std::string& text, bool is_listening_address);

}  // namespace pinwheel::network
