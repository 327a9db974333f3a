#pragma once

// The game's types and the built-in types have separate names. Files qualify each name: "game::Timer", "pw::Timer".

#include <pinwheel/reflection/type.hpp>
#include <string>
#include <vector>

namespace pinwheel {

enum class TypeScope : std::uint8_t { unspecified, game, builtin };

/// A type's name, split from its optional "game::" or "pw::" prefix.
struct ScopedName {
    TypeScope scope = TypeScope::unspecified;
    std::string_view name;
};

ScopedName parse_scoped_name(std::string_view text);

/// `name` with the prefix of its scope.
std::string qualify_name(std::string_view name, bool builtin);

/// Whether `name` is that of a built-in struct in file formats 1 and 2, where names had no prefix and no game could
/// reuse one. Every other struct name in those files is the game's.
bool is_format2_builtin_name(std::string_view name);

/// The described struct with this name in one scope, or null.
const Type* find_type(std::string_view name, bool builtin);

/// The game's described structs, in order of name.
std::vector<const Type*> list_game_types();

}  // namespace pinwheel
