// The members of MigratingReader that read and skip containers.

#include <algorithm>
#include <pinwheel/reflection/grid.hpp>
#include "core/format.hpp"
#include "state/serialization/chunks.hpp"
#include "state/serialization/migrating_reader.hpp"
#include "state/serialization/variant_map.hpp"

namespace pinwheel {
namespace {

// A value of zero bytes still takes time to visit, so each visited value is charged this much to the memory limit.
constexpr std::size_t visit_cost_bytes = 4;

struct GridSize {
    int width = 0;
    int height = 0;

    [[nodiscard]] std::size_t get_cell_count() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
};

GridSize read_grid_size(BinaryReader& in) {
    constexpr std::size_t max_cells = detail::GridPages::max_cells;
    const GridSize size{static_cast<int>(in.count(max_cells)), static_cast<int>(in.count(max_cells))};
    if (size.get_cell_count() > max_cells) {
        throw_corrupt(format_text("a grid has {}x{} cells (maximum {})", size.width, size.height, max_cells));
    }
    return size;
}

std::uint64_t read_element_count(BinaryReader& in, const StoredType& from) {
    return from.kind == Kind::array ? from.size : from.kind == Kind::optional ? in.count(1) : in.count();
}

/// Move-assigns `source` to the constructed value at `destination`.
void assign_value(std::byte* destination, Value& source) {
    const Type& type = source.type();
    if (type.trivial) {
        std::memcpy(destination, source.bytes(), type.size);
    } else {
        type.destroy(destination);
        type.move(destination, source.bytes());
    }
}

}  // namespace

void MigratingReader::read_sequence(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                                    FieldContext context) {
    const Type& element = type.elements.type(0);
    const std::uint64_t element_count = read_element_count(in, from);
    in.consume_memory_budget(element_count, element.size + visit_cost_bytes);
    Removal removed;
    type.elements.fill(destination, element_count, [&](std::byte* item) {
        if (type.kind == Kind::optional) {
            removed = read_value(in, from.members[0].type, element, item, context);
        } else {
            read_element(in, from.members[0].type, element, item, context);
        }
    });
    if (removed) {
        type.elements.fill(destination, 0, {});
    }
}

void MigratingReader::read_associative(BinaryReader& in, const StoredType& from, const Type& type,
                                       std::byte* destination, FieldContext context) {
    const Type& element = type.elements.type(0);
    const std::uint64_t element_count = read_element_count(in, from);
    in.consume_memory_budget(element_count, std::max<std::size_t>(element.size, 8));
    const std::size_t stored_element = from.members[0].type;
    std::size_t kept_count = element_count;
    if (context.field != nullptr && context.field->array_migrations.empty() && is_unchanged(stored_element, element)) {
        type.elements.fill(destination, kept_count, [&](std::byte* item) { in.values(element, item, 1); });
    } else {
        // An entry that holds a removed value is dropped, so the final size is known only after the last entry.
        in.consume_memory_budget(element_count, sizeof(Value));
        std::vector<Value> entries;
        for (std::uint64_t index = 0; index < element_count; ++index) {
            if (Value entry{element}; !read_value(in, stored_element, element, entry.bytes(), context)) {
                entries.push_back(std::move(entry));
            }
        }
        kept_count = entries.size();
        auto next = entries.begin();
        type.elements.fill(destination, kept_count, [&](std::byte* item) { assign_value(item, *next++); });
    }
    if (const std::size_t size = type.elements.size(destination); size != kept_count) {
        throw Error{
            format_text("{0} holds repeated keys, which its type in this game would drop: {1} elements, {2} "
                        "distinct keys; use a container that allows them, or add game.removed(\"{0}\")",
                        context.get_path(), kept_count, size)};
    }
}

void MigratingReader::read_array(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                                 FieldContext context) {
    const Type& element = type.elements.type(0);
    const std::size_t length = type.elements.extent;
    const int array_depth = context.array_depth++;
    in.consume_memory_budget(from.size, visit_cost_bytes);
    if (from.members.size() == 2 && type.elements.index_type != nullptr) {
        return read_enum_array(in, from, type, destination, context);
    }
    const auto migrations =
        context.field != nullptr ? std::span{context.field->array_migrations} : std::span<const ArrayMigration>{};
    const auto [entry, inserted] = array_maps_.try_emplace({context.field, &from, &type, array_depth});
    if (inserted) {
        entry->second = map_array_indices(migrations, array_depth, from.size, type);
    }
    const std::optional<ArrayMap>& indices = entry->second;
    if (!indices) {
        const auto refuse = [&](std::string_view reason) {
            throw_array_changed(context.get_path(), array_depth, from.size, type, reason);
        };
        const auto last_migration = std::ranges::find_last(migrations, array_depth, &ArrayMigration::array_depth);
        if (type.elements.index_type != nullptr) {
            refuse("was a std::array and is now an EnumArray");
        } else if (from.size != length) {
            refuse(format_text("had {} elements and now has {}", from.size, length));
        } else if (!last_migration.empty() && last_migration.front().new_labels.size() != length) {
            refuse(format_text("has {} elements, which does not match the labels in its migrations", length));
        } else if (const auto renumbered = renumbered_enums_.find(length);
                   renumbered != renumbered_enums_.end() && context.owner != nullptr && !context.owner->builtin) {
            refuse(format_text("has one element for each value of {}, whose values have changed", renumbered->second));
        }
    }
    for (std::size_t index = 0; index < from.size; ++index) {
        if (const std::optional<std::size_t> target = indices ? (*indices)[index] : index) {
            read_element(in, from.members[0].type, element, destination + *target * element.size, context);
        } else {
            skip(in, from.members[0].type, context.depth);
        }
    }
}

void MigratingReader::read_enum_array(BinaryReader& in, const StoredType& from, const Type& type,
                                      std::byte* destination, FieldContext context) {
    const Type& element = type.elements.type(0);
    const StoredType& index_type = schema()[from.members[1].type];
    const EnumMap& enum_map = get_enum_map(from.members[1].type, *type.elements.index_type);
    std::vector<bool> is_assigned(type.elements.extent);
    for (std::size_t index = 0; index < from.size; ++index) {
        const auto key = std::ranges::lower_bound(index_type.enumerators, index, {}, &StoredMember::bits);
        const bool is_named = key != index_type.enumerators.end() && key->bits == index;
        // A gap between enumerators is normally unused, so it matters only if it holds more than the default.
        if (!is_named) {
            BinaryReader lookahead = in;
            Value unused{element};
            const Removal removed = read_value(lookahead, from.members[0].type, element, unused.bytes(), context);
            if (removed || unused == Value{element}) {
                in = lookahead;
                continue;
            }
            in.consume_memory_budget(in.memory() - lookahead.memory(), 1);
        }
        std::optional<std::uint64_t> target;
        try {
            target = enum_map.convert(index);
        } catch (const Error& error) {
            throw Error{format_text("{}: {}", context.get_path(), error.what())};
        }
        if (!target) {
            skip(in, from.members[0].type, context.depth);
            continue;
        }
        if (*target >= is_assigned.size() || is_assigned[*target]) {
            throw Error{
                format_text("{}: the element at index {} ({}.{}) would move to index {}, which is {}; remove "
                            "its enumerator with game.removed, or rename it to another",
                            context.get_path(), index, index_type.name, is_named ? key->name : std::to_string(index),
                            *target, *target >= is_assigned.size() ? "out of range" : "already assigned")};
        }
        is_assigned[*target] = true;
        read_element(in, from.members[0].type, element, destination + *target * element.size, context);
    }
}

MigratingReader::Removal MigratingReader::read_variant(BinaryReader& in, std::size_t stored, const Type& type,
                                                       std::byte* destination, FieldContext context) {
    const StoredType& from = schema()[stored];
    const std::size_t index = in.count(from.members.size() - 1);
    const std::size_t stored_alternative = from.members[index].type;
    const StoredType& alternative = schema()[stored_alternative];
    if (alternative.removed) {
        skip(in, stored_alternative, context.depth);
        return alternative.name;
    }
    const auto [entry, inserted] = alternative_maps_.try_emplace({stored, &type});
    if (inserted) {
        entry->second = map_alternatives(schema(), from, type);
    }
    const std::optional<std::size_t> target = entry->second[index];
    if (!target) {
        const std::string advice =
            alternative.name.empty()
                ? format_text(R"(keep that alternative's type, or add game.removed("{}"))", context.get_path())
                : format_text(R"(add game.renamed("{0}", "NewName") or game.removed("{0}"))", alternative.name);
        throw Error{
            format_text("{} holds alternative {}, which matches no single alternative of its variant in this "
                        "game; {}",
                        context.get_path(), index, advice)};
    }
    Value value{type.elements.type(*target)};
    Removal removed = read_value(in, stored_alternative, value.type(), value.bytes(), context);
    if (!removed) {
        type.elements.fill(destination, *target, [&](std::byte* item) { assign_value(item, value); });
    }
    return removed;
}

void MigratingReader::read_grid(BinaryReader& in, const StoredType& from, const Type& type, std::byte* destination,
                                FieldContext context) {
    const Type& cell = type.elements.type(0);
    const GridSize size = read_grid_size(in);
    in.consume_memory_budget(size.get_cell_count(), 2 * cell.size);
    std::vector<std::byte> cells(size.get_cell_count() * cell.size);
    for (std::size_t offset = 0; offset < cells.size(); offset += cell.size) {
        copy_construct(cell, &cells[offset], cell.default_value);
        read_element(in, from.members[0].type, cell, &cells[offset], context);
    }
    detail::as<detail::GridPages>(destination) = {size.width, size.height, cell.size, cells};
}

void MigratingReader::skip(BinaryReader& in, std::size_t stored, int depth) const {
    if (depth > max_nesting) {
        throw Error{format_text("its values nest more than {} deep", max_nesting)};
    }
    in.consume_memory_budget(1, visit_cost_bytes);
    const StoredType& from = schema()[stored];
    if (from.kind == Kind::record) {
        for (const StoredMember& field : from.members) {
            skip(in, field.type, depth + 1);
        }
    } else if (from.kind == Kind::variant) {
        skip(in, from.members[in.count(from.members.size() - 1)].type, depth + 1);
    } else if (!from.members.empty()) {
        auto remaining = from.kind == Kind::grid ? read_grid_size(in).get_cell_count() : read_element_count(in, from);
        for (; remaining > 0; --remaining) {
            skip(in, from.members[0].type, depth + 1);
        }
    } else if (from.kind == Kind::string || from.kind == Kind::name) {
        in.text();
    } else {
        in.raw(from.kind == Kind::entity ? sizeof(Entity) : get_value_size(from));
    }
}

}  // namespace pinwheel
