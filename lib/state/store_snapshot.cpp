// Moves a Store's columns into snapshots and back, touching only the pages that differ.

#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/store.hpp>
#include "reflection/binary_codec.hpp"

namespace pinwheel::detail {
namespace {

/// Calls `copy(slot, rank, length)` for each range of consecutive slots. A full page is one range.
template <class F>
void for_each_slot_range(const SnapshotPage& page, const F& copy) {
    if (page.count == page_slots) {
        return copy(0, 0, page_slots);
    }
    std::uint32_t rank = 0;
    for (std::uint32_t word = 0; word < page_words; ++word) {
        for (std::uint64_t bits = page.present[word]; bits != 0;) {
            const std::uint32_t start = lowest_bit(bits);
            const auto length = static_cast<std::uint32_t>(std::countr_one(bits >> start));
            copy(word * word_slots + start, rank, length);
            rank += length;
            bits &= bits + bit_of(start);
        }
    }
}

/// Whether a page that was written is known to have come out the same.
bool is_unchanged(const SnapshotPage& old, Page& live) {
    const std::size_t stride = stride_of(*live.type);
    if (!live.type->trivial || old.present != live.present) {
        return false;
    }
    bool equal = true;
    for_each_slot_range(old, [&](std::uint32_t slot, std::uint32_t rank, std::uint32_t length) {
        equal = equal && std::memcmp(live.value(slot, stride), old.values + rank * stride, length * stride) == 0;
    });
    return equal;
}

/// The snapshot of a non-empty live page.
std::shared_ptr<const SnapshotPage> make_snapshot_page(Page& live) {
    const Type& type = *live.type;
    const std::size_t stride = stride_of(type);
    auto page = std::make_shared<SnapshotPage>(type, live.present);
    if (stride != 0 && type.trivial) {
        for_each_slot_range(*page, [&](std::uint32_t slot, std::uint32_t rank, std::uint32_t length) {
            std::memcpy(page->values + rank * stride, live.value(slot, stride), length * stride);
        });
    } else if (stride != 0) {
        for_each_slot(live.present, [&](std::uint32_t slot) {
            type.copy(page->values + page->built * stride, live.value(slot, stride));
            ++page->built;
        });
    }
    return page;
}

/// Overwrites `live` with `from`, or empties it if `from` is null.
void restore_page(const SnapshotPage* from, Page& live) {
    const Type& type = *live.type;
    const std::size_t stride = stride_of(type);
    if (!type.trivial) {
        for_each_slot(live.present, [&](std::uint32_t slot) { type.destroy(live.value(slot, stride)); });
    }
    live.present = {};
    live.count = 0;
    if (from != nullptr && type.trivial) {
        for_each_slot_range(*from, [&](std::uint32_t slot, std::uint32_t rank, std::uint32_t length) {
            std::memcpy(live.value(slot, stride), from->values + rank * stride, length * stride);
        });
        live.present = from->present;
        live.count = from->count;
    } else if (from != nullptr) {
        for_each_slot(from->present, [&](std::uint32_t slot) {
            type.copy(live.value(slot, stride), from->values + live.count * stride);
            live.present[word_in_page(slot)] |= bit_of(slot);
            ++live.count;
        });
    }
}

const std::shared_ptr<const SnapshotPage>& page_of(const std::shared_ptr<const SnapshotColumn>& column,
                                                   std::size_t index) {
    static const std::shared_ptr<const SnapshotPage> none;
    return column && index < column->pages.size() ? column->pages[index] : none;
}

template <class Pointers>
void trim(Pointers& pointers) {
    while (!pointers.empty() && !pointers.back()) {
        pointers.pop_back();
    }
}

}  // namespace

void Store::require_no_running_query(std::string_view what) const {
    if (running_query_count_ > 0) {
        throw Error{std::string{what} + " cannot be called inside each: the loop's references would go stale"};
    }
}

void Store::write_snapshot(SnapshotData& into) {
    require_no_running_query("snapshot");
    close_pages(0);
    into.columns.resize(columns_.size());
    for (std::size_t number = 0; number < columns_.size(); ++number) {
        Column& column = columns_[number];
        if (column.dirty) {
            write_snapshot(column);
        }
        if (column.storage) {
            into.columns[number] = column.storage;
        }
    }
}

void Store::write_snapshot(Column& column) {
    std::shared_ptr<SnapshotColumn> next;  // Made only once a page turns out to differ.
    // Backwards: the pages that a loop wrote last are still in the cache, and the first will be for the next reader.
    for (std::size_t index = column.pages.size(); index-- > 0;) {
        Page* live = column.pages[index].get();
        const auto& old = page_of(column.storage, index);
        if (live == nullptr || live->dirty_state == DirtyState::clean ||
            (old ? is_unchanged(*old, *live) : live->count == 0)) {
            if (next) {
                next->pages[index] = old;
            }
            continue;
        }
        if (!next) {
            next = std::make_shared<SnapshotColumn>();
            next->type = live->type;
            next->count = column.storage ? column.storage->count : 0;
            next->pages.resize(column.pages.size());
            for (std::size_t later = index + 1; later < column.pages.size(); ++later) {
                next->pages[later] = page_of(column.storage, later);
            }
        }
        next->count = next->count + live->count - (old ? old->count : 0);
        next->pages[index] = live->count != 0 ? make_snapshot_page(*live) : nullptr;
    }
    if (next) {
        trim(next->pages);
        column.storage = next->count != 0 ? std::move(next) : nullptr;
    }
    clear_dirty_flags(column);
}

void Store::clear_dirty_flags(Column& column) {
    for (std::size_t index = 0; index < column.pages.size(); ++index) {
        if (Page* live = column.pages[index].get()) {
            live->dirty_state = DirtyState::clean;
            // The first page stays, so a small game's bullets cost no allocation each time they come back.
            if (live->count == 0 && index > 0) {
                drop_page(column, index);
            }
        }
    }
    trim(column.pages);
    column.dirty = false;
}

void Store::restore_snapshot(const SnapshotData& from) {
    require_no_running_query("restore");
    close_pages(0);
    columns_.resize(std::max({columns_.size(), from.columns.size(), std::size_t{number_of<EntityAlive>} + 1}));
    const Column& alive = columns_[number_of<EntityAlive>];
    const bool same_slots = !alive.dirty && alive.storage.get() == from.column(number_of<EntityAlive>);
    for (std::uint32_t number = 0; number < columns_.size(); ++number) {
        if (Column& column = columns_[number]; column.dirty || column.storage.get() != from.column(number)) {
            restore_snapshot(column, number < from.columns.size() ? from.columns[number] : nullptr);
        }
    }
    const SnapshotColumn* generations = from.column(number_of<EntityGeneration>);
    used_slots_ = generations != nullptr ? generations->count : 0;
    if (!same_slots) {
        occupied_slots_.clear();
        first_free_word_ = 0;
        for (const auto& page : pages(number_of<EntityAlive>)) {
            const PageBits bits = page ? page->present : PageBits{};
            occupied_slots_.insert(occupied_slots_.end(), bits.begin(), bits.end());
        }
    }
}

void Store::restore_snapshot(Column& column, const std::shared_ptr<const SnapshotColumn>& from) {
    const std::size_t pages = std::max(column.pages.size(), from ? from->pages.size() : 0);
    for (std::uint32_t index = 0; index < pages; ++index) {
        const auto& source = page_of(from, index);
        Page* live = index < column.pages.size() ? column.pages[index].get() : nullptr;
        if (source != page_of(column.storage, index) || (live != nullptr && live->dirty_state != DirtyState::clean)) {
            Page& to = live != nullptr ? *live : add_page(*source->type, index * page_slots);
            if (source && source->present == to.present) {
                mark_written(to);
            } else {
                prepare_structure_change(to, index * page_slots);
            }
            restore_page(source.get(), to);
        }
    }
    column.storage = from;
    clear_dirty_flags(column);
}

}  // namespace pinwheel::detail
