#pragma once

#include "state/serialization/schema.hpp"

namespace pinwheel {

/// Applies `migrations`, in order, to the names of a stored struct or enum and of its members, and sets `type.name`.
/// Throws `Error` for a migration that names this type and is malformed or ambiguous.
void apply_migrations(StoredType& type, std::span<const Migration> migrations);

}  // namespace pinwheel
