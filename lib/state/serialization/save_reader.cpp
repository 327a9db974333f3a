#include <algorithm>
#include "core/format.hpp"
#include "platform/files.hpp"
#include "platform/floating_point_environment.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/migrating_reader.hpp"
#include "state/serialization/save_format.hpp"

namespace pinwheel {
namespace {

using detail::EntityAlive;
using detail::EntityGeneration;
using detail::PageBits;
using detail::SnapshotColumn;
using detail::SnapshotData;
using detail::SnapshotPage;

constexpr std::size_t max_pages = Entity::no_slot / detail::page_slots;
constexpr TickNumber max_tick = TickNumber{1} << 53;

std::uint32_t count_present_slots(const PageBits& bits) {
    std::uint32_t count = 0;
    for (const std::uint64_t word : bits) {
        count += detail::count_bits(word);
    }
    return count;
}

PageBits read_presence(BinaryReader& in) {
    PageBits bits{};
    const auto presence = static_cast<Presence>(in.count(static_cast<std::uint64_t>(Presence::all)));
    if (presence == Presence::all) {
        bits.fill(detail::full_word);
    } else if (presence == Presence::some) {
        std::memcpy(bits.data(), in.raw(sizeof bits).data(), sizeof bits);
    }
    return bits;
}

/// Reads the entries of one save into a SnapshotData.
class WorldReader {
public:
    WorldReader(BinaryReader& in, SnapshotData& world) : in_{in}, world_{world}, reader_{read_schema(in, *world.game)} {
        world.source_schema = reader_.get_source_schema();
    }

    void read_entry() {
        const auto kind = static_cast<EntryKind>(in_.count(static_cast<std::uint64_t>(EntryKind::column)));
        const std::size_t stored = in_.count();
        if (stored >= reader_.schema().size()) {
            throw_corrupt(
                format_text("an entry has type {}, and the schema has {} types", stored, reader_.schema().size()));
        }
        const Type* type = reader_.get_current_type(stored);
        if (type == nullptr) {
            kind == EntryKind::resource ? reader_.skip(in_, stored) : skip_column(stored);
        } else if (kind == EntryKind::resource) {
            get_empty_slot(world_.resources, *type) = read_resource(stored, *type);
        } else {
            get_empty_slot(world_.columns, *type) = read_column(stored, *type);
        }
    }

private:
    template <class Pointer>
    static Pointer& get_empty_slot(std::vector<Pointer>& table, const Type& type) {
        table.resize(std::max<std::size_t>(table.size(), type.number + 1));
        if (table[type.number]) {
            throw Error{format_text("it holds {} twice; two types cannot be renamed to one", type.display_name)};
        }
        return table[type.number];
    }

    std::shared_ptr<const detail::SnapshotResource> read_resource(std::size_t stored, const Type& type) {
        auto resource = std::make_shared<detail::SnapshotResource>(ValueRef{type, type.default_value});
        reader_.read_in_default_environment(in_, stored, type, resource->value.bytes());
        return resource;
    }

    std::shared_ptr<const SnapshotColumn> read_column(std::size_t stored, const Type& type) {
        auto column = std::make_shared<SnapshotColumn>();
        column->type = &type;
        for (std::size_t remaining = in_.count(max_pages); remaining > 0; --remaining) {
            in_.consume_memory_budget(1, sizeof column->pages[0]);
            const auto& page = column->pages.emplace_back(read_page(stored, type));
            column->count += page ? page->count : 0;
        }
        require_valid(!column->pages.empty() && column->pages.back(), "a column ends with nothing");
        return column;
    }

    std::shared_ptr<const SnapshotPage> read_page(std::size_t stored, const Type& type) {
        const PageBits bits = read_presence(in_);
        if (bits == PageBits{}) {
            return nullptr;
        }
        // A live world allocates every slot of a page, however few are used.
        const std::size_t stride = detail::stride_of(type);
        in_.consume_memory_budget(1, sizeof(SnapshotPage) + detail::page_slots * stride);
        auto page = std::make_shared<SnapshotPage>(type, bits);
        const bool unchanged = reader_.is_unchanged(stored, type);
        if (stride == 0) {
            Value tag{type};
            for (std::uint32_t i = 0; i < page->count && !unchanged; ++i) {
                reader_.read_in_default_environment(in_, stored, type, tag.bytes());
            }
            return page;
        }
        for (; !(unchanged && type.dense) && page->built < page->count; ++page->built) {
            copy_construct(type, page->values + page->built * stride, type.default_value);
        }
        if (unchanged) {
            in_.values(type, page->values, page->count);
        }
        for (std::uint32_t i = 0; i < page->count && !unchanged; ++i) {
            reader_.read_in_default_environment(in_, stored, type, page->values + i * stride);
        }
        return page;
    }

    void skip_column(std::size_t stored) {
        for (std::size_t pages = in_.count(max_pages); pages > 0; --pages) {
            for (std::uint32_t remaining = count_present_slots(read_presence(in_)); remaining > 0; --remaining) {
                reader_.skip(in_, stored);
            }
        }
    }

    BinaryReader& in_;
    SnapshotData& world_;
    MigratingReader reader_;
};

bool is_prefix(const SnapshotColumn& column) {
    std::size_t remaining = column.count;
    for (const auto& page : column.pages) {
        if (!page) {
            return false;
        }
        for (const std::uint64_t word : page->present) {
            const auto used = static_cast<std::uint32_t>(std::min<std::size_t>(remaining, detail::word_slots));
            if (word != (used == detail::word_slots ? detail::full_word : detail::bit_of(used) - 1)) {
                return false;
            }
            remaining -= used;
        }
    }
    return true;
}

bool is_subset_of(const SnapshotColumn& column, const SnapshotData& world, const Type& outer_type) {
    for (std::size_t index = 0; index < column.pages.size(); ++index) {
        const SnapshotPage* inner = column.pages[index].get();
        const SnapshotPage* outer = world.page(outer_type.number, index);
        for (std::size_t word = 0; inner != nullptr && word < detail::page_words; ++word) {
            if (outer == nullptr || (inner->present[word] & ~outer->present[word]) != 0) {
                return false;
            }
        }
    }
    return true;
}

// World and Snapshot assume these invariants and do not check them.
void check_invariants(const Snapshot& snapshot) {
    const Type& generation = type_of<EntityGeneration>();
    const Type& alive = type_of<EntityAlive>();
    const SnapshotData& world = snapshot.storage();
    for (const auto& column : world.columns) {
        if (column && column->type == &generation) {
            require_valid(is_prefix(*column), "its entity slots have a gap");
        } else if (column) {
            require_valid(is_subset_of(*column, world, column->type == &alive ? generation : alive),
                          "a component belongs to no entity");
        }
    }
    if (snapshot.tick() < 0 || snapshot.tick() > max_tick) {
        throw_corrupt(format_text("its tick is {} (valid: 0 to {})", snapshot.tick(), max_tick));
    }
    if (const std::size_t player_count = snapshot.resource<Inputs>().players.size(); player_count > max_players) {
        throw_corrupt(format_text("it has {} players (maximum {})", player_count, max_players));
    }
}

}  // namespace

Snapshot decode_save_within(std::string_view bytes, std::shared_ptr<const GameInfo> game, std::size_t limit,
                            std::size_t& memory) {
    const ScopedFloatingPointEnvironment environment;
    bytes = skip_preamble(bytes, FileKind::save, limit);
    const std::optional<std::string_view> chunk = take_chunk(bytes);
    if (!chunk) {
        throw Error{"it is truncated"};
    }
    require_valid(bytes.empty(), "something follows its end");

    BinaryReader outer{*chunk};
    std::string unpacked;
    if (const std::uint64_t size = outer.count(); size != 0) {
        const std::string_view packed = outer.text();
        unpacked = unpack(packed, size, std::min(limit, memory));
        unpacked += outer.left();
    }

    const auto world = std::make_shared<SnapshotData>();
    world->game = game ? std::move(game) : Snapshot{}.storage().game;
    BinaryReader in{unpacked.empty() ? outer.left() : unpacked, memory};
    in.consume_memory_budget(unpacked.size(), 1);
    for (WorldReader reader{in, *world}; !in.left().empty();) {
        reader.read_entry();
    }
    memory = in.memory();
    const Snapshot snapshot{world};
    check_invariants(snapshot);
    return snapshot;
}

Snapshot decode_save(std::string_view bytes, std::shared_ptr<const GameInfo> game, std::size_t limit) {
    limit = std::min(limit, max_file_bytes);
    std::size_t memory = limit * memory_per_file_byte;
    return decode_save_within(bytes, std::move(game), limit, memory);
}

Snapshot read_save(const std::string& path, std::shared_ptr<const GameInfo> game) {
    const std::string bytes = read_file(path, max_file_bytes);
    return prefix_errors_with_path(path, [&] { return decode_save(bytes, std::move(game)); });
}

}  // namespace pinwheel
