#include "state/serialization/schema.hpp"
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include "core/format.hpp"
#include "reflection/type_names.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/numeric_conversion.hpp"
#include "state/serialization/schema_migration.hpp"

namespace pinwheel {
namespace {

constexpr std::size_t max_type_count = 16'384;
constexpr std::size_t max_member_count = 1'024;
constexpr std::size_t max_enumerator_count = 65'536;
constexpr std::size_t max_name_bytes = 1'024;

// A kind's index in this list is its number in files, so only append to it.
constexpr std::array stored_kinds{Kind::boolean, Kind::signed_integer, Kind::unsigned_integer, Kind::real,
                                  Kind::string,  Kind::name,           Kind::entity,           Kind::record,
                                  Kind::list,    Kind::array,          Kind::optional,         Kind::variant,
                                  Kind::grid};

// Names are printed in error messages, so control characters are replaced.
std::string read_name(BinaryReader& in) {
    const std::string_view name = in.text();
    if (name.size() > max_name_bytes) {
        throw_corrupt(format_text("a name has {} bytes (maximum {})", name.size(), max_name_bytes));
    }
    std::string printable{name};
    std::ranges::replace_if(printable, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
    return printable;
}

bool is_well_formed(const StoredType& type) {
    switch (type.kind) {
        case Kind::signed_integer:
        case Kind::unsigned_integer:
            return std::has_single_bit(type.size) && type.size <= 8;
        case Kind::boolean:
        case Kind::record:
            return true;
        default:
            break;
    }
    if (!type.name.empty()) {
        return false;
    }
    switch (type.kind) {
        case Kind::real:
            return type.members.empty() && (type.size == 4 || type.size == 8);
        case Kind::variant:
            return !type.members.empty();
        case Kind::array:
            return type.members.size() == 1 || type.members.size() == 2;
        case Kind::list:
        case Kind::optional:
        case Kind::grid:
            return type.members.size() == 1;
        default:
            return type.members.empty();
    }
}

StoredType read_type(BinaryReader& in, std::size_t type_count) {
    StoredType type{.kind = stored_kinds[in.count(stored_kinds.size() - 1)]};
    type.size = in.count(std::uint64_t{1} << 32);
    type.name = read_name(in);
    const bool has_enumerators = type.kind == Kind::boolean || is_integer(type.kind);
    const std::size_t member_count = in.count(has_enumerators ? max_enumerator_count : max_member_count);
    in.consume_memory_budget(member_count + 1, sizeof(StoredType));
    for (std::size_t i = 0; i < member_count; ++i) {
        if (has_enumerators) {
            type.enumerators.push_back({.name = read_name(in), .bits = in.count()});
            type.enumerators.back().original_name = type.enumerators.back().name;
        } else {
            type.members.push_back({.name = read_name(in), .type = in.count(type_count - 1)});
        }
    }
    if (!std::ranges::is_sorted(type.enumerators, {}, &StoredMember::bits)) {
        throw_corrupt(format_text("the enumerators of \"{}\" are not in order of value", type.name));
    }
    if (!is_well_formed(type)) {
        throw_corrupt(format_text("type \"{}\" has kind {}, size {} and {} members", type.name,
                                  index_in(stored_kinds, type.kind), type.size, member_count));
    }
    const ScopedName scoped = parse_scoped_name(type.name);
    type.unqualified_name = scoped.name;
    type.qualified = scoped.scope != TypeScope::unspecified;
    type.builtin = type.qualified ? scoped.scope == TypeScope::builtin
                                  : type.kind == Kind::record && is_format2_builtin_name(scoped.name);
    return type;
}

/// Formats 1 and 2 give no scope, but an enum in a field of a built-in struct is itself built in.
void mark_builtin_enums(Schema& schema) {
    for (const StoredType& owner : schema) {
        for (std::size_t i = 0; owner.builtin && !owner.qualified && i < owner.members.size(); ++i) {
            StoredType& member = schema[owner.members[i].type];
            member.builtin = member.builtin || (member.is_enum() && !member.qualified);
        }
    }
}

void mark_ambiguous_enums(Schema& schema) {
    std::map<std::string_view, StoredType*> enums;
    for (StoredType& type : schema) {
        if (type.is_enum() && !type.builtin) {
            if (const auto [first, inserted] = enums.emplace(type.unqualified_name, &type); !inserted) {
                first->second->has_ambiguous_name = type.has_ambiguous_name = true;
            }
        }
    }
}

/// The game's migrations, except those that the file lists: its names already reflect those.
std::vector<Migration> read_pending_migrations(BinaryReader& in, const GameInfo& game) {
    std::vector<Migration> pending = game.migrations;
    for (std::size_t remaining = in.count(max_type_count); remaining > 0; --remaining) {
        const std::string_view from = in.text();
        const std::string_view to = in.text();
        const auto applied = std::ranges::find_if(
            pending, [&](const Migration& migration) { return migration.from == from && migration.to == to; });
        if (applied != pending.end()) {
            pending.erase(applied);
        }
    }
    return pending;
}

}  // namespace

void throw_unknown_name(std::string_view category, std::string_view name, std::string_view new_name) {
    throw Error{
        format_text("it holds the {0} {1}, which this game does not have; use a newer version of the game, "
                    "or add game.renamed(\"{1}\", \"{2}\") or game.removed(\"{1}\")",
                    category, name, new_name)};
}

std::vector<const Type*> get_member_types(const Type& type) {
    std::vector<const Type*> types;
    for (const Member& member : type.members) {
        types.push_back(member.type);
    }
    if (type.elements.type != nullptr) {
        for (std::size_t i = 0; i < (type.kind == Kind::variant ? type.elements.extent : 1); ++i) {
            types.push_back(&type.elements.type(i));
        }
    }
    if (type.elements.index_type != nullptr) {
        types.push_back(type.elements.index_type);
    }
    return types;
}

std::vector<const Type*> get_reachable_types(std::span<const Type* const> roots) {
    std::vector<const Type*> types(roots.begin(), roots.end());
    std::set<const Type*> visited(roots.begin(), roots.end());
    for (std::size_t i = 0; i < types.size(); ++i) {
        for (const Type* member : get_member_types(*types[i])) {
            if (visited.insert(member).second) {
                types.push_back(member);
            }
        }
    }
    return types;
}

std::size_t get_stored_size(const Type& type) {
    return is_number(type.kind) ? type.size : type.kind == Kind::array ? type.elements.extent : 0;
}

bool is_enum(const Type& type) {
    return type.kind != Kind::record && !(type.name.empty() && type.enumerators.empty());
}

bool contains_grid(const Type& type) {
    return !type.trivial && std::ranges::contains(get_reachable_types(std::array{&type}), Kind::grid, &Type::kind);
}

void write_schema(BinaryWriter& out, const GameInfo& game, std::span<const Type* const> types) {
    out.text(game.name);
    out.text(game.version);
    out.count(game.migrations.size());
    for (const Migration& migration : game.migrations) {
        out.text(migration.from);
        out.text(migration.to);
    }
    const std::vector<const Type*> all_types = get_reachable_types(types);
    out.count(all_types.size());
    for (const Type* type : all_types) {
        out.count(index_in(stored_kinds, type->kind));
        out.count(get_stored_size(*type));
        out.text(type->name.empty() && !is_enum(*type) ? "" : qualify_name(type->name, type->builtin));
        const std::vector<const Type*> member_types = get_member_types(*type);
        out.count(member_types.size() + type->enumerators.size());
        for (const Enumerator& enumerator : type->enumerators) {
            out.text(enumerator.name);
            out.count(enumerator.bits);
        }
        for (std::size_t i = 0; i < member_types.size(); ++i) {
            out.text(type->kind == Kind::record ? type->members[i].name : "");
            out.count(index_in(all_types, member_types[i]));
        }
    }
}

Schema read_schema(BinaryReader& in, const GameInfo& game) {
    if (BinaryReader lookahead = in; in.text() != game.name) {
        throw Error{format_text(R"(it is from the game "{}", and this is "{}")", read_name(lookahead), game.name)};
    }
    in.text();  // The game's version is informational: the types decide whether a file can be read.
    const std::vector<Migration> migrations = read_pending_migrations(in, game);
    Schema schema;
    for (const std::size_t type_count = in.count(max_type_count); schema.size() < type_count;) {
        schema.push_back(read_type(in, type_count));
    }
    mark_builtin_enums(schema);
    mark_ambiguous_enums(schema);
    for (StoredType& type : schema) {
        if (type.kind == Kind::array && type.members.size() == 2) {
            require_valid(schema[type.members[1].type].is_enum(), "the index type of an EnumArray is not an enum");
        } else if (type.is_enum() || type.is_named_record()) {
            apply_migrations(type, migrations);
        }
    }
    return schema;
}

}  // namespace pinwheel
