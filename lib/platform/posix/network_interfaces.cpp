#include "platform/network_interfaces.hpp"
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <memory>

namespace pinwheel {

std::optional<std::uint32_t> find_local_ipv4_address() {
    ifaddrs* interfaces = nullptr;
    if (getifaddrs(&interfaces) != 0) {
        return std::nullopt;
    }
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner{interfaces, freeifaddrs};
    for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
        const bool is_usable = (entry->ifa_flags & IFF_RUNNING) != 0 && (entry->ifa_flags & IFF_LOOPBACK) == 0;
        if (is_usable && entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET) {
            return ntohl(reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr.s_addr);
        }
    }
    return std::nullopt;
}

}  // namespace pinwheel
