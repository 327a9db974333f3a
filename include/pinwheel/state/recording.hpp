#pragma once

// A run as a Recorder wrote it. docs/formats.md has the layout.

#include <optional>
#include <pinwheel/state/save.hpp>
#include <vector>

namespace pinwheel {

namespace detail {
class TakeReader;
}

/// One tick of a recording.
struct RecordedTick {
    std::vector<Value> commands;
    std::uint64_t hash = 0;       ///< The bits of the world's hash that were recorded.
    std::uint64_t hash_mask = 0;  ///< Selects those bits: none, the low 8, or once a second all 64.

    /// Whether the hash of `world` has the recorded bits.
    [[nodiscard]] bool matches(const Snapshot& world) const {
        return hash_mask == 0 || (world.hash() & hash_mask) == hash;
    }
};

/// A world within a take, from which a seek can resume.
struct KeyFrame {
    TickNumber tick = 0;
    std::string save{};  ///< The input for `decode_save`.
};

/// A first world and the ticks that followed it. Each load during a run begins another take.
struct Take {
    Snapshot start{};
    std::vector<RecordedTick> ticks;
    std::vector<KeyFrame> key_frames;  ///< In order of tick.
    /// Null in a recording from `read_recording` or `decode_recording`. The library's own replay sets it, and reads
    /// ticks and key frames from the file on demand; `ticks` and each `KeyFrame::save` are then empty.
    std::shared_ptr<detail::TakeReader> reader{};

    /// The number of its last tick.
    [[nodiscard]] TickNumber last_tick() const;
    /// Returns the tick numbered `tick`. Throws `Error` unless `start.tick() < tick <= last_tick()`.
    [[nodiscard]] RecordedTick at(TickNumber tick) const;
    /// Returns the save of `key_frame`, which must be an element of `key_frames`.
    [[nodiscard]] std::string read_key_frame(const KeyFrame& key_frame) const;
};

/// A recorded run, without the ticks that were rewound.
struct Recording {
    /// How the file ends.
    enum class Ending {
        finished,   ///< The run ended normally.
        failed,     ///< A rule threw in the last tick, which has commands and no hash.
        killed,     ///< The file stops after a whole chunk, with no end marker.
        truncated,  ///< The file stops within a chunk.
    };

    std::string name{};       ///< Its name in error messages: the path, for a file.
    std::vector<Take> takes;  ///< Never empty.
    Ending ending = Ending::finished;
    int seat = 0;  ///< The player on whose machine it was recorded.
};

/// Decodes all of a recording. Throws `Error` if `bytes` is damaged, of another game, of other game data, of a newer
/// format or longer than `limit`.
[[nodiscard]] Recording decode_recording(std::string_view bytes, const std::shared_ptr<const GameInfo>& game,
                                         std::size_t limit = max_file_bytes);

/// As `decode_recording`, for the file at `path`. Each `Error` names the file.
[[nodiscard]] Recording read_recording(const std::string& path, const std::shared_ptr<const GameInfo>& game);

}  // namespace pinwheel
