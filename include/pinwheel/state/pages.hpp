#pragma once

// How components are stored: a column for each type, addressed by entity slot, in pages with a bit for each slot.

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <pinwheel/reflection/value.hpp>
#include <vector>

namespace pinwheel::detail {

inline constexpr std::uint32_t word_slots = 64;
inline constexpr std::uint32_t page_words = 16;
inline constexpr std::uint32_t page_slots = word_slots * page_words;
inline constexpr std::uint64_t full_word = ~std::uint64_t{0};

using PageBits = std::array<std::uint64_t, page_words>;

constexpr std::uint64_t bit_of(std::uint32_t slot) {
    return std::uint64_t{1} << slot % word_slots;
}
constexpr std::uint32_t word_in_page(std::uint32_t slot) {
    return slot % page_slots / word_slots;
}
// The word is never 0, which std::countr_zero would spend time on.
constexpr std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(__builtin_ctzll(word));
}
// Without -mpopcnt, g++ makes std::popcount a library call, which is slower than this.
constexpr std::uint32_t count_bits(std::uint64_t word) {
    word -= word >> 1 & 0x5555'5555'5555'5555;
    word = (word & 0x3333'3333'3333'3333) + (word >> 2 & 0x3333'3333'3333'3333);
    return static_cast<std::uint32_t>(((word + (word >> 4)) & 0x0F0F'0F0F'0F0F'0F0F) * 0x0101'0101'0101'0101 >> 56);
}

/// The lowest slot of a page that is not empty.
constexpr std::uint32_t lowest_slot(const PageBits& bits) {
    std::uint32_t word = 0;
    while (bits[word] == 0) {
        ++word;
    }
    return word * word_slots + lowest_bit(bits[word]);
}

template <class F>
void for_each_slot(const PageBits& bits, const F& visit) {
    for (std::uint32_t word = 0; word < page_words; ++word) {
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1) {
            visit(word * word_slots + lowest_bit(left));
        }
    }
}

/// Some slots of a page, in order and counted from its start. Iterating them has no branch to mispredict.
class SlotList {
public:
    void assign(const PageBits& bits);
    [[nodiscard]] std::span<const std::uint16_t> slots() const {
        return {size_ == page_slots ? every_slot.data() : listed_.data(), size_};
    }

private:
    static const std::array<std::uint16_t, page_slots> every_slot;

    std::size_t size_ = 0;
    std::vector<std::uint16_t> listed_;  // Empty for a full page.
};

// The store keeps its metadata in two columns, so snapshots, hashes and saves need no special case for them.

/// Marks a slot that holds an entity.
struct EntityAlive {};
PINWHEEL_DESCRIBE_BUILTIN(EntityAlive)

/// Present in every slot that has ever been used. Those slots are always the lowest ones.
struct EntityGeneration {
    std::uint32_t value = 0;
};
PINWHEEL_DESCRIBE_BUILTIN(EntityGeneration, value)

inline bool is_bookkeeping(const Type& type) {
    return type.number == number_of<EntityAlive> || type.number == number_of<EntityGeneration>;
}

/// The distance between two values in a page. A tag takes no memory.
template <class T>
inline constexpr std::size_t stride = std::is_empty_v<T> ? 0 : sizeof(T);
inline std::size_t stride_of(const Type& type) {
    return type.members.empty() ? 0 : type.size;
}

/// The dirty state of a page since the last snapshot. The store does extra work only when the state increases.
enum class DirtyState : std::uint8_t {
    clean,              ///< It equals the last snapshot's page.
    values_changed,     ///< It may differ from that page.
    structure_changed,  ///< Components were also added or removed, and no query has seen that yet.
};

/// Orders writes to pages, so that a cache can find the pages written since it last read them.
enum class WriteStamp : std::uint64_t {};

/// A page of a live world. Its values follow it in memory, indexed by slot, so nothing ever moves.
struct alignas(64) Page {
    PageBits present{};
    const Type* type = nullptr;
    std::uint32_t count = 0;
    DirtyState dirty_state = DirtyState::clean;
    /// All ones while the page is open: a mutable reference into it may exist, so it may change with no new stamp.
    std::uint8_t open_mask = 0;
    WriteStamp write_stamp{};
    WriteStamp whole_page_stamp{};  ///< The last write that may have changed any slot.
    PageBits written_slots{};       ///< The only slots that writes after `whole_page_stamp` have changed.

    [[nodiscard]] bool is_open() const { return open_mask != 0; }
    [[nodiscard]] bool has(std::uint32_t slot) const { return (present[word_in_page(slot)] & bit_of(slot)) != 0; }
    [[nodiscard]] std::byte* value(std::uint32_t slot, std::size_t value_stride) {
        return reinterpret_cast<std::byte*>(this + 1) + slot % page_slots * value_stride;
    }
    template <class T>
    [[nodiscard]] T& at(std::uint32_t slot) {
        return as<T>(value(slot, stride<T>));
    }
};

struct FreePage {
    void operator()(Page* page) const;
};

/// A page of a snapshot: never empty, never changed, and with its values packed in slot order.
struct SnapshotPage {
    /// Leaves the values to be built. `built` counts those that the destructor must destroy.
    SnapshotPage(const Type& value_type, const PageBits& bits);
    SnapshotPage(const SnapshotPage&) = delete;
    SnapshotPage& operator=(const SnapshotPage&) = delete;
    ~SnapshotPage();

    [[nodiscard]] bool has(std::uint32_t slot) const { return (present[word_in_page(slot)] & bit_of(slot)) != 0; }
    [[nodiscard]] const std::byte* value(std::uint32_t slot, std::size_t value_stride) const {
        const std::uint32_t word = word_in_page(slot);
        return values + (before[word] + count_bits(present[word] & (bit_of(slot) - 1))) * value_stride;
    }

    PageBits present;
    std::array<std::uint16_t, page_words> before{};  // How many values lie in the earlier words.
    std::uint32_t count = 0;
    std::uint32_t built = 0;
    const Type* type;
    std::byte* values = nullptr;
    mutable std::atomic<std::uint64_t> hash{0};  // 0 until it is known
};

/// A column of a snapshot. It is never empty; a page with no values is null, and the last one is not.
struct SnapshotColumn {
    const Type* type = nullptr;
    std::vector<std::shared_ptr<const SnapshotPage>> pages;
    std::size_t count = 0;
    mutable std::atomic<std::uint64_t> hash{0};
};

/// A resource of a snapshot.
struct SnapshotResource {
    explicit SnapshotResource(ValueRef content) : value{content} {}
    Value value;
    mutable std::atomic<std::uint64_t> hash{0};
};

/// A column of a live world.
struct alignas(64) Column {
    std::vector<std::unique_ptr<Page, FreePage>> pages;
    std::shared_ptr<const SnapshotColumn> storage;  // What it held at the last snapshot or restore.
    WriteStamp write_stamp{};  // The latest of its pages' stamps, including those of dropped pages.
    std::uint32_t open_page_count = 0;
    bool dirty = false;
};

}  // namespace pinwheel::detail
