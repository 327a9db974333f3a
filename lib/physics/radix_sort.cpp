#include "physics/radix_sort.hpp"
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace pinwheel::detail {

void radix_sort(std::vector<SortEntry>& items, std::vector<SortEntry>& buffer) {
    constexpr unsigned max_digit_bits = 11;  // The counters then stay in the fastest cache.
    if (constexpr std::size_t comparison_sort_limit = 64; items.size() <= comparison_sort_limit) {
        std::ranges::sort(items, {}, [](SortEntry item) { return std::uint64_t{item.key} << 32 | item.index; });
        return;
    }
    std::uint32_t varying_bits = 0;
    for (const SortEntry& item : items) {
        varying_bits |= item.key ^ items.front().key;
    }
    if (varying_bits == 0) {
        return;
    }
    const auto lowest_shift = static_cast<unsigned>(std::countr_zero(varying_bits));
    const auto bits = static_cast<unsigned>(std::bit_width(varying_bits >> lowest_shift));
    const unsigned digit_bit_limit =
        std::clamp(static_cast<unsigned>(std::bit_width(items.size())) + 1, 4U, max_digit_bits);
    const unsigned passes = (bits + digit_bit_limit - 1) / digit_bit_limit;
    const unsigned digit_bits = (bits + passes - 1) / passes;
    const std::uint32_t mask = (1U << digit_bits) - 1;

    buffer.resize(items.size());
    std::array<std::uint32_t, 1U << max_digit_bits> starts;
    for (unsigned shift = lowest_shift; shift < lowest_shift + bits; shift += digit_bits) {
        std::fill_n(starts.begin(), mask + 1, 0);
        for (const SortEntry& item : items) {
            ++starts[item.key >> shift & mask];
        }
        for (std::uint32_t digit = 0, total = 0; digit <= mask; ++digit) {
            total += std::exchange(starts[digit], total);
        }
        for (const SortEntry& item : items) {
            buffer[starts[item.key >> shift & mask]++] = item;
        }
        items.swap(buffer);
    }
}

}  // namespace pinwheel::detail
