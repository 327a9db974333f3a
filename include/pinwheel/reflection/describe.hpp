#pragma once

#include <boost/preprocessor/cat.hpp>
#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/size.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <iosfwd>
#include <pinwheel/reflection/type_of.hpp>

/// Names a struct and every one of its fields, so that pinwheel can log, hash, save, send and inspect it.
/// It goes after the struct, in the same namespace: `PINWHEEL_DESCRIBE(Health, points, armour)`. The limit is 64
/// fields, and omitting one does not compile. The struct's name must be unique in the game, but may equal a built-in
/// type's.
#define PINWHEEL_DESCRIBE(...)    \
    using ::pinwheel::operator<<; \
    PINWHEEL_DETAIL_DESCRIBE(inline, false, __VA_ARGS__)

// The structured binding catches what the assertion cannot: a field named twice, and a struct with constructors.
#define PINWHEEL_DETAIL_DESCRIBE(linkage, is_builtin, T, ...)                                                   \
    static_assert(!::pinwheel::detail::has_more_fields<T, 0 __VA_OPT__(+BOOST_PP_VARIADIC_SIZE(__VA_ARGS__))>,  \
                  "PINWHEEL_DESCRIBE(" #T ") leaves out a field: name every one, or saves would lose it");      \
    linkage const ::pinwheel::Type& pinwheel_type(::pinwheel::detail::Tag<T>) {                                 \
        static const ::pinwheel::Type* const pinwheel_registered = [] {                                         \
            ::pinwheel::Type pinwheel_info = ::pinwheel::detail::make_type_info<T, ::pinwheel::Kind::record>(); \
            pinwheel_info.builtin =                                                                             \
                is_builtin || ::pinwheel::detail::is_builtin_spelling(::pinwheel::detail::get_type_name<T>());  \
            pinwheel_info.name = #T;                                                                            \
            __VA_OPT__(const auto& pinwheel_value = ::pinwheel::detail::as<T>(pinwheel_info.default_value);     \
                       [[maybe_unused]] const auto& [PINWHEEL_DETAIL_MAP(PINWHEEL_DETAIL_BIND, __VA_ARGS__)] =  \
                           pinwheel_value;)                                                                     \
            const ::pinwheel::Type& pinwheel_result = ::pinwheel::detail::register_type(                        \
                pinwheel_info, {__VA_OPT__(PINWHEEL_DETAIL_MAP(PINWHEEL_DETAIL_MEMBER, __VA_ARGS__))});         \
            ::pinwheel::detail::number_of<T> = pinwheel_result.number;                                          \
            return &pinwheel_result;                                                                            \
        }();                                                                                                    \
        return *pinwheel_registered;                                                                            \
    }                                                                                                           \
    [[maybe_unused]] const ::pinwheel::Type* const BOOST_PP_CAT(pinwheel_at_start_, __COUNTER__) =              \
        &pinwheel_type(::pinwheel::detail::Tag<T>{});

#define PINWHEEL_DETAIL_MAP(macro, ...) \
    BOOST_PP_SEQ_ENUM(BOOST_PP_SEQ_TRANSFORM(macro, ~, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)))
#define PINWHEEL_DETAIL_BIND(state, data, field) BOOST_PP_CAT(pinwheel_field_, field)
#define PINWHEEL_DETAIL_MEMBER(state, data, field) \
    ::pinwheel::detail::member(pinwheel_info, BOOST_PP_STRINGIZE(field), pinwheel_value.field)

namespace pinwheel::detail {

std::string format_value(const Type& type, const std::byte* value);

template <std::size_t>
struct AnyInitializer {
    template <class T>
    operator T() const;
};

template <class T, std::size_t... i>
constexpr bool accepts_initializers(std::index_sequence<i...> /*count*/) {
    return requires { T{AnyInitializer<i>{}...}; };
}

template <class T, std::size_t count>
constexpr bool has_more_fields = [] {
    if constexpr (count == 0) {
        return !std::is_empty_v<T>;
    } else {
        return std::is_aggregate_v<T> && accepts_initializers<T>(std::make_index_sequence<count + 1>{});
    }
}();

}  // namespace pinwheel::detail

namespace pinwheel {

/// Prints a described value as JSON, a Name as its text and an Entity as its id, so a test can show what it compared.
template <class Traits, class T>
    requires Described<T> || std::is_same_v<T, Name> || std::is_same_v<T, Entity>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const T& value) {
    return out << detail::format_value(type_of<T>(), detail::bytes_of(value));
}

}  // namespace pinwheel
