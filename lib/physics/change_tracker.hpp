#pragma once

#include <optional>
#include <pinwheel/state/world.hpp>
#include "physics/slot_set.hpp"

namespace pinwheel::detail {

/// Finds the slots in which one component type has changed, by comparing written pages with a copy of them.
/// Pages that are unmodified since the last poll cost nothing. A tracker serves one World.
class ChangeTracker {
public:
    enum class Comparison : std::uint8_t { presence, value };

    explicit ChangeTracker(const Type& type, Comparison comparison = Comparison::value);

    /// Inserts into `changed_slots` each slot whose component was added, removed or changed since the last poll, by
    /// any means including `restore`. It may also insert unchanged slots. An entity that replaces another with an equal
    /// value is found only by a tracker of EntityGeneration. Slots outside `mask`, if it is given, are not reported.
    /// Returns whether the column has open pages, which may change with no new write stamp.
    bool poll(const World& world, SlotSet& changed_slots, const SlotSet* mask = nullptr);

private:
    struct PageCopy {
        PageBits present{};
        std::uint32_t valid_words = 0;               // A bit for each word of slots whose values were copied.
        std::vector<std::byte> bytes;                // For a trivially copyable type.
        std::vector<std::unique_ptr<Value>> values;  // For any other.
    };

    void compare_page(Page* page, std::size_t page_index, SlotSet& changed_slots, const SlotSet* mask);
    std::uint64_t compare_bytes(Page& page, PageCopy& copy, std::uint32_t word, std::uint64_t candidates) const;
    std::uint64_t compare_values(Page& page, PageCopy& copy, std::uint32_t word) const;

    const Type* type_;
    std::size_t stride_;  // 0 if only presence is compared.
    WriteStamp polled_stamp_{};
    std::vector<PageCopy> copies_;
};

}  // namespace pinwheel::detail
