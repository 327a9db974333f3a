#pragma once

// A file's description of the types in it, which lets a later version of the game read it.

#include <algorithm>
#include <pinwheel/state/game_info.hpp>
#include <span>
#include "reflection/binary_codec.hpp"

namespace pinwheel {

/// The index of `value` in `range`, or the size of `range` if it is absent.
template <class Range, class T>
std::size_t index_in(const Range& range, const T& value) {
    return static_cast<std::size_t>(std::ranges::find(range, value) - range.begin());
}

/// A migration of the form "Type.field[a, b]" to "Type.field[c, a, b]": labels for an array's old and new elements.
struct ArrayMigration {
    int array_depth = 0;  ///< How many arrays enclose the one that it applies to, within the field.
    std::vector<std::string> old_labels{};
    std::vector<std::string> new_labels{};
};

/// A record's field, a container's element type, a variant's alternative or an enumerator.
struct StoredMember {
    std::string name{};
    std::string original_name{};  ///< An enumerator's name before migrations.
    std::size_t type = 0;         ///< An index in the schema.
    std::uint64_t bits = 0;       ///< An enumerator's value.
    bool removed = false;
    bool renamed = false;
    std::vector<ArrayMigration> array_migrations{};
};

/// A type as it was when the file was written, with the names that the game's migrations give it.
struct StoredType {
    Kind kind = Kind::opaque;
    std::size_t size = 0;  ///< A number's bytes, or an array's length.
    /// The name for messages and lookup, with a prefix wherever `unqualified_name` alone could mean another type.
    std::string name{};
    std::string unqualified_name{};
    std::vector<StoredMember> members{};      ///< For an EnumArray, its element type and then its enum.
    std::vector<StoredMember> enumerators{};  ///< In order of their bits.
    bool builtin = false;
    bool has_ambiguous_name = false;  ///< Another enum in the file has the same name, from another C++ scope.
    bool qualified = false;           ///< The file gave the name's scope, as it does from format 3.
    bool removed = false;
    bool renamed = false;

    [[nodiscard]] bool is_enum() const { return kind != Kind::record && !(name.empty() && enumerators.empty()); }
    [[nodiscard]] bool is_named_record() const { return kind == Kind::record && !name.empty(); }
};

using Schema = std::vector<StoredType>;

/// Writes the game's name and migrations, then a schema of the distinct `types` followed by all that they contain.
void write_schema(BinaryWriter& out, const GameInfo& game, std::span<const Type* const> types);

/// Reads what write_schema wrote, and applies the migrations of `game` that the writer did not have. Throws `Error` if
/// the schema is corrupt or belongs to another game.
Schema read_schema(BinaryReader& in, const GameInfo& game);

/// Throws the `Error` for a type, field or enumerator that the file has and the game does not.
[[noreturn]] void throw_unknown_name(std::string_view category, std::string_view name, std::string_view new_name);

/// The types of the members of `type`, in the order of StoredType::members.
std::vector<const Type*> get_member_types(const Type& type);

/// `roots`, followed by every type that they contain, each once.
std::vector<const Type*> get_reachable_types(std::span<const Type* const> roots);

/// The value of StoredType::size for `type`.
std::size_t get_stored_size(const Type& type);

bool is_enum(const Type& type);

/// Whether a value of `type` can contain a Grid.
bool contains_grid(const Type& type);

}  // namespace pinwheel

namespace pinwheel::detail {

/// The schema of the save that a snapshot was decoded from.
struct SourceSchema {
    Schema types;
};

}  // namespace pinwheel::detail
