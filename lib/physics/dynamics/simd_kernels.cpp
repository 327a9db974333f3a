#include "physics/dynamics/simd_kernels.hpp"
#include <algorithm>
#include <cmath>
#include <cstring>
#include <pinwheel/components/rigid_body.hpp>

// GCC does not align 32-byte stack variables on Windows.
#if defined(__x86_64__) && !defined(_WIN32)
#define PINWHEEL_HAS_AVX2_KERNEL
#endif

namespace pinwheel::detail {
namespace {

// The kernels are compiled once for each width, because an instruction set cannot be a template parameter.
namespace scalar_kernel {
#define PINWHEEL_LANE_COUNT 1
#include "physics/dynamics/kernels.ipp"
#undef PINWHEEL_LANE_COUNT
}  // namespace scalar_kernel

namespace four_lane_kernel {
#define PINWHEEL_LANE_COUNT 4
#include "physics/dynamics/kernels.ipp"
#undef PINWHEEL_LANE_COUNT
}  // namespace four_lane_kernel

#ifdef PINWHEEL_HAS_AVX2_KERNEL
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif
namespace eight_lane_kernel {
#define PINWHEEL_LANE_COUNT 8
#include "physics/dynamics/kernels.ipp"
#undef PINWHEEL_LANE_COUNT
}  // namespace eight_lane_kernel
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#else
namespace eight_lane_kernel = four_lane_kernel;
#endif

}  // namespace

SimdWidth get_widest_simd_width() {
#ifdef PINWHEEL_HAS_AVX2_KERNEL
    if (__builtin_cpu_supports("avx2")) {
        return SimdWidth::eight_lanes;
    }
#endif
    return SimdWidth::four_lanes;
}

const SimdKernels& get_simd_kernels(SimdWidth width) {
    return width == SimdWidth::scalar       ? scalar_kernel::kernels
           : width == SimdWidth::four_lanes ? four_lane_kernel::kernels
                                            : eight_lane_kernel::kernels;
}

}  // namespace pinwheel::detail
