#pragma once

#include <atomic>
#include <cstdint>

namespace pinwheel {

/// A hash that is worked out on first use; 0 means unknown. Threads that race store the same number.
template <class F>
std::uint64_t cached(std::atomic<std::uint64_t>& cache, const F& compute) {
    std::uint64_t value = cache.load(std::memory_order_relaxed);
    if (value == 0) {
        value = compute();
        cache.store(value, std::memory_order_relaxed);
    }
    return value;
}

}  // namespace pinwheel
