// Arithmetic on PINWHEEL_LANE_COUNT floats at once. Every operation is one that IEEE 754 rounds exactly, so a lane's
// result does not depend on the width. See simd_kernels.cpp for how this file is included.

constexpr std::size_t lane_count = PINWHEEL_LANE_COUNT;

#if PINWHEEL_LANE_COUNT == 1
using Wide = float;
#else
using Wide = float __attribute__((vector_size(PINWHEEL_LANE_COUNT * sizeof(float))));
#endif

/// One Quad from each lane, transposed.
struct WideQuad {
    Wide x, y, z, w;
};

[[gnu::always_inline]] inline Wide splat(float value) {
    return value - Wide{};
}
[[gnu::always_inline]] inline Wide wide_min(Wide a, Wide b) {
    return a < b ? a : b;
}
[[gnu::always_inline]] inline Wide wide_max(Wide a, Wide b) {
    return a > b ? a : b;
}
/// Returns 1 / `value`, or 0 where `value` is not positive.
[[gnu::always_inline]] inline Wide invert_or_zero(Wide value) {
    return value > 0.0F ? 1.0F / value : Wide{};
}

[[gnu::always_inline]] inline Wide wide_sqrt(Wide value) {
#if PINWHEEL_LANE_COUNT == 1
    return std::sqrt(value);
#elif defined(__clang__)
    return __builtin_elementwise_sqrt(value);
#elif PINWHEEL_LANE_COUNT == 8
    return __builtin_ia32_sqrtps256(value);
#elif defined(__SSE__)
    return __builtin_ia32_sqrtps(value);
#else
    return Wide{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
#endif
}

#if PINWHEEL_LANE_COUNT > 1
using QuadVector = float __attribute__((vector_size(sizeof(Quad)), may_alias));

/// Transposes each block of 4 by 4 floats.
[[gnu::always_inline]] inline WideQuad transpose(Wide a, Wide b, Wide c, Wide d) {
#if PINWHEEL_LANE_COUNT == 4
    const Wide ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Wide ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Wide cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Wide cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5), __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
            __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
            __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
#else
    const Wide ab_low = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
    const Wide ab_high = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    const Wide cd_low = __builtin_shufflevector(c, d, 0, 8, 1, 9, 4, 12, 5, 13);
    const Wide cd_high = __builtin_shufflevector(c, d, 2, 10, 3, 11, 6, 14, 7, 15);
    return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 8, 9, 4, 5, 12, 13),
            __builtin_shufflevector(ab_low, cd_low, 2, 3, 10, 11, 6, 7, 14, 15),
            __builtin_shufflevector(ab_high, cd_high, 0, 1, 8, 9, 4, 5, 12, 13),
            __builtin_shufflevector(ab_high, cd_high, 2, 3, 10, 11, 6, 7, 14, 15)};
#endif
}

/// Loads the Quad of lane `row`, and with 8 lanes that of lane `row` + 4 after it.
[[gnu::always_inline]] inline Wide load_row(const std::byte* first, std::size_t stride, const std::uint32_t* indices,
                                            int row) {
    const QuadVector low = *reinterpret_cast<const QuadVector*>(first + stride * indices[row]);
#if PINWHEEL_LANE_COUNT == 4
    return low;
#else
    const QuadVector high = *reinterpret_cast<const QuadVector*>(first + stride * indices[row + 4]);
    return __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
#endif
}

template <class T>
[[gnu::always_inline]] inline void store_row(T* items, Quad T::* member, const std::uint32_t* indices, int row,
                                             Wide value) {
    *reinterpret_cast<QuadVector*>(&(items[indices[row]].*member)) = __builtin_shufflevector(value, value, 0, 1, 2, 3);
#if PINWHEEL_LANE_COUNT == 8
    *reinterpret_cast<QuadVector*>(&(items[indices[row + 4]].*member)) =
        __builtin_shufflevector(value, value, 4, 5, 6, 7);
#endif
}
#endif

/// Loads the four aligned floats at `first + stride * indices[lane]` into each lane.
[[gnu::always_inline]] inline WideQuad gather_bytes(const std::byte* first, std::size_t stride,
                                                    const std::uint32_t* indices) {
#if PINWHEEL_LANE_COUNT == 1
    WideQuad quad{};
    std::memcpy(&quad, first + stride * *indices, sizeof quad);
    return quad;
#else
    return transpose(load_row(first, stride, indices, 0), load_row(first, stride, indices, 1),
                     load_row(first, stride, indices, 2), load_row(first, stride, indices, 3));
#endif
}

/// Loads `items[indices[lane]].*member` into each lane.
template <class T>
[[gnu::always_inline]] inline WideQuad gather(const T* items, Quad T::* member, const std::uint32_t* indices) {
    return gather_bytes(reinterpret_cast<const std::byte*>(&(items->*member)), sizeof(T), indices);
}

/// The inverse of `gather`.
template <class T>
[[gnu::always_inline]] inline void scatter(T* items, Quad T::* member, const std::uint32_t* indices,
                                           const WideQuad& value) {
#if PINWHEEL_LANE_COUNT == 1
    items[*indices].*member = {value.x, value.y, value.z, value.w};
#else
    const WideQuad rows = transpose(value.x, value.y, value.z, value.w);
    store_row(items, member, indices, 0, rows.x);
    store_row(items, member, indices, 1, rows.y);
    store_row(items, member, indices, 2, rows.z);
    store_row(items, member, indices, 3, rows.w);
#endif
}
