#pragma once

#include <cstdint>
#include <optional>

namespace pinwheel {

/// Returns the IPv4 address, in host byte order, of the first running interface that is not a loopback interface.
/// Returns nothing if there is no such interface. Sends no packet.
std::optional<std::uint32_t> find_local_ipv4_address();

}  // namespace pinwheel
