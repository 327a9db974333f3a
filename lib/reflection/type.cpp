#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/type_of.hpp>
#include "core/format.hpp"
#include "reflection/type_names.hpp"

namespace pinwheel {
namespace {

using StructsByName = std::map<std::string_view, Type*>;

struct Registry {
    std::mutex mutex;
    std::deque<Type> types;
    std::deque<std::vector<Member>> members;
    std::deque<std::vector<Enumerator>> enumerators;
    std::deque<std::string> qualified_names;
    StructsByName game_structs;
    StructsByName builtin_structs;
    std::string_view duplicate_name;
};

// Never destroyed, so that types remain valid in the destructors of other static objects.
Registry& get_registry() {
    static Registry& registry = *new Registry;
    return registry;
}

void add_named_struct(Registry& registry, Type& type) {
    if (!(type.builtin ? registry.builtin_structs : registry.game_structs).emplace(type.name, &type).second) {
        registry.duplicate_name = type.name;
    }
    // A type that could exist in format 2 keeps the hash that it had there.
    if (type.builtin != is_format2_builtin_name(type.name)) {
        type.hash_name = registry.qualified_names.emplace_back(qualify_name(type.name, type.builtin));
    }
    if (const auto builtin = registry.builtin_structs.find(type.name);
        builtin != registry.builtin_structs.end() && registry.game_structs.contains(type.name)) {
        builtin->second->display_name = registry.qualified_names.emplace_back(qualify_name(type.name, true));
    }
}

bool is_dense(const Type& type, std::span<const Member> members) {
    switch (type.kind) {
        case Kind::signed_integer:
        case Kind::unsigned_integer:
        case Kind::real:
        case Kind::entity:
            return true;
        case Kind::array:
            return type.elements.extent > 0 && type.elements.type(0).dense;
        case Kind::record: {
            std::size_t end = 0;
            for (const Member& member : members) {
                if (!member.type->dense || member.offset != end) {
                    return false;
                }
                end += member.type->size;
            }
            return end == type.size;
        }
        default:
            return false;
    }
}

}  // namespace

const Member* Type::member(std::string_view field_name) const {
    const auto found = std::ranges::find(members, field_name, &Member::name);
    return found != members.end() ? &*found : nullptr;
}

const Enumerator* Type::enumerator(std::string_view enumerator_name) const {
    const auto found = std::ranges::find(enumerators, enumerator_name, &Enumerator::name);
    return found != enumerators.end() ? &*found : nullptr;
}

const Type& detail::register_type(const Type& type, std::initializer_list<Member> members) {
    const std::span<const Member> fields = members.size() != 0 ? members : type.members;
    const bool dense = type.trivial && is_dense(type, fields);  // This may register others, so it precedes the lock.
    Registry& registry = get_registry();
    const std::lock_guard lock{registry.mutex};
    Type& registered = registry.types.emplace_back(type);
    registered.number = static_cast<std::uint32_t>(registry.types.size());
    registered.dense = dense;
    registered.members = registry.members.emplace_back(fields.begin(), fields.end());
    registered.enumerators = registry.enumerators.emplace_back(type.enumerators.begin(), type.enumerators.end());
    registered.name = type.name.substr(type.name.rfind(':') + 1);
    registered.display_name = registered.name;
    registered.hash_name = registered.name;
    if (registered.kind == Kind::record && !registered.name.empty()) {
        add_named_struct(registry, registered);
    }
    return registered;
}

const Type& detail::register_opaque_type(Type type, std::string_view name) {
    type.name = name;
    return register_type(type);
}

const Type* find_type(std::string_view name, bool builtin) {
    Registry& registry = get_registry();
    const std::lock_guard lock{registry.mutex};
    const StructsByName& structs = builtin ? registry.builtin_structs : registry.game_structs;
    const auto found = structs.find(name);
    return found != structs.end() ? found->second : nullptr;
}

const Type* find_type(std::string_view name) {
    const ScopedName scoped = parse_scoped_name(name);
    const Type* type = find_type(scoped.name, scoped.scope == TypeScope::builtin);
    return type == nullptr && scoped.scope == TypeScope::unspecified ? find_type(scoped.name, true) : type;
}

std::vector<const Type*> list_game_types() {
    Registry& registry = get_registry();
    const std::lock_guard lock{registry.mutex};
    std::vector<const Type*> types;
    for (const auto& [name, type] : registry.game_structs) {
        types.push_back(type);
    }
    return types;
}

void check_type_names() {
    Registry& registry = get_registry();
    const std::lock_guard lock{registry.mutex};
    if (!registry.duplicate_name.empty()) {
        throw Error{format_text("two described types are named {}, so a save could not distinguish them; rename one",
                                registry.duplicate_name)};
    }
}

}  // namespace pinwheel
