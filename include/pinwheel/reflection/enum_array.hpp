#pragma once

#include <array>
#include <pinwheel/reflection/describe.hpp>

namespace pinwheel {

namespace detail {

/// One more than the highest enumerator of `E` from 0 to 255, not counting a last enumerator named `count`.
template <class E>
constexpr std::size_t get_enum_array_size() {
    std::size_t size = 0;
    visit_named_arguments(spelled_range<E, 0, base_probe_count<E>>, base_probe_count<E>,
                          [&](std::size_t index) { size = index == 0 || to_enum<E>(index) != E{} ? index + 1 : size; });
    if constexpr (requires { E::count; }) {
        return static_cast<std::size_t>(E::count) + 1 >= size ? static_cast<std::size_t>(E::count) : size;
    }
    return size;
}

[[noreturn]] void throw_enum_index_error(const Type& index_type, std::int64_t index, std::size_t size);

}  // namespace detail

/// A fixed-size array of `T` that is indexed by the enum `E`. Saves and JSON identify each element by the name of its
/// enumerator, so adding or reordering enumerators needs no migration. An element that a save lacks has its default.
///
/// `length` is the value of `E::count` if that is the last enumerator, and otherwise one more than the highest
/// enumerator from 0 to 255.
template <class E, class T, std::size_t length = detail::get_enum_array_size<E>()>
struct EnumArray {
    static_assert(length > 0, "an EnumArray needs an enum whose values count up from 0");

    std::array<T, length> values{};  ///< In order of the enumerators' values.

    /// The element for `key`. Throws `Error` unless the value of `key` is from 0 to `length - 1`.
    constexpr T& operator[](E key) { return values[get_index(key)]; }
    constexpr const T& operator[](E key) const { return values[get_index(key)]; }

    [[nodiscard]] static constexpr std::size_t size() { return length; }
    [[nodiscard]] constexpr auto begin() { return values.begin(); }
    [[nodiscard]] constexpr auto begin() const { return values.begin(); }
    [[nodiscard]] constexpr auto end() { return values.end(); }
    [[nodiscard]] constexpr auto end() const { return values.end(); }

    friend constexpr bool operator==(const EnumArray&, const EnumArray&) = default;

private:
    static constexpr std::size_t get_index(E key) {
        if (static_cast<std::uint64_t>(key) >= length) {
            detail::throw_enum_index_error(type_of<E>(), static_cast<std::int64_t>(key), length);
        }
        return static_cast<std::size_t>(key);
    }
};

namespace detail {

template <class E, class T, std::size_t length>
Type make_container_type(Tag<EnumArray<E, T, length>> /*type*/) {
    Type type = make_container_type(Tag<std::array<T, length>>{});
    type.elements.index_type = &type_of<E>();
    return type;
}

}  // namespace detail

}  // namespace pinwheel
