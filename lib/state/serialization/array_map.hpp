#pragma once

// Maps the indices of a stored array to those of the current one.

#include <map>
#include <optional>
#include "state/serialization/schema.hpp"

namespace pinwheel {

/// Parses the subscripts of `migration`, such as "[gold, potion]", "[0..99]" or, for an inner array, "[][a, b]".
/// Throws `Error` if they are malformed, or if an old label other than "_" is not among the new ones.
ArrayMigration parse_array_migration(const Migration& migration, std::string_view old_subscripts,
                                     std::string_view new_subscripts);

/// For each stored element, its index in the current array, or nothing if a migration dropped it.
using ArrayMap = std::vector<std::optional<std::size_t>>;

/// Applies those `migrations` that are for `array_depth` and fit an array of `stored_length`, in order. Returns nothing
/// if there are none, or if their result does not describe `current`.
std::optional<ArrayMap> map_array_indices(std::span<const ArrayMigration> migrations, int array_depth,
                                          std::size_t stored_length, const Type& current);

/// For each length of array that an enum could index, the name of that enum.
using EnumNamesByLength = std::map<std::size_t, std::string_view>;

/// Finds the game's enums whose values have changed while their range has not. A std::array does not record what
/// indexes it, so one that has an element for each value of such an enum needs a migration although its length is the
/// same.
EnumNamesByLength find_renumbered_enums(const Schema& schema);

/// Throws the `Error` for an array in the field `path` whose indices cannot be mapped, for the given `reason`.
[[noreturn]] void throw_array_changed(std::string_view path, int array_depth, std::size_t stored_length,
                                      const Type& current, std::string_view reason);

}  // namespace pinwheel
