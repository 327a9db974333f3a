#pragma once

// The chunks of a recording. A file is append-only: a rewind is a chunk that resumes from an earlier tick.

#include <optional>
#include <pinwheel/state/snapshot.hpp>
#include <span>
#include "reflection/binary_codec.hpp"

namespace pinwheel {

/// What a chunk after the first holds. The numbers are those in files.
enum class ChunkKind : std::uint8_t {
    start = 0,            ///< A save, which begins a take.
    ticks = 1,            ///< Ticks, with a byte of each one's hash, and the whole of the last one's.
    unchecked_ticks = 2,  ///< The same without those bytes.
    failure = 3,          ///< The commands of the tick in which a rule threw.
    end = 4,
    key_frame = 5,  ///< A save of the world that the ticks so far lead to.
    seat = 6,       ///< The player at the machine that recorded it, if not player 0.
};

/// The most ticks in one chunk.
inline constexpr std::size_t max_ticks_per_chunk = ticks_per_second;

/// Most commands are presses and releases, so each of those is one small number: this many for each action.
inline constexpr std::size_t codes_per_action = 2 * static_cast<std::size_t>(max_players);

/// Encodes the chunks of a recording into a buffer.
class RecordingWriter {
public:
    /// Writes the preamble and the first chunk, which describes `game`.
    void write_header(const GameInfo& game);
    /// Begins a take at `world`.
    void write_start(const Snapshot& world);
    /// Adds a tick to those that are pending. Either all of them have a `hash_byte`, or none.
    void add_tick(const GameInfo& game, std::span<const Value> commands, std::optional<std::uint8_t> hash_byte);
    /// Writes the pending ticks, which led to `world`. With none pending, the chunk records a rewind to `world`.
    void flush_ticks(const Snapshot& world);
    /// Writes `world`, which was flushed last, if the ticks since the last save take as many bytes as that save.
    void write_keyframe_if_due(const Snapshot& world);
    void write_seat(int player);
    void write_failure(const GameInfo& game, std::span<const Value> commands);
    void write_end();

    /// Returns the buffer and empties it.
    [[nodiscard]] std::string take_bytes();
    /// The number of bytes written, including those that have been taken.
    [[nodiscard]] std::size_t get_total_size() const { return taken_size_ + out_.bytes.size(); }
    [[nodiscard]] std::size_t get_pending_tick_count() const { return pending_tick_count_; }

private:
    std::size_t begin_chunk_of(ChunkKind kind);
    void append_save(const Snapshot& world);

    BinaryWriter out_;
    std::size_t taken_size_ = 0;
    std::size_t next_keyframe_size_ = 0;  // The total size at which a key frame is due.
    std::size_t pending_tick_count_ = 0;
    BinaryWriter hash_bytes_;
    BinaryWriter commands_;
};

}  // namespace pinwheel
