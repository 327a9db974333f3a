#include "physics/change_tracker.hpp"
#include <cstring>

namespace pinwheel::detail {
namespace {

/// Updates the `candidates` among 64 values in `copied` from `live`, and returns a bit for each that differed.
/// A constant `stride` makes each comparison one instruction.
template <class Stride>
std::uint64_t copy_differences(const std::byte* live, std::byte* copied, std::uint64_t candidates, Stride stride) {
    if (candidates == full_word && std::memcmp(live, copied, word_slots * stride) == 0) {
        return 0;
    }
    std::uint64_t differences = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
        const std::size_t offset = lowest_bit(candidates) * stride;
        differences |= std::memcmp(live + offset, copied + offset, stride) != 0 ? candidates & (0 - candidates) : 0;
        std::memcpy(copied + offset, live + offset, stride);
    }
    return differences;
}

}  // namespace

ChangeTracker::ChangeTracker(const Type& type, Comparison comparison)
    : type_{&type}, stride_{comparison == Comparison::value ? stride_of(type) : 0} {}

bool ChangeTracker::poll(const World& world, SlotSet& changed_slots, const SlotSet* mask) {
    const Column* column = world.get_store().find_column(type_->number);
    if (column == nullptr) {
        return false;
    }
    // Adding or removing a component always takes a stamp, so open pages matter only if values are compared.
    const bool has_open_pages = stride_ != 0 && column->open_page_count != 0;
    if (column->write_stamp == polled_stamp_ && !has_open_pages) {
        return false;
    }
    copies_.resize(std::max(copies_.size(), column->pages.size()));
    for (std::size_t index = 0; index < copies_.size(); ++index) {
        Page* page = index < column->pages.size() ? column->pages[index].get() : nullptr;
        if (page == nullptr || page->write_stamp > polled_stamp_ || (has_open_pages && page->is_open())) {
            compare_page(page, index, changed_slots, mask);
        }
    }
    polled_stamp_ = column->write_stamp;
    return has_open_pages;
}

void ChangeTracker::compare_page(Page* page, std::size_t page_index, SlotSet& changed_slots, const SlotSet* mask) {
    PageCopy& copy = copies_[page_index];
    const bool is_partial = page != nullptr && !page->is_open() && page->whole_page_stamp <= polled_stamp_;
    if (page != nullptr) {
        Store::rearm_write_stamp(*page);
    }
    for (std::uint32_t word = 0; word < page_words; ++word) {
        const std::uint64_t candidates = is_partial ? page->written_slots[word] : full_word;
        if (candidates == 0) {
            continue;
        }
        const std::size_t word_index = page_index * page_words + word;
        const std::uint64_t present = page != nullptr ? page->present[word] : 0;
        const std::uint64_t reported = mask != nullptr ? mask->get_word(word_index) : full_word;
        std::uint64_t changed = present ^ std::exchange(copy.present[word], present);
        if (stride_ != 0 && (present & reported) != 0) {
            const bool is_copy_valid = (copy.valid_words >> word & 1) != 0;
            const std::uint64_t differences =
                type_->trivial ? compare_bytes(*page, copy, word, is_copy_valid ? candidates : full_word)
                               : compare_values(*page, copy, word);
            changed |= is_copy_valid ? present & differences : present;
            copy.valid_words |= 1U << word;
        } else {
            copy.valid_words &= ~(1U << word);
        }
        changed_slots.insert_word(word_index, changed & reported);
    }
}

std::uint64_t ChangeTracker::compare_bytes(Page& page, PageCopy& copy, std::uint32_t word,
                                           std::uint64_t candidates) const {
    const std::size_t size = word_slots * stride_;
    if (copy.bytes.size() < (word + 1) * size) {
        copy.bytes.resize((word + 1) * size);
    }
    const std::byte* live = page.value(word * word_slots, stride_);
    std::byte* copied = copy.bytes.data() + word * size;
    switch (stride_) {
        case 4:
            return copy_differences(live, copied, candidates, std::integral_constant<std::size_t, 4>{});
        case 8:
            return copy_differences(live, copied, candidates, std::integral_constant<std::size_t, 8>{});
        default:
            return copy_differences(live, copied, candidates, stride_);
    }
}

std::uint64_t ChangeTracker::compare_values(Page& page, PageCopy& copy, std::uint32_t word) const {
    copy.values.resize(page_slots);
    std::uint64_t differences = 0;
    for (std::uint64_t bits = page.present[word]; bits != 0; bits &= bits - 1) {
        const std::uint32_t slot = word * word_slots + lowest_bit(bits);
        const ValueRef live{*type_, page.value(slot, stride_)};
        if (std::unique_ptr<Value>& copied = copy.values[slot]; !copied || !same(*copied, live)) {
            copied = std::make_unique<Value>(live);
            differences |= bit_of(slot);
        }
    }
    return differences;
}

}  // namespace pinwheel::detail
