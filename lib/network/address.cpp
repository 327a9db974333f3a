#include "network/address.hpp"
#include <enet/enet.h>
#include <charconv>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

namespace pinwheel::network {

std::string NetAddress::to_string() const {
    return format_text("{}.{}.{}.{}:{}", ip >> 24, (ip >> 16) & 0xFF, (ip >> 8) & 0xFF, ip & 0xFF, port);
}

NetAddress parse_address(const std::string& text, bool is_listening_address) {
    const std::size_t colon = text.rfind(':');
    const bool has_name = colon != std::string::npos;
    const char* const end = text.data() + text.size();
    NetAddress address;
    const auto [parsed_end, error] = std::from_chars(text.data() + (has_name ? colon + 1 : 0), end, address.port);
    if (error != std::errc{} || parsed_end != end || colon == 0 ||
        (!is_listening_address && (!has_name || address.port == 0))) {
        throw Error{format_text(R"("{}" is not {}, such as 192.168.1.20:7777; a port is a number up to 65535)", text,
                                is_listening_address ? "[ADDRESS:]PORT" : "ADDRESS:PORT")};
    }
    if (has_name) {
        const std::string name = text.substr(0, colon);
        ENetAddress resolved{};
        if (name.contains(':') || enet_address_set_host(&resolved, name.c_str()) != 0) {
            throw Error{format_text(R"(cannot resolve "{}"; give a host name or an IPv4 address)", name)};
        }
        address.ip = ENET_NET_TO_HOST_32(resolved.host);
    }
    return address;
}

}  // namespace pinwheel::network
