#include <algorithm>
#include <pinwheel/state/changes.hpp>
#include "reflection/binary_codec.hpp"
#include "state/page_changes.hpp"

namespace pinwheel::detail {
namespace {

/// A bit for each of 64 neighbouring values whose bytes differ. With their size a constant, it vectorises.
template <std::size_t size>
std::uint64_t differing_bytes(const std::byte* a, const std::byte* b) {
    constexpr std::size_t half = word_slots / 2 * size;
    static constexpr auto bit_at = [] {
        std::array<std::uint32_t, half / 4> bits{};
        for (std::size_t i = 0; i < bits.size(); ++i) {
            bits[i] = 1U << (4 * i / size);
        }
        return bits;
    }();
    const auto differs = [&](std::size_t at) {
        std::uint32_t ours = 0;
        std::uint32_t theirs = 0;
        std::memcpy(&ours, a + at, 4);
        std::memcpy(&theirs, b + at, 4);
        return ours != theirs ? ~0U : 0;
    };
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (std::size_t i = 0; i < bit_at.size(); ++i) {
        low |= differs(4 * i) & bit_at[i];
        high |= differs(half + 4 * i) & bit_at[i];
    }
    return std::uint64_t{high} << 32 | low;
}

/// Those of `among`, which both pages have, whose values differ.
PageBits differing(const SnapshotPage* a, const SnapshotPage* b, const PageBits& among) {
    PageBits result{};
    if (a == b || a == nullptr || b == nullptr || stride_of(*a->type) == 0) {
        return result;
    }
    const Type& type = *a->type;
    const bool by_bytes = bytes_are_encoding(type, b->values, b->count);
    constexpr std::array by_size{differing_bytes<4>, differing_bytes<8>, differing_bytes<12>, differing_bytes<16>};
    for (std::uint32_t word = 0; word < page_words; ++word) {
        const std::uint32_t first = word * word_slots;
        if (by_bytes && (a->present[word] & b->present[word]) == full_word && type.size <= 16 && type.size % 4 == 0) {
            result[word] = among[word] & by_size[type.size / 4 - 1](a->values + a->before[word] * type.size,
                                                                    b->values + b->before[word] * type.size);
            continue;
        }
        for (std::uint64_t bits = among[word]; bits != 0; bits &= bits - 1) {
            const std::uint32_t slot = first + lowest_bit(bits);
            const std::byte* was = a->value(slot, type.size);
            const std::byte* is = b->value(slot, type.size);
            if (by_bytes ? std::memcmp(was, is, type.size) != 0 : !same({type, was}, {type, is})) {
                result[word] |= bit_of(slot);
            }
        }
    }
    return result;
}

template <class F>
PageBits combine(const PageBits& a, const PageBits& b, F operation) {
    PageBits result;
    std::ranges::transform(a, b, result.begin(), operation);
    return result;
}

std::uint64_t but_not(std::uint64_t a, std::uint64_t b) {
    return a & ~b;
}

}  // namespace

PageBits find_changed_slots(const SnapshotPage* first, const SnapshotPage* second, const PageBits& among) {
    const PageBits in_first = first != nullptr ? combine(first->present, among, std::bit_and{}) : PageBits{};
    const PageBits in_second = second != nullptr ? combine(second->present, among, std::bit_and{}) : PageBits{};
    return combine(differing(first, second, combine(in_first, in_second, std::bit_and{})),
                   combine(in_first, in_second, std::bit_xor{}), std::bit_or{});
}

Changes changes(const Snapshot& before, const Snapshot& after, std::initializer_list<const Type*> types) {
    const SnapshotData& old = before.storage();
    const SnapshotData& now = after.storage();
    std::vector<Term> terms;
    for (const Type* type : types) {
        terms.push_back({&type->number, TermFilter::present, false});
    }
    Changes result;
    const std::size_t pages = std::max(old.page_count(terms), now.page_count(terms));
    for (std::uint32_t index = 0; index < pages; ++index) {
        const auto differ = [&](std::uint32_t number, const PageBits& among) {
            return differing(old.page(number, index), now.page(number, index), among);
        };
        const PageBits had = old.match(terms, index);
        const PageBits has = now.match(terms, index);
        const PageBits both = combine(had, has, std::bit_and{});
        // A slot with another generation holds another entity.
        const PageBits stayed = combine(both, differ(number_of<EntityGeneration>, both), but_not);
        PageBits changed{};
        for (const Type* type : types) {
            changed = combine(changed, differ(type->number, stayed), std::bit_or{});
        }
        result.added.append(after, index, combine(has, stayed, but_not));
        result.changed.append(after, index, changed);
        result.removed.append(before, index, combine(had, stayed, but_not));
    }
    return result;
}

}  // namespace pinwheel::detail

namespace pinwheel {

void EntityRange::append(const Snapshot& snapshot, std::uint32_t page, const detail::PageBits& bits) {
    if (bits != detail::PageBits{}) {
        snapshot_ = snapshot;
        Part& part = parts_.emplace_back(Part{{}, page * detail::page_slots, snapshot.storage().generations(page)});
        part.list.assign(bits);
        size_ += part.list.slots().size();
    }
}

}  // namespace pinwheel
