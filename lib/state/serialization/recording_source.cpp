#include "state/serialization/recording_source.hpp"
#include <algorithm>
#include "core/format.hpp"
#include "state/serialization/chunks.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_action_count = 65'536;
constexpr std::uint64_t whole_hash_mask = ~std::uint64_t{0};

}  // namespace

std::optional<std::string> RecordingBytes::read_chunk(std::uint64_t& offset) const {
    constexpr std::size_t header_size = 16;
    std::string chunk = read_at(offset, header_size);
    if (std::string_view header = chunk; !take_chunk(header) && chunk.size() == header_size) {
        // take_chunk has validated the size.
        const auto content_size = BinaryReader{chunk}.fixed<std::uint32_t>();
        if (offset + header_size + content_size > size) {
            return std::nullopt;
        }
        chunk = read_at(offset, header_size + content_size);
    }
    if (std::string_view remaining = chunk; !take_chunk(remaining)) {
        return std::nullopt;
    }
    offset += chunk.size();
    chunk.erase(0, header_size);
    return chunk;
}

RecordingSource::RecordingSource(RecordingBytes bytes, std::string header, std::shared_ptr<const GameInfo> game,
                                 std::size_t& memory_budget)
    : bytes_{std::move(bytes)}, header_{std::move(header)}, game_{std::move(game)} {
    BinaryReader in{header_, memory_budget};
    migrating_reader_.emplace(read_schema(in, *game_));
    if (in.fixed<std::uint64_t>() != game_->data_hash()) {
        throw Error{"it was recorded with other game data, such as other levels; use the data that it was made with"};
    }
    for (std::size_t remaining = in.count(max_action_count); remaining > 0; --remaining) {
        actions_.push_back(in.text());
    }
    memory_budget = in.memory();
}

TickChunk RecordingSource::read_ticks(BinaryReader& in, ChunkKind kind) {
    TickChunk chunk;
    chunk.previous_tick = in.count();
    const std::size_t tick_count = in.count(max_ticks_per_chunk);
    in.consume_memory_budget(tick_count, 2 * sizeof(RecordedTick));
    chunk.ticks.resize(tick_count);
    chunk.last_hash = in.fixed<std::uint64_t>();
    for (std::size_t index = 0; kind == ChunkKind::ticks && index < tick_count; ++index) {
        chunk.ticks[index].hash = in.fixed<std::uint8_t>();
        chunk.ticks[index].hash_mask = 0xFF;
    }
    if (tick_count > 0) {
        chunk.ticks.back().hash = chunk.last_hash;
        chunk.ticks.back().hash_mask = whole_hash_mask;
    }
    for (std::size_t min_index = 0; !in.left().empty();) {
        const std::size_t index = in.count();
        if (index < min_index || index >= tick_count) {
            require_valid(
                false, format_text("commands for index {} are out of order in a chunk of {} ticks", index, tick_count));
        }
        chunk.ticks[index].commands = read_commands(in);
        min_index = index + 1;
    }
    return chunk;
}

std::vector<Value> RecordingSource::read_commands(BinaryReader& in) {
    const std::size_t command_count = in.count(in.left().size());
    in.consume_memory_budget(command_count, sizeof(Value));
    std::vector<Value> commands;
    commands.reserve(command_count);
    while (commands.size() < command_count) {
        game_->check_command(commands.emplace_back(read_command(in)));
    }
    return commands;
}

Value RecordingSource::read_command(BinaryReader& in) {
    const std::size_t code = in.count();
    if (code / codes_per_action < actions_.size()) {
        Value command{game_->command(code % 2 == 0 ? "pw::Pressed" : "pw::Released")};
        detail::as<Name>(command.bytes() + command.type().member("action")->offset) = actions_[code / codes_per_action];
        set_player(command, static_cast<int>(code % codes_per_action / 2));
        return command;
    }
    const std::size_t type_index = code - actions_.size() * codes_per_action;
    const Schema& schema = migrating_reader_->schema();
    if (type_index >= schema.size()) {
        require_valid(false, format_text("a command has type index {}, of {} types", type_index, schema.size()));
    }
    Value command{game_->command(schema[type_index].name)};
    in.consume_memory_budget(1, command.type().size);
    migrating_reader_->read(in, type_index, command.type(), command.bytes());
    return command;
}

void detail::TakeReader::add_ticks(std::uint64_t offset, std::uint64_t first_index, const TickChunk& chunk) {
    while (!chunks_.empty() && chunks_.back().first_index >= first_index) {
        chunks_.pop_back();
    }
    if (!chunks_.empty() && (chunk.ticks.empty() || first_index < completed_tick_count_)) {
        chunks_.back().rewind_hash = chunk.ticks.empty() ? chunk.last_hash : 0;
    }
    chunks_.push_back({first_index, offset});
    completed_tick_count_ = first_index + chunk.ticks.size();
}

std::string detail::TakeReader::read_indexed_chunk(std::uint64_t offset) const {
    std::optional<std::string> content = source_->get_bytes().read_chunk(offset);
    if (!content) {
        throw Error{format_text("the recording was truncated at byte {} while it was being replayed", offset)};
    }
    return std::move(*content);
}

RecordedTick detail::TakeReader::read_tick(std::uint64_t index) {
    if (index == completed_tick_count_) {
        return failed_tick_.value();
    }
    const auto next = std::ranges::upper_bound(chunks_, index, {}, &ChunkLocation::first_index);
    const ChunkLocation& location = *std::prev(next);
    if (cached_offset_ != location.offset) {
        const std::string content = read_indexed_chunk(location.offset);
        BinaryReader in{content};
        const auto kind = static_cast<ChunkKind>(in.count());
        cached_chunk_ = source_->read_ticks(in, kind);
        cached_offset_ = location.offset;
    }
    RecordedTick tick = cached_chunk_.ticks.at(index - location.first_index);
    if (location.rewind_hash != 0 && next != chunks_.end() && next->first_index == index + 1) {
        tick.hash = location.rewind_hash;
        tick.hash_mask = whole_hash_mask;
    }
    return tick;
}

std::string detail::TakeReader::read_key_frame(TickNumber tick) const {
    const std::string content = read_indexed_chunk(key_frame_offsets_.at(tick));
    BinaryReader in{content};
    in.count();  // The chunk kind.
    in.count();  // The tick.
    return std::string{in.left()};
}

TickNumber Take::last_tick() const {
    return start.tick() + static_cast<TickNumber>(reader ? reader->get_tick_count() : ticks.size());
}

RecordedTick Take::at(TickNumber tick) const {
    const TickNumber first_tick = start.tick() + 1;
    if (tick < first_tick || tick > last_tick()) {
        throw Error{format_text("Take::at: tick {} is outside {} to {}", tick, first_tick, last_tick())};
    }
    const auto index = static_cast<std::size_t>(tick - first_tick);
    return reader ? reader->read_tick(index) : ticks[index];
}

std::string Take::read_key_frame(const KeyFrame& key_frame) const {
    return reader ? reader->read_key_frame(key_frame.tick) : key_frame.save;
}

}  // namespace pinwheel
