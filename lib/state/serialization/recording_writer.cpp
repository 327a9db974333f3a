#include <algorithm>
#include <pinwheel/state/save.hpp>
#include "state/serialization/chunks.hpp"
#include "state/serialization/recording_format.hpp"
#include "state/serialization/schema.hpp"

namespace pinwheel {
namespace {

void write_command(BinaryWriter& out, const GameInfo& game, ValueRef command) {
    const bool released = command.type().hash_name == "Released";
    if (released || command.type().hash_name == "Pressed") {
        const Name action = *command.field(*command.type().member("action")).as<Name>();
        out.count(index_in(game.actions, action) * codes_per_action +
                  2 * static_cast<std::size_t>(get_command_player(command)) + (released ? 1 : 0));
    } else {
        out.count(game.actions.size() * codes_per_action + index_in(game.commands, &command.type()));
        out.value(command);
    }
}

void write_commands(BinaryWriter& out, const GameInfo& game, std::span<const Value> commands) {
    out.count(commands.size());
    for (const Value& command : commands) {
        write_command(out, game, command);
    }
}

}  // namespace

std::size_t RecordingWriter::begin_chunk_of(ChunkKind kind) {
    const std::size_t chunk = begin_chunk(out_);
    out_.count(static_cast<std::uint64_t>(kind));
    return chunk;
}

void RecordingWriter::write_header(const GameInfo& game) {
    write_preamble(out_, FileKind::recording);
    const std::size_t chunk = begin_chunk(out_);
    write_schema(out_, game, game.commands);
    out_.fixed(game.data_hash());
    out_.count(game.actions.size());
    for (const Name action : game.actions) {
        out_.text(action.text());
    }
    end_chunk(out_, chunk);
}

void RecordingWriter::write_start(const Snapshot& world) {
    const std::size_t chunk = begin_chunk_of(ChunkKind::start);
    append_save(world);
    end_chunk(out_, chunk);
}

void RecordingWriter::write_keyframe_if_due(const Snapshot& world) {
    if (get_total_size() >= next_keyframe_size_) {
        const std::size_t chunk = begin_chunk_of(ChunkKind::key_frame);
        out_.count(static_cast<std::uint64_t>(world.tick()));
        append_save(world);
        end_chunk(out_, chunk);
    }
}

// With spacing by size, key frames take at most half of the file, and a large world is encoded less often.
void RecordingWriter::append_save(const Snapshot& world) {
    constexpr std::size_t min_spacing_bytes = 4096;  // About half a minute.
    const std::string bytes = encode_save(world, Compression::full);
    out_.raw(bytes);
    next_keyframe_size_ = get_total_size() + std::max(bytes.size(), min_spacing_bytes);
}

void RecordingWriter::add_tick(const GameInfo& game, std::span<const Value> commands,
                               std::optional<std::uint8_t> hash_byte) {
    if (hash_byte) {
        hash_bytes_.fixed(*hash_byte);
    }
    if (!commands.empty()) {
        commands_.count(pending_tick_count_);
        write_commands(commands_, game, commands);
    }
    ++pending_tick_count_;
}

void RecordingWriter::flush_ticks(const Snapshot& world) {
    const std::size_t chunk = begin_chunk_of(hash_bytes_.bytes.empty() ? ChunkKind::unchecked_ticks : ChunkKind::ticks);
    out_.count(static_cast<std::uint64_t>(world.tick()) - pending_tick_count_);
    out_.count(pending_tick_count_);
    out_.fixed(world.hash());
    out_.raw(hash_bytes_.bytes);
    out_.raw(commands_.bytes);
    end_chunk(out_, chunk);
    pending_tick_count_ = 0;
    hash_bytes_.bytes.clear();
    commands_.bytes.clear();
}

void RecordingWriter::write_seat(int player) {
    const std::size_t chunk = begin_chunk_of(ChunkKind::seat);
    out_.count(static_cast<std::uint64_t>(player));
    end_chunk(out_, chunk);
}

void RecordingWriter::write_failure(const GameInfo& game, std::span<const Value> commands) {
    const std::size_t chunk = begin_chunk_of(ChunkKind::failure);
    write_commands(out_, game, commands);
    end_chunk(out_, chunk);
}

void RecordingWriter::write_end() {
    end_chunk(out_, begin_chunk_of(ChunkKind::end));
}

std::string RecordingWriter::take_bytes() {
    taken_size_ += out_.bytes.size();
    return std::exchange(out_.bytes, {});
}

}  // namespace pinwheel
