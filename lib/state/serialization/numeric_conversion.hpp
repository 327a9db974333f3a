#pragma once

#include <pinwheel/reflection/type.hpp>
#include <string>
#include <string_view>

namespace pinwheel {

constexpr bool is_integer(Kind kind) {
    return kind == Kind::signed_integer || kind == Kind::unsigned_integer;
}

constexpr bool is_number(Kind kind) {
    return is_integer(kind) || kind == Kind::real;
}

/// Converts the number of this `kind` in `bytes` to the type `to`. Returns false, and leaves `destination` unchanged,
/// if `to` cannot represent it exactly.
bool convert_number(std::string_view bytes, Kind kind, const Type& to, std::byte* destination);

/// The number of this `kind` in `bytes`, in decimal.
std::string format_number(std::string_view bytes, Kind kind);

}  // namespace pinwheel
