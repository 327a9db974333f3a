#include "state/serialization/recording_reader.hpp"
#include <algorithm>
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/native_file.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/recording_source.hpp"
#include "state/serialization/save_format.hpp"

namespace pinwheel {
namespace {

/// Whether ticks and key frames will be kept in memory, and so count against the memory budget.
enum class TickStorage { in_memory, on_demand };

/// Validates the chunks of one recording in order, and builds the index of each take.
class RecordingIndexer {
public:
    RecordingIndexer(std::shared_ptr<const GameInfo> game, std::size_t limit, TickStorage storage)
        : game_{std::move(game)}, limit_{limit}, storage_{storage}, memory_budget_{limit * memory_per_file_byte} {}

    Recording build_index(const RecordingBytes& bytes) {
        constexpr std::size_t max_preamble_size = 16;
        const std::string prefix = bytes.read_at(0, max_preamble_size);
        std::uint64_t offset = prefix.size() - skip_preamble(prefix, FileKind::recording, limit_).size();
        if (bytes.size > limit_) {
            throw Error{format_text("it is larger than the limit of {} bytes", limit_)};
        }
        std::optional<std::string> header = bytes.read_chunk(offset);
        if (!header) {
            throw Error{"it is truncated"};
        }
        source_ = std::make_shared<RecordingSource>(bytes, std::move(*header), game_, memory_budget_);
        recording_.ending = Recording::Ending::killed;
        for (std::uint64_t start = offset; const auto chunk = bytes.read_chunk(offset); start = offset) {
            add_chunk(*chunk, start);
        }
        if (recording_.takes.empty()) {
            throw Error{"it is truncated"};
        }
        if (offset < bytes.size) {
            require_valid(recording_.ending == Recording::Ending::killed, "something follows its end");
            recording_.ending = Recording::Ending::truncated;
        }
        recording_.name = "the recording";
        return std::move(recording_);
    }

private:
    void add_chunk(std::string_view content, std::uint64_t offset) {
        require_valid(recording_.ending != Recording::Ending::finished, "something follows its end");
        BinaryReader in{content, memory_budget_};
        const auto kind = static_cast<ChunkKind>(in.count(static_cast<std::uint64_t>(ChunkKind::seat)));
        require_valid(kind == ChunkKind::start || !recording_.takes.empty(), "it has no first world");
        discard_failed_tick();
        if (kind == ChunkKind::start) {
            add_take(in);
            return;
        }
        Take& take = recording_.takes.back();
        if (kind == ChunkKind::end) {
            recording_.ending = Recording::Ending::finished;
        } else if (kind == ChunkKind::failure) {
            take.reader->set_failed_tick(RecordedTick{.commands = source_->read_commands(in)});
            recording_.ending = Recording::Ending::failed;
        } else if (kind == ChunkKind::seat) {
            recording_.seat = static_cast<int>(in.count(max_players - 1));
        } else if (kind == ChunkKind::key_frame) {
            add_key_frame(in, take, offset);
        } else {
            add_ticks(source_->read_ticks(in, kind), take, offset);
        }
        if (!in.left().empty()) {
            require_valid(false, format_text("the chunk at byte {} has {} extra bytes", offset, in.left().size()));
        }
        if (storage_ == TickStorage::in_memory) {
            memory_budget_ = in.memory();
        }
    }

    // A program may catch a rule's exception and continue. The failed tick is then not part of the run.
    void discard_failed_tick() {
        if (recording_.ending == Recording::Ending::failed) {
            recording_.takes.back().reader->set_failed_tick(std::nullopt);
            recording_.ending = Recording::Ending::killed;
        }
    }

    void add_take(BinaryReader& in) {
        constexpr std::size_t index_overhead_bytes = 1024;
        in.consume_memory_budget(1, sizeof(detail::SnapshotData) + sizeof(Take) + index_overhead_bytes);
        memory_budget_ = in.memory();
        Take take;
        take.start = decode_save_within(in.left(), game_, limit_, memory_budget_);
        take.reader = std::make_shared<detail::TakeReader>(source_);
        recording_.takes.push_back(std::move(take));
    }

    static void add_key_frame(BinaryReader& in, Take& take, std::uint64_t offset) {
        const std::uint64_t tick = in.count();
        if (tick != static_cast<std::uint64_t>(take.last_tick()) || take.reader->get_tick_count() == 0) {
            require_valid(false, format_text("a key frame of tick {} follows tick {}", tick, take.last_tick()));
        }
        in.consume_memory_budget(1, 2 * sizeof(KeyFrame) + in.left().size());
        in.raw(in.left().size());
        take.key_frames.push_back({take.last_tick()});
        take.reader->add_key_frame(offset, take.last_tick());
    }

    static void add_ticks(const TickChunk& chunk, Take& take, std::uint64_t offset) {
        const std::uint64_t first_index = chunk.previous_tick - static_cast<std::uint64_t>(take.start.tick());
        if (first_index > take.reader->get_tick_count()) {
            require_valid(false, format_text("ticks are missing: a chunk resumes from tick {}, outside {} to {}",
                                             chunk.previous_tick, take.start.tick(), take.last_tick()));
        }
        while (!take.key_frames.empty() && take.key_frames.back().tick > static_cast<TickNumber>(chunk.previous_tick)) {
            take.key_frames.pop_back();
        }
        take.reader->add_ticks(offset, first_index, chunk);
    }

    std::shared_ptr<const GameInfo> game_;
    std::size_t limit_;
    TickStorage storage_;
    std::size_t memory_budget_;
    std::shared_ptr<RecordingSource> source_;
    Recording recording_;
};

/// Reads all of `take` into its own vectors, and releases its reader.
void load_take(Take& take) {
    take.ticks.reserve(take.reader->get_tick_count());
    while (take.ticks.size() < take.reader->get_tick_count()) {
        take.ticks.push_back(take.reader->read_tick(take.ticks.size()));
    }
    for (KeyFrame& key_frame : take.key_frames) {
        key_frame.save = take.read_key_frame(key_frame);
    }
    take.reader.reset();
}

}  // namespace

Recording decode_recording(std::string_view bytes, const std::shared_ptr<const GameInfo>& game, std::size_t limit) {
    const auto read_at = [bytes](std::uint64_t offset, std::size_t count) {
        return std::string{bytes.substr(offset, count)};
    };
    RecordingIndexer indexer{game, std::min(limit, max_file_bytes), TickStorage::in_memory};
    Recording recording = indexer.build_index({bytes.size(), read_at});
    std::ranges::for_each(recording.takes, load_take);
    return recording;
}

Recording read_recording(const std::string& path, const std::shared_ptr<const GameInfo>& game) {
    const std::string bytes = read_file(path, max_file_bytes);
    Recording recording = prefix_errors_with_path(path, [&] { return decode_recording(bytes, game); });
    recording.name = path;
    return recording;
}

Recording open_recording(const std::string& path, const std::shared_ptr<const GameInfo>& game) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return read_recording(path, game);  // A pipe has no random access.
    }
    const auto file = std::make_shared<NativeFile>(NativeFile::open_for_reading(path));
    file->mark_in_use();
    // The file may still be growing, and only what it has now is replayed.
    const std::uint64_t size = file->get_size().value_or(0);
    const auto read_at = [file, size](std::uint64_t offset, std::size_t count) {
        return file->read_at(offset, std::min<std::uint64_t>(count, size - offset));
    };
    RecordingIndexer indexer{game, max_file_bytes, TickStorage::on_demand};
    Recording recording = prefix_errors_with_path(path, [&] { return indexer.build_index({size, read_at}); });
    recording.name = path;
    return recording;
}

}  // namespace pinwheel
