#include "network/control_messages.hpp"
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel::network {

std::string encode_variant(ValueRef message) {
    BinaryWriter writer;
    writer.value(message);
    return std::move(writer.bytes);
}

void decode_variant(std::string_view bytes, const Type& type, std::byte* destination) {
    constexpr std::size_t max_expansion_ratio = 32;  // An empty list is 1 byte encoded, and 24 bytes in memory.
    BinaryReader reader{bytes, max_expansion_ratio * bytes.size() + type.size};
    reader.values(type, destination, 1);
    if (!reader.left().empty()) {
        throw Error{format_text("message of {} bytes has {} trailing bytes", bytes.size(), reader.left().size())};
    }
}

std::string sanitize_text(std::string_view text) {
    constexpr std::size_t max_length = 400;
    std::string result{text.substr(0, max_length)};
    for (std::size_t i = 0; i < result.size(); ++i) {
        const auto code = static_cast<unsigned char>(result[i]);
        const bool is_c1_control = i > 0 && result[i - 1] == '\xC2' && code < 0xA0;
        if (code < ' ' || code == 0x7F || is_c1_control) {
            result[i] = '?';
        }
    }
    return result;
}

}  // namespace pinwheel::network
