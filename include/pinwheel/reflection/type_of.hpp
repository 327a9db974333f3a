#pragma once

#include <array>
#include <bit>
#include <initializer_list>
#include <new>
#include <optional>
#include <pinwheel/core/builtin_type.hpp>
#include <pinwheel/core/entity.hpp>
#include <pinwheel/core/name.hpp>
#include <pinwheel/reflection/enumerators.hpp>
#include <pinwheel/reflection/type.hpp>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace pinwheel {

static_assert(std::endian::native == std::endian::little, "pinwheel's hashes and files need a little-endian machine");

/// A struct that PINWHEEL_DESCRIBE has described.
template <class T>
concept Described = requires { pinwheel_type(detail::Tag<T>{}); };

/// The run-time description of a described struct, or of any type that may be a field of one.
template <class T>
const Type& type_of();

namespace detail {

/// Type::number without a call. It is 0, which no type has, until the type is registered at start-up.
template <class T>
inline constinit std::uint32_t number_of = 0;

/// Copies `type` into the registry, where it stays until exit, and sets its number, derived names and `dense`.
/// Its fields are `members` or, if that is empty, `type.members`.
const Type& register_type(const Type& type, std::initializer_list<Member> members = {});
const Type& register_opaque_type(Type type, std::string_view name);
const Type& register_enum_type(Type type, std::string_view qualified_name, void (*collect)(EnumeratorList&));

/// Whether the compiler's spelling of a type shows that it is declared by the library.
bool is_builtin_spelling(std::string_view qualified_name);

template <class T>
T& as(std::byte* bytes) {
    return *reinterpret_cast<T*>(bytes);
}

template <class T>
const T& as(const std::byte* bytes) {
    return *reinterpret_cast<const T*>(bytes);
}

template <class T>
auto* bytes_of(T& value) {
    return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>*>(&value);
}

template <class T, Kind kind>
Type make_type_info() {
    static_assert(alignof(T) <= alignof(std::max_align_t), "pinwheel does not store over-aligned types");
    Type type{.kind = kind, .size = sizeof(T), .alignment = alignof(T), .trivial = std::is_trivially_copyable_v<T>};
    if constexpr (kind != Kind::opaque) {
        type.default_value = bytes_of(*new T());
    }
    if constexpr (!std::is_trivially_copyable_v<T>) {
        if constexpr (kind != Kind::opaque) {
            type.copy = [](std::byte* to, const std::byte* from) { new (to) T(as<T>(from)); };
        }
        type.move = [](std::byte* to, std::byte* from) { new (to) T(std::move(as<T>(from))); };
        type.destroy = [](std::byte* value) { as<T>(value).~T(); };
    }
    return type;
}

template <class F>
Member member(const Type& owner, std::string_view name, const F& field) {
    return {name, static_cast<std::size_t>(bytes_of(field) - owner.default_value), &type_of<F>()};
}

template <class T>
const Type& element_type(std::size_t /*alternative*/) {
    return type_of<T>();
}

// A map's elements have a const key, which a reader could not fill in.
template <class T>
struct Writable {
    using type = T;
};
template <class K, class V>
struct Writable<std::pair<const K, V>> {
    using type = std::pair<K, V>;
};

template <class C>
Elements make_range_elements() {
    using Element = typename C::value_type;
    Elements elements{.type = element_type<typename Writable<Element>::type>};
    elements.size = [](const std::byte* range) -> std::size_t { return as<C>(range).size(); };
    elements.visit = [](const std::byte* range, const std::function<void(const std::byte*)>& read) {
        for (const Element& element : as<C>(range)) {
            read(bytes_of(element));
        }
    };
    if constexpr (requires(const C& range) { range.data(); }) {
        elements.data = [](const std::byte* range) { return reinterpret_cast<const std::byte*>(as<C>(range).data()); };
    }
    return elements;
}

template <class C>
concept OrderedContainer = requires(C& range, typename C::value_type element) {
    range.clear();
    range.insert(range.end(), element);
} && !requires { typename C::hasher; };

template <OrderedContainer C>
Type make_container_type(Tag<C> /*type*/) {
    Type type = make_type_info<C, Kind::list>();
    type.elements = make_range_elements<C>();
    type.elements.is_associative = requires { typename C::key_type; };
    if constexpr (requires(std::size_t size) { C(size).data(); }) {
        type.elements.reset = [](std::byte* bytes, std::size_t size) {
            return reinterpret_cast<std::byte*>((as<C>(bytes) = C(size)).data());
        };
        type.elements.fill = [](std::byte* bytes, std::size_t size, const std::function<void(std::byte*)>& write) {
            for (auto& element : as<C>(bytes) = C(size)) {
                write(bytes_of(element));
            }
        };
    } else {
        type.elements.fill = [](std::byte* bytes, std::size_t size, const std::function<void(std::byte*)>& write) {
            C& range = as<C>(bytes);
            range.clear();
            for (std::size_t i = 0; i < size; ++i) {
                auto element = typename Writable<typename C::value_type>::type();
                write(bytes_of(element));
                range.insert(range.end(), std::move(element));
            }
        };
    }
    return type;
}

template <class T, std::size_t length>
Type make_container_type(Tag<std::array<T, length>> /*type*/) {
    Type type = make_type_info<std::array<T, length>, Kind::array>();
    type.elements = make_range_elements<std::array<T, length>>();
    type.elements.extent = length;
    type.elements.fill = [](std::byte* bytes, std::size_t, const std::function<void(std::byte*)>& write) {
        for (T& element : as<std::array<T, length>>(bytes)) {
            write(bytes_of(element));
        }
    };
    return type;
}

template <class T>
Type make_container_type(Tag<std::optional<T>> /*type*/) {
    using Optional = std::optional<T>;
    Type type = make_type_info<Optional, Kind::optional>();
    type.elements.type = element_type<T>;
    type.elements.size = [](const std::byte* bytes) -> std::size_t { return as<Optional>(bytes) ? 1 : 0; };
    type.elements.visit = [](const std::byte* bytes, const std::function<void(const std::byte*)>& read) {
        if (const auto& value = as<Optional>(bytes)) {
            read(bytes_of(*value));
        }
    };
    type.elements.fill = [](std::byte* bytes, std::size_t size, const std::function<void(std::byte*)>& write) {
        if (size != 0) {
            write(bytes_of(as<Optional>(bytes).emplace()));
        } else {
            as<Optional>(bytes).reset();
        }
    };
    return type;
}

template <class... Ts>
Type make_container_type(Tag<std::variant<Ts...>> /*type*/) {
    using Variant = std::variant<Ts...>;
    Type type = make_type_info<Variant, Kind::variant>();
    type.elements.type = [](std::size_t index) -> const Type& { return std::array{&type_of<Ts>...}.at(index)(); };
    type.elements.extent = sizeof...(Ts);
    type.elements.size = [](const std::byte* bytes) { return as<Variant>(bytes).index(); };
    type.elements.visit = [](const std::byte* bytes, const std::function<void(const std::byte*)>& read) {
        std::visit([&](const auto& value) { read(bytes_of(value)); }, as<Variant>(bytes));
    };
    type.elements.fill = [](std::byte* bytes, std::size_t index, const std::function<void(std::byte*)>& write) {
        [&]<std::size_t... i>(std::index_sequence<i...>) {
            ((i == index ? write(bytes_of(as<Variant>(bytes).template emplace<i>())) : void()), ...);
        }(std::index_sequence_for<Ts...>{});
    };
    return type;
}

template <class T>
constexpr Kind get_scalar_kind() {
    if constexpr (std::is_enum_v<T>) {
        return get_scalar_kind<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Kind::boolean;
    } else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8) {
        // Whether a plain char has a sign differs between machines, and files must not.
        return std::is_signed_v<T> || std::is_same_v<T, char> ? Kind::signed_integer : Kind::unsigned_integer;
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
        return Kind::real;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return Kind::string;
    } else if constexpr (std::is_same_v<T, Name>) {
        return Kind::name;
    } else if constexpr (std::is_same_v<T, Entity>) {
        return Kind::entity;
    } else {
        return std::is_same_v<T, std::monostate> ? Kind::record : Kind::opaque;
    }
}

/// The qualified name of `T`, extracted from this function's signature.
template <class T>
constexpr std::string_view get_type_name() {
    const std::string_view function = __PRETTY_FUNCTION__;
    const std::size_t start = function.find("T = ") + 4;
    return function.substr(start, function.find_first_of(";]", start) - start);
}

template <class T>
const Type& register_field_type() {
    if constexpr (std::is_enum_v<T> && get_scalar_kind<T>() != Kind::opaque) {
        return register_enum_type(make_type_info<T, get_scalar_kind<T>()>(), get_type_name<T>(),
                                  collect_enumerators<T>);
    } else if constexpr (get_scalar_kind<T>() != Kind::opaque) {
        return register_type(make_type_info<T, get_scalar_kind<T>()>());
    } else if constexpr (requires { requires std::is_same_v<T, std::pair<decltype(T::first), decltype(T::second)>>; }) {
        const Type type = make_type_info<T, Kind::record>();
        const T& pair = as<T>(type.default_value);
        return register_type(type, {member(type, "first", pair.first), member(type, "second", pair.second)});
    } else if constexpr (requires { make_container_type(Tag<T>{}); }) {
        return register_type(make_container_type(Tag<T>{}));
    } else {
        static_assert(Described<T>,
                      "pinwheel cannot save this type: add PINWHEEL_DESCRIBE(Type, fields...) after a struct; "
                      "pointers and unordered containers cannot be fields");
        return register_type({});
    }
}

/// The type of a component, resource, command or emitted event: these need a name.
template <class T>
const Type& named_type() {
    static_assert(Described<T>, "this type is not described: add PINWHEEL_DESCRIBE(Type, fields...) after it");
    if constexpr (Described<T>) {
        return type_of<T>();
    } else {
        return register_type({});
    }
}

/// The Type of any `T`, which is opaque unless `T` is described.
template <class T>
const Type& any_type() {
    if constexpr (Described<T>) {
        return type_of<T>();
    } else {
        static const Type& type = register_opaque_type(make_type_info<T, Kind::opaque>(), get_type_name<T>());
        return type;
    }
}

}  // namespace detail

template <class T>
const Type& type_of() {
    if constexpr (Described<T>) {
        return pinwheel_type(detail::Tag<T>{});
    } else {
        static const Type& type = detail::register_field_type<T>();
        return type;
    }
}

}  // namespace pinwheel
