#pragma once

// Random access to the chunks of a recording.

#include <deque>
#include <functional>
#include <map>
#include <pinwheel/state/recording.hpp>
#include "state/serialization/migrating_reader.hpp"
#include "state/serialization/recording_format.hpp"

namespace pinwheel {

/// The bytes of a recording, in a file or in memory.
struct RecordingBytes {
    std::uint64_t size = 0;
    /// Returns `count` bytes from `offset`, or fewer at the end.
    std::function<std::string(std::uint64_t offset, std::size_t count)> read_at;

    /// Returns the content of the chunk at `offset` and advances `offset`; nothing if the bytes end within the chunk.
    [[nodiscard]] std::optional<std::string> read_chunk(std::uint64_t& offset) const;
};

/// The content of a chunk of ticks.
struct TickChunk {
    std::uint64_t previous_tick = 0;  ///< The tick that precedes `ticks`.
    std::uint64_t last_hash = 0;      ///< Of the last of `ticks`, or of `previous_tick` if there are none.
    std::vector<RecordedTick> ticks;
};

/// Decodes ticks and commands with the schema and the actions of one recording.
class RecordingSource {
public:
    /// `header` is the content of the first chunk. Decoding it is charged to `memory_budget`.
    RecordingSource(RecordingBytes bytes, std::string header, std::shared_ptr<const GameInfo> game,
                    std::size_t& memory_budget);
    RecordingSource(const RecordingSource&) = delete;
    RecordingSource& operator=(const RecordingSource&) = delete;

    [[nodiscard]] const RecordingBytes& get_bytes() const { return bytes_; }
    /// Decodes the rest of a chunk whose `kind` is one of the two for ticks.
    TickChunk read_ticks(BinaryReader& in, ChunkKind kind);
    std::vector<Value> read_commands(BinaryReader& in);

private:
    Value read_command(BinaryReader& in);

    RecordingBytes bytes_;
    std::string header_;
    std::shared_ptr<const GameInfo> game_;
    std::optional<MigratingReader> migrating_reader_;
    std::vector<std::string_view> actions_;  // They point into `header_`.
};

/// The index of one take's chunks. Tick indices count from 0, the tick after the take's start.
class detail::TakeReader {
public:
    explicit TakeReader(std::shared_ptr<RecordingSource> source) : source_{std::move(source)} {}

    /// Adds the chunk at `offset`, which replaces the ticks from `first_index` on.
    void add_ticks(std::uint64_t offset, std::uint64_t first_index, const TickChunk& chunk);
    void add_key_frame(std::uint64_t offset, TickNumber tick) { key_frame_offsets_.insert_or_assign(tick, offset); }
    /// Sets or clears the last tick, in which a rule threw.
    void set_failed_tick(std::optional<RecordedTick> tick) { failed_tick_ = std::move(tick); }

    [[nodiscard]] std::uint64_t get_tick_count() const { return completed_tick_count_ + (failed_tick_ ? 1 : 0); }
    RecordedTick read_tick(std::uint64_t index);
    [[nodiscard]] std::string read_key_frame(TickNumber tick) const;

private:
    struct ChunkLocation {
        std::uint64_t first_index = 0;
        std::uint64_t offset = 0;
        /// The whole hash of its last remaining tick, if an empty chunk gave one; otherwise 0.
        std::uint64_t rewind_hash = 0;
    };

    [[nodiscard]] std::string read_indexed_chunk(std::uint64_t offset) const;

    std::shared_ptr<RecordingSource> source_;
    std::deque<ChunkLocation> chunks_;  // In order of `first_index`. Each extends to the next.
    std::map<TickNumber, std::uint64_t> key_frame_offsets_;
    std::uint64_t completed_tick_count_ = 0;
    std::optional<RecordedTick> failed_tick_;
    std::optional<std::uint64_t> cached_offset_;
    TickChunk cached_chunk_;
};

}  // namespace pinwheel
