#pragma once

#include <cstdint>
#include <vector>

namespace pinwheel::detail {

/// An index into a list, with its sort key.
struct SortEntry {
    std::uint32_t key = 0;
    std::uint32_t index = 0;
};

/// Sorts `items`, which are in order of index, by key, stably and in linear time. `buffer` is temporary storage that
/// the caller keeps between calls.
void radix_sort(std::vector<SortEntry>& items, std::vector<SortEntry>& buffer);

}  // namespace pinwheel::detail
