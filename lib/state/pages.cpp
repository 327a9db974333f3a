#include <pinwheel/state/pages.hpp>

namespace pinwheel::detail {
namespace {

constexpr PageBits full_page = [] {
    PageBits bits{};
    bits.fill(full_word);
    return bits;
}();

}  // namespace

constinit const std::array<std::uint16_t, page_slots> SlotList::every_slot = [] {
    std::array<std::uint16_t, page_slots> slots{};
    for (std::uint16_t slot = 0; slot < page_slots; ++slot) {
        slots[slot] = slot;
    }
    return slots;
}();

void SlotList::assign(const PageBits& bits) {
    if (bits == full_page) {
        listed_ = std::vector<std::uint16_t>{};
        size_ = page_slots;
        return;
    }
    std::size_t size = 0;
    for (const std::uint64_t word : bits) {
        size += count_bits(word);
    }
    listed_.resize(size);
    std::uint16_t* next = listed_.data();
    for_each_slot(bits, [&](std::uint32_t slot) { *next++ = static_cast<std::uint16_t>(slot); });
    size_ = size;
}

void FreePage::operator()(Page* page) const {
    const Type& type = *page->type;
    if (!type.trivial) {
        for_each_slot(page->present, [&](std::uint32_t slot) { type.destroy(page->value(slot, stride_of(type))); });
    }
    ::operator delete(page, std::align_val_t{alignof(Page)});
}

SnapshotPage::SnapshotPage(const Type& value_type, const PageBits& bits) : present{bits}, type{&value_type} {
    const bool full = bits == full_page;
    for (std::uint32_t word = 0; word < page_words; ++word) {
        before[word] = static_cast<std::uint16_t>(count);
        count += full ? word_slots : count_bits(present[word]);
    }
    // The values have their own block: in one with the page, snapshots of a large world are several times slower.
    // A tag has no bytes, but a reference to one still needs an address.
    values = stride_of(*type) == 0 ? reinterpret_cast<std::byte*>(this) : new std::byte[count * type->size];
}

SnapshotPage::~SnapshotPage() {
    if (stride_of(*type) != 0) {
        for (std::uint32_t i = 0; i < built && !type->trivial; ++i) {
            type->destroy(values + i * type->size);
        }
        delete[] values;
    }
}

}  // namespace pinwheel::detail
