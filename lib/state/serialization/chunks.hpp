#pragma once

// The framing that saves and recordings share: a signature, a format number, then checksummed chunks.

#include <optional>
#include <pinwheel/core/error.hpp>
#include "reflection/binary_codec.hpp"

namespace pinwheel {

/// The format that this version writes, and the newest that it reads.
inline constexpr std::uint32_t file_format = 3;

enum class FileKind { save, recording };

/// Writes the signature for `kind` and the format number.
void write_preamble(BinaryWriter& out, FileKind kind);
/// Returns what follows the preamble. Throws `Error` for another kind of file, a newer format or over `limit` bytes.
std::string_view skip_preamble(std::string_view bytes, FileKind kind, std::size_t limit);

/// Reserves a chunk's header and returns the offset of its content, which `end_chunk` takes to complete the header.
std::size_t begin_chunk(BinaryWriter& out);
void end_chunk(BinaryWriter& out, std::size_t content_offset);
/// Removes the first chunk from `bytes` and returns it, or nothing if it is truncated. Throws `Error` if it is corrupt.
std::optional<std::string_view> take_chunk(std::string_view& bytes);

/// Compresses with zlib at its fastest level.
std::string pack(std::string_view bytes);
/// Decompresses `size` bytes. Checks `size` against `limit` and zlib's maximum ratio before allocating.
std::string unpack(std::string_view packed, std::uint64_t size, std::size_t limit);

/// Throws the `Error` "it is damaged: `reason`".
[[noreturn]] void throw_corrupt(std::string_view reason);
/// Calls throw_corrupt unless `condition` holds.
void require_valid(bool condition, std::string_view reason);

/// Calls `read`, and prefixes the message of any `Error` with `path`.
template <class F>
auto prefix_errors_with_path(const std::string& path, F read) {
    try {
        return read();
    } catch (const Error& error) {
        throw Error{path + ": " + error.what()};
    }
}

}  // namespace pinwheel
