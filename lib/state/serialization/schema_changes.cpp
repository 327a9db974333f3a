#include "state/serialization/schema_changes.hpp"
#include <algorithm>
#include <set>
#include "core/format.hpp"
#include "state/serialization/enum_map.hpp"
#include "state/serialization/schema.hpp"

namespace pinwheel {
namespace {

/// Compares stored types with current ones, and appends the differences to `changes`.
class SchemaComparer {
public:
    explicit SchemaComparer(const Schema& schema) : schema_{schema} {}

    void compare_root(const Type& type) {
        const auto stored = std::ranges::find_if(schema_, [&](const StoredType& each) {
            return each.is_named_record() && !each.removed && each.builtin == type.builtin &&
                   each.unqualified_name == type.name;
        });
        if (stored != schema_.end()) {
            if (stored->renamed) {
                changes.push_back(format_text("a type was renamed to {}", type.display_name));
            }
            compare(*stored, type, type.display_name);
        } else if (!type.builtin && std::ranges::any_of(schema_, &StoredType::qualified)) {
            // From format 3, a recording's saves list every type that the game had.
            changes.push_back(format_text("the type {} was added", type.display_name));
        }
    }

    std::vector<std::string> changes;

private:
    void compare(const StoredType& stored, const Type& type, std::string_view path) {
        const std::vector<const Type*> member_types = get_member_types(type);
        if (stored.kind != type.kind || (stored.size != get_stored_size(type) && type.kind != Kind::array)) {
            changes.push_back(format_text("the type of {} changed", path));
        } else if (stored.size != get_stored_size(type)) {
            changes.push_back(
                format_text("the length of {} changed from {} to {}", path, stored.size, type.elements.extent));
        } else if (is_enum(type) && !keeps_enumerator_values(stored, type)) {
            changes.push_back(format_text("the values of {}, which {} uses, changed", type.name, path));
        } else if (type.kind == Kind::record && !type.name.empty()) {
            compare_fields(stored, type);
        } else {
            for (std::size_t i = 0; i < std::min(stored.members.size(), member_types.size()); ++i) {
                const StoredType& member = schema_[stored.members[i].type];
                if (type.kind == Kind::variant && member.unqualified_name != member_types[i]->name) {
                    changes.push_back(format_text("the alternatives of {} changed", path));
                    break;
                }
                compare(member, *member_types[i], path);
            }
        }
    }

    void compare_fields(const StoredType& stored, const Type& type) {
        if (!compared_.emplace(&stored, &type).second) {
            return;
        }
        std::vector<const Member*> matched;
        for (const StoredMember& field : stored.members) {
            const std::string path = format_text("{}.{}", type.display_name, field.name);
            if (const Member* member = field.removed ? nullptr : type.member(field.name)) {
                matched.push_back(member);
                compare(schema_[field.type], *member->type, path);
            } else {
                changes.push_back(format_text("the field {} was removed", path));
            }
        }
        for (const Member& member : type.members) {
            if (!std::ranges::contains(matched, &member)) {
                changes.push_back(format_text("the field {}.{} was added", type.display_name, member.name));
            }
        }
        if (const auto moved = std::ranges::is_sorted_until(matched); moved != matched.end()) {
            changes.push_back(format_text("the field {}.{} was moved", type.display_name, (*moved)->name));
        }
    }

    const Schema& schema_;
    std::set<std::pair<const StoredType*, const Type*>> compared_;
};

}  // namespace

std::vector<std::string> list_schema_changes(const Snapshot& loaded, const Snapshot& world) {
    if (!loaded.storage().source_schema) {
        return {};
    }
    const Schema& schema = loaded.storage().source_schema->types;
    std::vector<const Type*> roots;
    for (const auto& column : world.storage().columns) {
        if (column) {
            roots.push_back(column->type);
        }
    }
    for (const ValueRef resource : world.resources()) {
        if (!std::ranges::contains(roots, &resource.type())) {
            roots.push_back(&resource.type());
        }
    }
    std::ranges::sort(roots, {}, &Type::display_name);
    SchemaComparer comparer{schema};
    for (const Type* type : roots) {
        comparer.compare_root(*type);
    }
    for (const StoredType& type : schema) {
        if (type.removed) {
            comparer.changes.push_back(format_text("the type {} was removed", type.name));
        }
    }
    return std::move(comparer.changes);
}

}  // namespace pinwheel
