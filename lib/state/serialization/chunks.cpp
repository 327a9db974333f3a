#include "state/serialization/chunks.hpp"
#include <zlib.h>
#include <pinwheel/state/save.hpp>
#include "core/deflate.hpp"
#include "core/format.hpp"

namespace pinwheel {
namespace {

// As in PNG, the first byte and the line ends detect a transfer that treated the file as text.
constexpr std::string_view get_signature(FileKind kind) {
    return kind == FileKind::save ? "\x89PWSAV\r\n" : "\x89PWREC\r\n";
}

std::string_view get_file_kind_name(FileKind kind) {
    return kind == FileKind::save ? "save" : "recording";
}

constexpr std::size_t chunk_header_size = 16;
constexpr std::size_t max_zlib_ratio = 1032;

[[noreturn]] void throw_too_large(std::uint64_t size, std::size_t limit) {
    throw Error{format_text("its size of {} bytes exceeds the limit of {} bytes", size, limit)};
}

}  // namespace

void throw_corrupt(std::string_view reason) {
    throw Error{format_text("it is damaged: {}", reason)};
}

void require_valid(bool condition, std::string_view reason) {
    if (!condition) {
        throw_corrupt(reason);
    }
}

void write_preamble(BinaryWriter& out, FileKind kind) {
    out.raw(get_signature(kind));
    out.fixed(file_format);
}

std::string_view skip_preamble(std::string_view bytes, FileKind kind, std::size_t limit) {
    const std::string_view expected = get_signature(kind);
    if (bytes.empty()) {
        throw Error{format_text("it is empty, and so not a pinwheel {}", get_file_kind_name(kind))};
    }
    if (kind == FileKind::save && bytes.starts_with(get_signature(FileKind::recording))) {
        throw Error{"it is a recording, not a save; play it with --replay"};
    }
    if (kind == FileKind::recording && bytes.starts_with(get_signature(FileKind::save))) {
        throw Error{"it is a save, not a recording; open it with --load"};
    }
    if (!expected.starts_with(bytes.substr(0, expected.size()))) {
        throw Error{format_text("it is not a pinwheel {}", get_file_kind_name(kind))};
    }
    if (bytes.size() < expected.size() + sizeof file_format) {
        throw Error{"it is truncated"};
    }
    if (bytes.size() > limit) {
        throw_too_large(bytes.size(), limit);
    }
    BinaryReader in{bytes.substr(expected.size())};
    const auto format = in.fixed<std::uint32_t>();
    require_valid(format != 0, "its format number is 0");
    if (format > file_format) {
        throw Error{format_text(
            "it is in format {}, and this program reads up to format {}; open it with a newer version of the game",
            format, file_format)};
    }
    return in.left();
}

std::size_t begin_chunk(BinaryWriter& out) {
    out.bytes.append(chunk_header_size, '\0');
    return out.bytes.size();
}

void end_chunk(BinaryWriter& out, std::size_t content_offset) {
    const std::string_view content = std::string_view{out.bytes}.substr(content_offset);
    if (out.bytes.size() > max_file_bytes) {
        throw_too_large(out.bytes.size(), max_file_bytes);
    }
    // The size is stored twice, to distinguish a corrupt size from a truncated file.
    const auto size = static_cast<std::uint32_t>(content.size());
    BinaryWriter header;
    header.fixed(size);
    header.fixed(~size);
    header.fixed(hash_bytes(content));
    out.bytes.replace(content_offset - chunk_header_size, chunk_header_size, header.bytes);
}

std::optional<std::string_view> take_chunk(std::string_view& bytes) {
    if (bytes.size() < chunk_header_size) {
        return {};
    }
    BinaryReader in{bytes};
    const auto size = in.fixed<std::uint32_t>();
    require_valid(in.fixed<std::uint32_t>() == ~size, "a chunk's size does not match its complement");
    const auto checksum = in.fixed<std::uint64_t>();
    if (in.left().size() < size) {
        return {};
    }
    const std::string_view content = in.raw(size);
    require_valid(hash_bytes(content) == checksum, "a chunk's checksum does not match its content");
    bytes = in.left();
    return content;
}

std::string pack(std::string_view bytes) {
    return deflated(bytes, Z_BEST_SPEED);
}

std::string unpack(std::string_view packed, std::uint64_t size, std::size_t limit) {
    if (size > limit) {
        throw_too_large(size, limit);
    }
    if (size > packed.size() * max_zlib_ratio) {
        throw_corrupt(format_text("{} compressed bytes cannot expand to {}", packed.size(), size));
    }
    std::string bytes(size, '\0');
    uLongf actual_size = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &actual_size,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    if (status != Z_OK || actual_size != size) {
        throw_corrupt(format_text("decompression gave {} of {} bytes (zlib status {})", actual_size, size, status));
    }
    return bytes;
}

}  // namespace pinwheel
