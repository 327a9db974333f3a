#pragma once

// Encodes and decodes saves. docs/formats.md has the layout.

#include <pinwheel/state/snapshot.hpp>
#include <string>
#include <string_view>

namespace pinwheel {

/// The most bytes that a save or a recording may have, packed or not. Its world may take four times that in memory.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

/// How much of a save is compressed.
enum class Compression {
    fast,  ///< Only what holds a Grid.
    full,  ///< All of it, for recordings and the network. Its schema also lists the game's unused types.
};

/// Encodes `world` with a checksum, the name of its game and a schema of its types. Throws `Error` if the result
/// exceeds `max_file_bytes`.
[[nodiscard]] std::string encode_save(const Snapshot& world, Compression compression = Compression::fast);

/// Decodes a save and applies the migrations of `game`. `bytes` may be untrusted. Throws `Error` if the save is
/// truncated, corrupt, from another game or a newer format, or over `limit` bytes when decompressed, and if it holds a
/// value that needs a migration which `game` lacks.
[[nodiscard]] Snapshot decode_save(std::string_view bytes, std::shared_ptr<const GameInfo> game,
                                   std::size_t limit = max_file_bytes);

/// Writes a save atomically: after a kill or a full disk the file is the old save or the new one, whole.
void write_save(const std::string& path, const Snapshot& world);

/// Reads the file at `path` and decodes it as decode_save does. The message of any `Error` names `path`.
[[nodiscard]] Snapshot read_save(const std::string& path, std::shared_ptr<const GameInfo> game);

}  // namespace pinwheel
