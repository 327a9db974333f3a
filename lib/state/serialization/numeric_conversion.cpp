#include "state/serialization/numeric_conversion.hpp"
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>
#include "core/format.hpp"

namespace pinwheel {
namespace {

/// Calls the function with a zero of the C++ type that has this kind and size.
template <class F>
bool visit_number_type(Kind kind, std::size_t size, F call) {
    if (kind == Kind::real) {
        return size == 4 ? call(float{}) : call(double{});
    }
    const auto integer = [&]<class T>(T zero) {
        return kind == Kind::signed_integer ? call(zero) : call(std::make_unsigned_t<T>{});
    };
    return size == 1   ? integer(std::int8_t{})
           : size == 2 ? integer(std::int16_t{})
           : size == 4 ? integer(std::int32_t{})
                       : integer(std::int64_t{});
}

template <class To, class From>
bool is_representable(From number) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
        return std::in_range<To>(number);
    } else if constexpr (std::is_integral_v<To>) {
        return number == std::trunc(number) && number >= static_cast<From>(Limits::min()) &&
               number < std::ldexp(From{1}, Limits::digits);
    } else if constexpr (std::is_integral_v<From>) {
        const auto rounded = static_cast<To>(number);
        return is_representable<From>(rounded) && static_cast<From>(rounded) == number;
    } else {
        return !std::isfinite(number) || (std::abs(number) <= Limits::max() && static_cast<To>(number) == number);
    }
}

}  // namespace

bool convert_number(std::string_view bytes, Kind kind, const Type& to, std::byte* destination) {
    return visit_number_type(kind, bytes.size(), [&](auto number) {
        std::memcpy(&number, bytes.data(), sizeof number);
        return visit_number_type(to.kind, to.size, [&]<class To>(To converted) {
            if (!is_representable<To>(number)) {
                return false;
            }
            converted = static_cast<To>(number);
            std::memcpy(destination, &converted, sizeof converted);
            return true;
        });
    });
}

std::string format_number(std::string_view bytes, Kind kind) {
    std::string text;
    visit_number_type(kind, bytes.size(), [&](auto number) {
        std::memcpy(&number, bytes.data(), sizeof number);
        text = format_text("{}", number);
        return true;
    });
    return text;
}

}  // namespace pinwheel
