#pragma once

#include <optional>
#include "state/serialization/schema.hpp"

namespace pinwheel {

/// For each alternative of the variant `stored`, the index of the alternative of `current` that has the same meaning,
/// or nothing if there is none or it is ambiguous.
///
/// Structs and enums match by name, and other types by structure. A type that occurs more than once matches only at the
/// same index. A number or text that has no exact match may match the only new alternative of the same kind.
std::vector<std::optional<std::size_t>> map_alternatives(const Schema& schema, const StoredType& stored,
                                                         const Type& current);

}  // namespace pinwheel
