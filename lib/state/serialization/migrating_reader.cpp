// Type comparison, and the reading of scalars and records. migrating_containers.cpp reads the containers.

#include "state/serialization/migrating_reader.hpp"
#include <algorithm>
#include "core/format.hpp"
#include "platform/floating_point_environment.hpp"
#include "reflection/type_names.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/numeric_conversion.hpp"

namespace pinwheel {
namespace {

bool is_text(Kind kind) {
    return kind == Kind::string || kind == Kind::name;
}

}  // namespace

std::string MigratingReader::FieldContext::get_path() const {
    return owner != nullptr ? format_text("{}.{}", owner->name, field->name) : "a value";
}

MigratingReader::MigratingReader(Schema schema) : schema_{std::make_shared<detail::SourceSchema>(std::move(schema))} {
    if (std::ranges::contains(schema_->types, Kind::array, &StoredType::kind)) {
        renumbered_enums_ = find_renumbered_enums(schema_->types);
    }
}

const Type* MigratingReader::get_current_type(std::size_t stored) const {
    const StoredType& from = schema()[stored];
    require_valid(from.is_named_record(), "an entry's type is not a named struct");
    const Type* type = from.removed ? nullptr : find_type(from.unqualified_name, from.builtin);
    if (type == nullptr && !from.removed) {
        throw_unknown_name("type", from.name, "NewName");
    }
    return type;
}

bool MigratingReader::is_unchanged(std::size_t stored, const Type& type) {
    const auto [entry, inserted] = unchanged_.try_emplace({stored, &type});
    if (inserted) {
        std::set<TypePair> assumed;
        entry->second = is_identical(stored, type, assumed);
    }
    return entry->second;
}

bool MigratingReader::is_identical(std::size_t stored, const Type& type, std::set<TypePair>& assumed) const {
    // A type may contain itself. One that exceeds this limit is only read more slowly, field by field.
    constexpr std::size_t max_pair_count = 512;
    if (!assumed.emplace(stored, &type).second) {
        return true;
    }
    const StoredType& from = schema()[stored];
    const std::vector<const Type*> member_types = get_member_types(type);
    if (from.kind != type.kind || from.size != get_stored_size(type) || from.unqualified_name != type.name ||
        (from.builtin != type.builtin && from.is_named_record()) || from.removed ||
        from.members.size() != member_types.size() || assumed.size() > max_pair_count) {
        return false;
    }
    // A schema does not distinguish a set from a vector, so its keys must always be checked.
    if (type.elements.is_associative || (from.is_enum() && !is_enum_unchanged(from, type)) ||
        (type.kind == Kind::array && renumbered_enums_.contains(from.size))) {
        return false;
    }
    for (std::size_t i = 0; i < member_types.size(); ++i) {
        const StoredMember& member = from.members[i];
        if (member.removed || !member.array_migrations.empty() ||
            (type.kind == Kind::record && member.name != type.members[i].name) ||
            !is_identical(member.type, *member_types[i], assumed)) {
            return false;
        }
    }
    return true;
}

const std::vector<const Member*>& MigratingReader::get_target_members(std::size_t stored, const Type& type) {
    if (const auto found = target_members_.find({stored, &type}); found != target_members_.end()) {
        return found->second;
    }
    const StoredType& from = schema()[stored];
    std::vector<const Member*> members;
    for (const StoredMember& field : from.members) {
        const std::string path = format_text("{}.{}", from.name, field.name);
        const Member* member = field.removed ? nullptr : type.member(field.name);
        if (member == nullptr && !field.removed) {
            throw_unknown_name("field", path, format_text("{}.new_name", from.name));
        }
        if (member != nullptr && std::ranges::contains(members, member)) {
            throw Error{
                format_text("two of its fields would both become {}; remove one with game.removed or, to "
                            "exchange two names, rename one to a temporary name first",
                            path)};
        }
        members.push_back(member);
    }
    return target_members_[{stored, &type}] = std::move(members);
}

const EnumMap& MigratingReader::get_enum_map(std::size_t stored, const Type& type) {
    return enum_maps_.try_emplace({stored, &type}, schema()[stored], type).first->second;
}

void MigratingReader::read(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination) {
    const ScopedFloatingPointEnvironment environment;
    read_in_default_environment(in, stored, type, destination);
}

void MigratingReader::read_in_default_environment(BinaryReader& in, std::size_t stored, const Type& type,
                                                  std::byte* destination) {
    read_element(in, stored, type, destination, {});
}

MigratingReader::Removal MigratingReader::read_value(BinaryReader& in, std::size_t stored, const Type& type,
                                                     std::byte* destination, FieldContext context) {
    if (context.depth > max_nesting) {
        throw Error{format_text("its values nest more than {} deep", max_nesting)};
    }
    const StoredType& from = schema()[stored];
    const bool has_array_migrations = context.field != nullptr && !context.field->array_migrations.empty();
    if ((!has_array_migrations && is_unchanged(stored, type)) || (is_text(from.kind) && is_text(type.kind))) {
        in.values(type, destination, 1);
        return {};
    }
    if (from.is_enum() && is_enum(type)) {
        return read_enum(in, stored, type, destination, context);
    }
    if (is_number(from.kind) && is_number(type.kind)) {
        const std::string_view bytes = in.raw(from.size);
        if (!convert_number(bytes, from.kind, type, destination)) {
            throw Error{
                format_text("a number in {0} does not fit the type that this game gives it: {1}; widen the "
                            "type, or add game.removed(\"{0}\")",
                            context.get_path(), format_number(bytes, from.kind))};
        }
    } else if (from.kind != type.kind) {
        throw Error{format_text("{0} has another type in this game; add game.removed(\"{0}\")", context.get_path())};
    } else if (type.kind == Kind::record) {
        return read_record(in, stored, type, destination, context);
    } else if (type.kind == Kind::variant) {
        return read_variant(in, stored, type, destination, context.enter());
    } else if (type.kind == Kind::grid) {
        read_grid(in, from, type, destination, context.enter());
    } else if (type.kind == Kind::array) {
        read_array(in, from, type, destination, context.enter());
    } else if (type.elements.is_associative) {
        read_associative(in, from, type, destination, context.enter());
    } else if (!from.members.empty()) {
        read_sequence(in, from, type, destination, context.enter());
    } else {
        in.values(type, destination, 1);
    }
    return {};
}

// An element has a position but no declared default, so a removed value can be neither dropped nor replaced.
void MigratingReader::read_element(BinaryReader& in, std::size_t stored, const Type& type, std::byte* destination,
                                   FieldContext context) {
    if (const Removal removed = read_value(in, stored, type, destination, context)) {
        throw Error{
            format_text("an element of {0} is {1}, which the game removed; replace game.removed(\"{1}\") with "
                        "a game.renamed(\"{1}\", ...) that names its substitute",
                        context.get_path(), *removed)};
    }
}

MigratingReader::Removal MigratingReader::read_enum(BinaryReader& in, std::size_t stored, const Type& type,
                                                    std::byte* destination, FieldContext context) {
    const StoredType& from = schema()[stored];
    std::uint64_t stored_bits = 0;
    std::memcpy(&stored_bits, in.raw(get_value_size(from)).data(), get_value_size(from));
    std::optional<std::uint64_t> bits;
    try {
        bits = get_enum_map(stored, type).convert(stored_bits);
    } catch (const Error& error) {
        throw Error{format_text("{}: {}", context.get_path(), error.what())};
    }
    if (!bits) {
        const auto enumerator = std::ranges::lower_bound(from.enumerators, stored_bits, {}, &StoredMember::bits);
        return format_text("{}.{}", from.name, enumerator->name);
    }
    std::memcpy(destination, &*bits, type.size);
    return {};
}

MigratingReader::Removal MigratingReader::read_record(BinaryReader& in, std::size_t stored, const Type& type,
                                                      std::byte* destination, FieldContext context) {
    const StoredType& from = schema()[stored];
    const std::vector<const Member*>& members = get_target_members(stored, type);
    const bool is_pair = from.name.empty();
    Removal pair_removal;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const StoredMember& field = from.members[i];
        if (members[i] == nullptr) {
            skip(in, field.type, context.depth + 1);
            continue;
        }
        // A struct's field that held a removed value keeps its default. A pair declares none, so it counts as removed.
        Removal removed = read_value(in, field.type, *members[i]->type, destination + members[i]->offset,
                                     is_pair ? context.enter() : FieldContext{context.depth + 1, &from, &field});
        if (removed && is_pair) {
            pair_removal = std::move(removed);
        }
    }
    return pair_removal;
}

}  // namespace pinwheel
