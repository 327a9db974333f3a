#pragma once

// The JSON form of described values. A record is an object; an entity is "slot:generation" or null; an optional is
// null or its value; a variant is {"index", "value"}; a map is a list of {"first", "second"}; a grid is
// {"width", "height", "cells"}. The floats that JSON lacks are "NaN", "Infinity" and "-Infinity". An enum is its
// name, or its number if it has none; either is read. An EnumArray is an object whose keys are those names or numbers.

#include <nlohmann/json_fwd.hpp>
#include <pinwheel/reflection/value.hpp>
#include <string>

namespace pinwheel {

void append_json(std::string& out, ValueRef value);
/// Bytes that are not UTF-8 become U+FFFD.
void append_json_string(std::string& out, std::string_view text);

/// A missing field keeps its default. An unknown or ill-typed one is an Error that gives its path.
Value value_from_json(const Type& type, const nlohmann::json& json);

}  // namespace pinwheel
