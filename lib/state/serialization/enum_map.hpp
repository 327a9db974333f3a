#pragma once

#include <optional>
#include "state/serialization/schema.hpp"

namespace pinwheel {

/// The bytes that one value of a stored enum takes.
std::size_t get_value_size(const StoredType& type);

/// The bits of the decimal number `text` in an enum of this `kind` and `size`, if it is such a number and fits.
std::optional<std::uint64_t> parse_enum_number(std::string_view text, Kind kind, std::size_t size);

/// Whether each enumerator of `stored` has the same value in `current`.
bool keeps_enumerator_values(const StoredType& stored, const Type& current);

/// Whether every value of `stored`, named or not, has the same meaning in `current`.
bool is_enum_unchanged(const StoredType& stored, const Type& current);

/// Converts the values of a stored enum to the values of the current one that have the same meaning.
///
/// A named value follows its name, and a combination of flags follows the names of its bits. Any other value keeps its
/// number, provided that no enumerator has moved and none has taken that number.
class EnumMap {
public:
    EnumMap(const StoredType& stored, const Type& current);

    /// Returns the current bits for `stored_bits`, or nothing if a migration removed that enumerator. Throws `Error`,
    /// which names the migration to add, if no value is known to have the same meaning.
    [[nodiscard]] std::optional<std::uint64_t> convert(std::uint64_t stored_bits) const;

private:
    [[nodiscard]] const StoredMember* find_stored(std::uint64_t bits) const;
    [[nodiscard]] std::optional<std::uint64_t> convert_named(const StoredMember& enumerator) const;
    [[nodiscard]] bool are_flags_kept(std::uint64_t stored_bits) const;
    [[nodiscard]] std::optional<std::uint64_t> convert_flags(std::uint64_t stored_bits) const;
    [[nodiscard]] std::optional<std::uint64_t> convert_unnamed(std::uint64_t stored_bits) const;
    [[noreturn]] void throw_unnamed(std::uint64_t stored_bits, std::string_view reason) const;

    const StoredType& stored_;
    const Type& current_;
    bool keeps_values_;
    std::vector<const Enumerator*> targets_;  // For each stored enumerator, the current one of that name, or null.
    std::uint64_t flag_bits_ = 0;             // The stored enumerators that are a single bit.
    bool is_flag_set_ = false;                // Every other stored enumerator is 0 or a mask of those.
};

}  // namespace pinwheel
