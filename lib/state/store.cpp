#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/store.hpp>
#include "core/format.hpp"

namespace pinwheel::detail {
namespace {

constexpr std::size_t max_entities = std::size_t{1} << 26;

}  // namespace

Store::Store() {
    // A world may be made before start-up has registered these.
    type_of<EntityAlive>();
    type_of<EntityGeneration>();
}

Store::Store(Store&&) noexcept = default;
Store& Store::operator=(Store&&) noexcept = default;
Store::~Store() = default;

void Store::stamp_page(Page& page) {
    require_not_parallel();
    page.dirty_state = std::max(page.dirty_state, DirtyState::values_changed);
    Column& column = columns_[page.type->number];
    column.dirty = true;
    page.write_stamp = column.write_stamp = write_stamp_ = WriteStamp{static_cast<std::uint64_t>(write_stamp_) + 1};
}

void Store::mark_written(Page& page) {
    stamp_page(page);
    page.whole_page_stamp = page.write_stamp;
}

void Store::mark_slots_written(Page& page, const PageBits& slots) {
    const bool is_first_partial_write = page.whole_page_stamp == page.write_stamp;
    stamp_page(page);
    for (std::uint32_t word = 0; word < page_words; ++word) {
        page.written_slots[word] = slots[word] | (is_first_partial_write ? 0 : page.written_slots[word]);
    }
}

[[gnu::noinline]] void Store::open_page(Page& page) {
    mark_written(page);
    open_pages_.push_back(&page);
    page.open_mask = 0xFF;
    ++columns_[page.type->number].open_page_count;
}

void Store::close_pages(std::size_t remaining_count) {
    for (; open_pages_.size() > remaining_count; open_pages_.pop_back()) {
        Page& page = *open_pages_.back();
        mark_written(page);  // It may have changed since a cache last read it.
        page.open_mask = 0;
        --columns_[page.type->number].open_page_count;
    }
}

[[gnu::noinline]] void Store::mark_structure_changed(Page& page, std::uint32_t slot) {
    mark_written(page);
    page.dirty_state = DirtyState::structure_changed;
    page_revisions_[slot / page_slots] = revision_ = Revision{static_cast<std::uint64_t>(revision_) + 1};
}

void Store::throw_parallel() {
    throw Error{
        "the function given to each_parallel uses the world, so its result would depend on the threads' "
        "timing; use only its parameters, and a snapshot taken before the loop"};
}

[[gnu::noinline]] Page& Store::add_page(const Type& type, std::uint32_t slot) {
    if (Page* found = page(type.number, slot)) {
        return *found;  // The caller looked before the type had its number.
    }
    require_not_parallel();
    const std::size_t index = slot / page_slots;
    const auto get_or_grow = [](auto& table, std::size_t at) -> auto& {
        table.resize(std::max(table.size(), at + 1));
        return table[at];
    };
    get_or_grow(page_revisions_, index);
    auto& destination = get_or_grow(get_or_grow(columns_, type.number).pages, index);
    destination.reset(new (::operator new(sizeof(Page) + page_slots * stride_of(type), std::align_val_t{alignof(Page)}))
                          Page{.type = &type});
    if (type.number == number_of<EntityGeneration>) {
        get_or_grow(generations_, index) = &destination->at<EntityGeneration>(0);
    } else {
        get_or_grow(pages_at_, index).push_back(destination.get());
    }
    return *destination;
}

void Store::drop_page(Column& column, std::size_t index) {
    if (index < pages_at_.size()) {
        std::erase(pages_at_[index], column.pages[index].get());
    }
    column.pages[index].reset();
}

[[gnu::noinline]] void Store::find_free_word() {
    while (first_free_word_ < occupied_slots_.size() && occupied_slots_[first_free_word_] == full_word) {
        ++first_free_word_;
    }
    if (first_free_word_ == occupied_slots_.size()) {
        if (occupied_slots_.size() * word_slots == max_entities) {
            throw Error{format_text("a world holds at most {} entities", max_entities)};
        }
        occupied_slots_.push_back(0);
    }
}

[[gnu::flatten]] std::uint32_t Store::spawn() {
    require_not_parallel();
    if (first_free_word_ == occupied_slots_.size() || occupied_slots_[first_free_word_] == full_word) [[unlikely]] {
        find_free_word();
    }
    std::uint64_t& word = occupied_slots_[first_free_word_];
    const auto slot = static_cast<std::uint32_t>(first_free_word_ * word_slots + lowest_bit(~word));
    word |= word + 1;
    if (slot == used_slots_) {
        put(slot, EntityGeneration{});
        ++used_slots_;
    }
    put(slot, EntityAlive{});
    return slot;
}

void Store::destroy(Entity entity) {
    if (find_component_page(number_of<EntityAlive>, entity) == nullptr) {
        return;
    }
    const std::uint32_t slot = entity.slot;
    Page* generations = page(number_of<EntityGeneration>, slot);
    for (Page* components : pages_at_[slot / page_slots]) {
        if (components->has(slot)) {
            erase(*components, slot);
        }
    }
    prepare_structure_change(*generations, slot);  // Unlike touch, this leaves the page closed.
    ++generations->at<EntityGeneration>(slot).value;
    if (running_query_count_ > 0) {
        pending_free_slots_.push_back(slot);
    } else {
        free_slot(slot);
    }
}

void Store::free_slot(std::uint32_t slot) {
    occupied_slots_[slot / word_slots] &= ~bit_of(slot);
    first_free_word_ = std::min<std::size_t>(first_free_word_, slot / word_slots);
}

std::span<const std::unique_ptr<Page, FreePage>> Store::pages(std::uint32_t number) const {
    return number < columns_.size() ? columns_[number].pages : decltype(pages(number)){};
}

std::size_t Store::component_count(std::uint32_t slot) const {
    return static_cast<std::size_t>(std::ranges::count_if(pages_at_[slot / page_slots], [slot](const Page* page) {
        return page->has(slot) && !is_bookkeeping(*page->type);
    }));
}

std::size_t Store::count(const Type& type) const {
    std::size_t total = 0;
    for (const auto& page : pages(type.number)) {
        total += page ? page->count : 0;
    }
    return total;
}

Entity Store::first(const Type& type) const {
    std::uint32_t first_slot = 0;
    for (const auto& page : pages(type.number)) {
        if (page && page->count != 0) {
            const std::uint32_t slot = first_slot + lowest_slot(page->present);
            return {slot, generation(slot).value};
        }
        first_slot += page_slots;
    }
    return {};
}

}  // namespace pinwheel::detail
