#pragma once

// Finds an enum's names, which C++23 cannot list. __PRETTY_FUNCTION__ spells each template argument as its enumerator
// if it has one, so one instantiation with many arguments probes many values.
//
// The search covers -16 to 255 and a list of seeds: the single bits and the round numbers. From each seed that has a
// name it continues in both directions, one block at a time, until a block has no name.

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <pinwheel/core/builtin_type.hpp>
#include <type_traits>
#include <utility>

/// Lists enumerators that the automatic search does not find, such as `sword = 12345` or four-character codes, so that
/// files store them by name: `PINWHEEL_DESCRIBE_ENUM(ItemId, sword, shield)`. It goes after the enum, in the same
/// namespace, and before any PINWHEEL_DESCRIBE that uses the enum. Where a value has two names, the listed one is used.
#define PINWHEEL_DESCRIBE_ENUM(E, ...)                                                            \
    [[maybe_unused]] inline void pinwheel_enumerators(::pinwheel::detail::Tag<E>,                 \
                                                      ::pinwheel::detail::EnumeratorList& list) { \
        using enum E;                                                                             \
        ::pinwheel::detail::add_declared_values<E>(list, #__VA_ARGS__, {__VA_ARGS__});            \
    }

namespace pinwheel::detail {

/// The enumerators found so far.
struct EnumeratorList;

/// Adds the named arguments of `spelling`, a result of spell_enum_values for consecutive values from `first`.
void add_probed_range(EnumeratorList& list, const char* spelling, std::uint64_t first);
/// Adds one enumerator, named by the first of the comma-separated `names`. Returns the remaining names.
const char* add_declared_value(EnumeratorList& list, const char* names, std::uint64_t value);

template <class E>
void add_declared_values(EnumeratorList& list, const char* names, std::initializer_list<E> values) {
    for (const E value : values) {
        names = add_declared_value(list, names, static_cast<std::uint64_t>(value));
    }
}

template <auto... values>
constexpr const char* spell_values() {
    return __PRETTY_FUNCTION__;
}

/// The first argument in GCC's "... = {a, b}]" or Clang's "... = <a, b>]".
constexpr const char* find_first_argument(const char* spelling) {
    return __builtin_strchr(spelling, '=') + 3;
}

/// The comma after `argument`, or null for the last one. An argument's scope may contain commas inside brackets.
constexpr const char* find_argument_end(const char* argument) {
    for (int depth = 0;; ++argument) {
        if (*argument > '>') {
            continue;  // A letter, which is the common case.
        }
        switch (*argument) {
            case '(':
            case '<':
                ++depth;
                break;
            case ')':
            case '>':
                --depth;
                break;
            case ',':
                if (depth == 0) {
                    return argument;
                }
                break;
            case '\0':
                return nullptr;
            default:
                break;
        }
    }
}

/// The start of the identifier that ends at `end`, or `end` if a number or a punctuator ends there.
constexpr const char* find_identifier_start(const char* begin, const char* end) {
    const char* start = end;
    for (; start != begin; --start) {
        const char c = start[-1];
        if (!((c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80))) {
            break;
        }
    }
    return start != end && *start >= '0' && *start <= '9' ? end : start;
}

/// Whether `E` has a fixed underlying type, and so can hold every value of that type.
template <class E>
concept FixedEnum = requires { E{std::underlying_type_t<E>{}}; };

template <class E, std::uint64_t bits>
concept Representable =
    requires { typename std::integral_constant<E, static_cast<E>(static_cast<std::underlying_type_t<E>>(bits))>; };

/// The bits that a non-negative value of `E` may have.
template <class E>
constexpr std::uint64_t enum_value_mask = []<std::size_t... bit>(std::index_sequence<bit...>) {
    return ((Representable<E, std::uint64_t{1} << bit> ? std::uint64_t{1} << bit : 0) | ...);
}(std::make_index_sequence<8 * sizeof(E)>{});

/// `bits` as an `E`, or 0 if that is outside the range of an enum with no fixed underlying type.
template <class E>
constexpr E to_enum(std::uint64_t bits) {
    const auto value = static_cast<std::underlying_type_t<E>>(bits);
    if constexpr (!FixedEnum<E>) {
        const bool is_negative = std::cmp_less(value, 0) && Representable<E, ~std::uint64_t{0}>;
        if ((static_cast<std::uint64_t>(is_negative ? ~value : value) & ~enum_value_mask<E>) != 0) {
            return E{};
        }
    }
    return static_cast<E>(value);
}

/// Spells each of `bits` as an `E`. A last, extra argument makes every other one end with a comma.
template <class E, std::uint64_t... bits>
constexpr const char* spell_enum_values() {
    // Clang omits the enumerators of an enum in a class template until a member of that enum is looked up.
    static_assert(!requires { E::pinwheel_member_lookup; });
    if constexpr (FixedEnum<E>) {
        return spell_values<static_cast<E>(static_cast<std::underlying_type_t<E>>(bits))..., 0>();
    } else {
        return spell_values<to_enum<E>(bits)..., 0>();
    }
}

template <class E, std::uint64_t first, std::size_t count>
constexpr const char* spelled_range = []<std::size_t... index>(std::index_sequence<index...>) {
    return spell_enum_values<E, (first + index)...>();
}(std::make_index_sequence<count>{});

/// How many values from 0 are always probed.
template <class E>
constexpr std::size_t base_probe_count = std::is_same_v<std::underlying_type_t<E>, bool> ? 2 : 256;

/// Calls `visit(index)` for each of the first `count` arguments of `spelling` that has a name.
template <class F>
constexpr void visit_named_arguments(const char* spelling, std::size_t count, F visit) {
    const char* argument = find_first_argument(spelling);
    for (std::size_t index = 0; index < count; ++index) {
        const char* end = find_argument_end(argument);
        if (find_identifier_start(argument, end) != end) {
            visit(index);
        }
        argument = end + 1;
    }
}

inline constexpr std::uint64_t probe_block_size = 16;

/// A list of values with a fixed capacity, for constant evaluation.
struct ProbeValues {
    std::uint64_t values[384]{};  // NOLINT(modernize-avoid-c-arrays): std::array is slow in constant evaluation.
    std::size_t count = 0;

    constexpr void add_range(std::int64_t first, std::int64_t last, std::int64_t step) {
        for (std::int64_t value = first; value <= last; value += step) {
            values[count++] = static_cast<std::uint64_t>(value);
        }
    }
};

/// The values outside -16 to 255 at which a group of enumerators is likely to start, for an enum of `size` bytes.
template <std::size_t size>
constexpr ProbeValues enum_seeds = [] {
    ProbeValues seeds;
    for (std::size_t bit = 8; bit < 8 * size; ++bit) {
        seeds.values[seeds.count++] = std::uint64_t{1} << bit;
    }
    seeds.add_range(260, 990, 10);
    seeds.add_range(1'000, 9'900, 100);
    seeds.add_range(301, 901, 100);
    seeds.add_range(1'001, 10'001, 1'000);
    seeds.add_range(10'000, 19'000, 1'000);
    for (std::int64_t power = 10'000; power <= 100'000'000; power *= 10) {
        seeds.add_range(2 * power, 10 * power, power);
    }
    seeds.add_range(0x300, 0xF00, 0x100);
    seeds.add_range(0x3000, 0xF000, 0x1000);
    seeds.add_range(999, 9'999, 9'000);
    seeds.add_range(-90, -20, 10);
    seeds.add_range(-1'000, -100, 100);
    return seeds;
}();

template <class E>
constexpr const char* spelled_seeds = []<std::size_t... index>(std::index_sequence<index...>) {
    return spell_enum_values<E, enum_seeds<sizeof(E)>.values[index]...>();
}(std::make_index_sequence<enum_seeds<sizeof(E)>.count>{});

/// The first value of each block that contains a named seed.
template <class E>
constexpr ProbeValues named_seed_blocks = [] {
    ProbeValues blocks;
    visit_named_arguments(spelled_seeds<E>, enum_seeds<sizeof(E)>.count, [&](std::size_t index) {
        if (const std::uint64_t seed = enum_seeds<sizeof(E)>.values[index]; to_enum<E>(seed) != E{}) {
            blocks.values[blocks.count++] = seed / probe_block_size * probe_block_size;
        }
    });
    return blocks;
}();

template <class E, std::uint64_t first>
constexpr bool block_has_name = [] {
    bool found = false;
    visit_named_arguments(spelled_range<E, first, probe_block_size>, probe_block_size,
                          [&](std::size_t index) { found = found || to_enum<E>(first + index) != E{}; });
    return found;
}();

/// Adds the block at `first` and those after it, `step` values apart, up to the first block that has no name.
template <class E, std::uint64_t first, std::uint64_t step>
void collect_blocks(EnumeratorList& list) {
    if constexpr (first + probe_block_size >= probe_block_size + base_probe_count<E>) {
        if constexpr (block_has_name<E, first>) {
            add_probed_range(list, spelled_range<E, first, probe_block_size>, first);
            collect_blocks<E, first + step, step>(list);
        }
    }
}

/// Adds every enumerator of `E` that PINWHEEL_DESCRIBE_ENUM lists or that the search finds.
template <class E>
void collect_enumerators(EnumeratorList& list) {
    if constexpr (requires { pinwheel_enumerators(Tag<E>{}, list); }) {
        pinwheel_enumerators(Tag<E>{}, list);
    }
    add_probed_range(list, spelled_range<E, 0, base_probe_count<E>>, 0);
    if constexpr (sizeof(E) > 1) {
        constexpr std::uint64_t step_down = 0 - probe_block_size;
        add_probed_range(list, spelled_range<E, step_down, probe_block_size>, step_down);
        collect_blocks<E, 2 * step_down, step_down>(list);
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            (collect_blocks<E, named_seed_blocks<E>.values[index], probe_block_size>(list), ...);
            (collect_blocks<E, named_seed_blocks<E>.values[index] + step_down, step_down>(list), ...);
        }(std::make_index_sequence<named_seed_blocks<E>.count>{});
    }
}

}  // namespace pinwheel::detail
