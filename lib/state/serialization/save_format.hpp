#pragma once

// Definitions that the writer and the reader of saves share.

#include <pinwheel/state/save.hpp>

namespace pinwheel {

/// What an entry of a save holds. The numbers are those in files.
enum class EntryKind : std::uint8_t { resource = 0, column = 1 };

/// Which slots of a page have a value. Only `some` is followed by their bits.
enum class Presence : std::uint8_t { none = 0, some = 1, all = 2 };

/// How many times a file's limit its contents may take in memory.
inline constexpr std::size_t memory_per_file_byte = 4;

/// decode_save for a save inside another file. Subtracts what it allocates from `memory`, the remaining budget in
/// bytes.
Snapshot decode_save_within(std::string_view bytes, std::shared_ptr<const GameInfo> game, std::size_t limit,
                            std::size_t& memory);

}  // namespace pinwheel
