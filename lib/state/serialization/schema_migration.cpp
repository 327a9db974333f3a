#include "state/serialization/schema_migration.hpp"
#include <algorithm>
#include <optional>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "reflection/type_names.hpp"
#include "state/serialization/array_map.hpp"
#include "state/serialization/enum_map.hpp"

namespace pinwheel {
namespace {

/// "Type", "Type.member" or "Type.member[labels]", split.
struct MigrationPath {
    ScopedName type;
    std::optional<std::string_view> member;
    std::string_view subscripts;
};

MigrationPath parse_migration_path(std::string_view text) {
    const std::size_t dot = text.find('.');
    if (dot == std::string_view::npos) {
        return {parse_scoped_name(text), {}, {}};
    }
    const std::size_t bracket = std::min(text.find('[', dot), text.size());
    return {parse_scoped_name(text.substr(0, dot)), text.substr(dot + 1, bracket - dot - 1), text.substr(bracket)};
}

/// The name of one stored type before each migration and after the last.
///
/// A name with no prefix means the game's type. It means a built-in struct only where it could in format 2: in a file
/// of that format or as the target of a rename, and only if the game has no struct of that name.
class NameHistory {
public:
    NameHistory(const StoredType& type, std::span<const Migration> migrations)
        : migrations_{migrations}, is_record_{type.kind == Kind::record} {
        ScopedName name{type.builtin ? TypeScope::builtin : TypeScope::game, type.unqualified_name};
        if (type.builtin && !type.qualified && is_record_ && find_type(name.name, false) == nullptr) {
            name.scope = TypeScope::unspecified;
        }
        for (const Migration& migration : migrations) {
            names_.push_back(name);
            const MigrationPath from = parse_migration_path(migration.from);
            if (!removed_ && !from.member && matches(from.type, name)) {
                removed_ = migration.to.empty();
                name = removed_ ? name : parse_scoped_name(migration.to);
            }
        }
        names_.push_back(name);
    }

    [[nodiscard]] bool is_removed() const { return removed_; }
    [[nodiscard]] std::string_view get_final_name() const { return names_.back().name; }
    [[nodiscard]] bool is_finally_builtin() const { return resolve_scope(names_.back()) == TypeScope::builtin; }

    /// Whether `name`, in the member migration at `index`, means this type. That may be any name that the type has
    /// had, unless another type has the name at that point.
    [[nodiscard]] bool refers_to_type(ScopedName name, std::size_t index) const {
        for (std::size_t later = index; later < names_.size(); ++later) {
            if (matches(name, names_[later])) {
                return true;
            }
            if (later < migrations_.size() && matches_type_migration(name, migrations_[later])) {
                return false;
            }
        }
        const bool is_reused = is_record_ && find_type(name.name, name.scope == TypeScope::builtin) != nullptr;
        return !is_reused && std::ranges::any_of(names_, [&](ScopedName earlier) { return matches(name, earlier); });
    }

private:
    [[nodiscard]] TypeScope resolve_scope(ScopedName name) const {
        if (name.scope != TypeScope::unspecified) {
            return name.scope;
        }
        const bool builtin = is_record_ && is_format2_builtin_name(name.name) && find_type(name.name, false) == nullptr;
        return builtin ? TypeScope::builtin : TypeScope::game;
    }

    [[nodiscard]] bool matches(ScopedName pattern, ScopedName name) const {
        return pattern.name == name.name &&
               (pattern.scope == TypeScope::unspecified ? name.scope != TypeScope::builtin
                                                        : pattern.scope == resolve_scope(name));
    }

    [[nodiscard]] bool matches_type_migration(ScopedName name, const Migration& migration) const {
        const MigrationPath from = parse_migration_path(migration.from);
        return !from.member && matches(from.type, name);
    }

    std::span<const Migration> migrations_;
    bool is_record_;
    bool removed_ = false;
    std::vector<ScopedName> names_;
};

/// "Enum.1001" gives a name to a value that the file stores without one.
void add_numbered_enumerator(StoredType& type, std::string_view name) {
    if (const std::optional<std::uint64_t> bits = parse_enum_number(name, type.kind, get_value_size(type))) {
        const auto position = std::ranges::lower_bound(type.enumerators, *bits, {}, &StoredMember::bits);
        if (position == type.enumerators.end() || position->bits != *bits) {
            type.enumerators.insert(position, {.name = std::string{name}, .bits = *bits});
        }
    }
}

// renamed(a, b) and then renamed(b, a) would merge both enumerators into a, where an exchange was probably intended.
void check_not_exchange(const StoredType& type, const Migration& migration, std::span<const Migration> earlier) {
    const auto is_inverse = [&](const Migration& other) {
        return other.from == migration.to && other.to == migration.from;
    };
    const std::string_view name = *parse_migration_path(migration.from).member;
    if (std::ranges::count(type.enumerators, name, &StoredMember::name) > 1 &&
        std::ranges::any_of(earlier, is_inverse)) {
        throw Error{
            format_text("the game renames {0} to {1} and back, which merges them; to exchange them, add "
                        "game.renamed(\"{1}\", \"{2}.temporary\") first, and rename that to {0} last",
                        migration.to, migration.from, type.name)};
    }
}

void migrate_members(StoredType& type, const NameHistory& history, std::span<const Migration> migrations,
                     std::size_t index) {
    const Migration& migration = migrations[index];
    const MigrationPath from = parse_migration_path(migration.from);
    const MigrationPath to = parse_migration_path(migration.to);
    if (!from.member || !history.refers_to_type(from.type, index)) {
        return;
    }
    if (type.kind != Kind::record) {
        add_numbered_enumerator(type, *from.member);
        check_not_exchange(type, migration, migrations.first(index));
    }
    for (StoredMember& member : type.kind == Kind::record ? type.members : type.enumerators) {
        if (member.removed || member.name != *from.member) {
            continue;
        }
        if (!from.subscripts.empty() || !to.subscripts.empty()) {
            member.array_migrations.push_back(parse_array_migration(migration, from.subscripts, to.subscripts));
        }
        if (migration.to.empty()) {
            member.removed = true;
        } else if (to.member && history.refers_to_type(to.type, index)) {
            member.name = *to.member;
            member.renamed = true;
        } else {
            throw Error{
                format_text("the game renames {} to {}, but a field can only become another field of its own "
                            "type, such as {}.new_name",
                            migration.from, migration.to, type.name)};
        }
    }
}

}  // namespace

void apply_migrations(StoredType& type, std::span<const Migration> migrations) {
    const StoredType original{.kind = type.kind,
                              .unqualified_name = type.unqualified_name,
                              .builtin = type.builtin,
                              .qualified = type.qualified};
    const NameHistory history{original, migrations};
    type.removed = history.is_removed();
    type.builtin = history.is_finally_builtin();
    type.unqualified_name = history.get_final_name();
    type.renamed = type.unqualified_name != original.unqualified_name;
    const std::string& name = type.unqualified_name;
    const bool needs_prefix = type.builtin || (name.empty() && type.is_enum()) ||
                              (type.kind == Kind::record && (is_format2_builtin_name(name) || find_type(name, true)));
    type.name = needs_prefix ? qualify_name(name, type.builtin) : name;
    for (std::size_t index = 0; index < migrations.size(); ++index) {
        migrate_members(type, history, migrations, index);
    }
}

}  // namespace pinwheel
