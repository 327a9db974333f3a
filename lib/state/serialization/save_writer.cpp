#include <algorithm>
#include <tuple>
#include "core/format.hpp"
#include "reflection/type_names.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/save_format.hpp"
#include "state/serialization/schema.hpp"

namespace pinwheel {
namespace {

using detail::SnapshotColumn;
using detail::SnapshotPage;

/// A resource or a column.
struct Entry {
    const Type* type = nullptr;
    const detail::SnapshotResource* resource = nullptr;
    const SnapshotColumn* column = nullptr;
    bool packed = false;
};

/// The packed ones come first. Names give the order, since type numbers differ between builds.
std::vector<Entry> list_entries(const detail::SnapshotData& storage, Compression compression) {
    std::vector<Entry> entries;
    for (const auto& resource : storage.resources) {
        if (resource) {
            entries.push_back({.type = &resource->value.type(), .resource = resource.get()});
        }
    }
    for (const auto& column : storage.columns) {
        if (column) {
            entries.push_back({.type = column->type, .column = column.get()});
        }
    }
    for (Entry& entry : entries) {
        entry.packed = compression == Compression::full || contains_grid(*entry.type);
    }
    std::ranges::sort(entries, {}, [](const Entry& entry) {
        return std::tuple{!entry.packed, !entry.resource, entry.type->display_name};
    });
    return entries;
}

/// A save inside a recording also lists the game's other types, so that a replay can report a change to one of them.
std::vector<const Type*> list_schema_types(const std::vector<Entry>& entries, Compression compression) {
    std::vector<const Type*> types;
    for (const Entry& entry : entries) {
        if (std::ranges::find(types, entry.type) == types.end()) {
            types.push_back(entry.type);
        }
    }
    if (compression == Compression::full) {
        for (const Type* type : list_game_types()) {
            if (!std::ranges::contains(types, type)) {
                types.push_back(type);
            }
        }
    }
    return types;
}

std::size_t estimate_encoded_size(const Entry& entry) {
    const SnapshotColumn* column = entry.column;
    return column == nullptr
               ? entry.type->size
               : column->count * detail::stride_of(*entry.type) + column->pages.size() * (1 + sizeof(detail::PageBits));
}

void write_page(BinaryWriter& out, const SnapshotPage* page) {
    const Presence presence = page == nullptr                     ? Presence::none
                              : page->count == detail::page_slots ? Presence::all
                                                                  : Presence::some;
    out.count(static_cast<std::uint64_t>(presence));
    if (presence == Presence::some) {
        out.raw({reinterpret_cast<const char*>(page->present.data()), sizeof page->present});
    }
    if (page != nullptr && !page->type->members.empty()) {
        out.values(*page->type, page->values, page->count);
    }
}

void write_entries(BinaryWriter& out, std::span<const Entry> entries, const std::vector<const Type*>& types) {
    std::size_t size = out.bytes.size();
    for (const Entry& entry : entries) {
        size += estimate_encoded_size(entry);
    }
    out.bytes.reserve(size + size / 16);
    for (const Entry& entry : entries) {
        out.count(static_cast<std::uint64_t>(entry.resource != nullptr ? EntryKind::resource : EntryKind::column));
        out.count(static_cast<std::uint64_t>(std::ranges::find(types, entry.type) - types.begin()));
        if (entry.resource != nullptr) {
            out.value(entry.resource->value);
        } else {
            out.count(entry.column->pages.size());
            for (const auto& page : entry.column->pages) {
                write_page(out, page.get());
            }
        }
    }
}

}  // namespace

std::string encode_save(const Snapshot& world, Compression compression) {
    const std::vector<Entry> entries = list_entries(world.storage(), compression);
    const std::vector<const Type*> types = list_schema_types(entries, compression);
    const auto first_plain = std::ranges::find(entries, false, &Entry::packed);

    BinaryWriter front;
    write_schema(front, world.game(), types);
    write_entries(front, {entries.begin(), first_plain}, types);

    BinaryWriter out;
    write_preamble(out, FileKind::save);
    const std::size_t chunk = begin_chunk(out);
    if (first_plain == entries.begin()) {
        out.count(0);
        out.raw(front.bytes);
    } else {
        out.count(front.bytes.size());
        out.text(pack(front.bytes));
    }
    write_entries(out, {first_plain, entries.end()}, types);
    if (front.bytes.size() + out.bytes.size() > max_file_bytes) {
        throw Error{format_text("this world takes {} bytes, and a save may hold at most {}",
                                front.bytes.size() + out.bytes.size(), max_file_bytes)};
    }
    end_chunk(out, chunk);
    return std::move(out.bytes);
}

}  // namespace pinwheel
