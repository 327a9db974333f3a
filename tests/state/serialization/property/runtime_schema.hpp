#pragma once

// Builds Types at run time. Every enum is stored as an int, and field number i of a struct uses one member of slot i.

#include <algorithm>
#include <deque>
#include <map>
#include <pinwheel/reflection/value.hpp>
#include <set>
#include <vector>

namespace pw = pinwheel;

/// The most fields in a struct, and enumerators in an enum.
inline constexpr std::size_t max_length = 8;
/// It is the value of no enumerator, so it shows that a field has its default.
inline constexpr int default_scalar = -100;

/// The last two are indexed by the enum, so they need its values to count up from 0.
enum class Shape { number, enumerator, flags, optional, vector, set, map, variant, array, enum_array };

/// A field or an enumerator. Its `id` is its meaning, which stays the same when its name, position or value changes.
struct Symbol {
    int id = 0;
    std::string name;
    int value = 0;
};

struct FieldModel : Symbol {
    Shape shape = Shape::number;
};

/// One version of a struct, its enum, its flags and its variant.
struct SchemaModel {
    std::string suffix;  ///< Makes the type names unique in the process.
    std::vector<FieldModel> fields;
    std::vector<Symbol> enumerators;
    std::vector<Symbol> flags;
    std::vector<int> alternatives;  ///< Each is the number of an Alternative struct.
    bool has_narrow_numbers = false;
};

struct Slot {
    using Variant = std::variant<int, int, int, int>;

    int scalar = default_scalar;
    std::optional<int> optional{};
    std::vector<int> vector{};
    std::set<int> set{};
    std::map<int, int> map{};
    Variant variant{};
    std::array<int, max_length> array{};
};
using Storage = std::array<Slot, max_length>;

template <int number>
struct Alternative {
    int value = 0;
};
using Alternative0 = Alternative<0>;
using Alternative1 = Alternative<1>;
using Alternative2 = Alternative<2>;
using Alternative3 = Alternative<3>;
PINWHEEL_DESCRIBE(Alternative0, value)
PINWHEEL_DESCRIBE(Alternative1, value)
PINWHEEL_DESCRIBE(Alternative2, value)
PINWHEEL_DESCRIBE(Alternative3, value)

inline const Symbol* find_symbol(const std::vector<Symbol>& symbols, int id) {
    const auto found = std::ranges::find(symbols, id, &Symbol::id);
    return found != symbols.end() ? &*found : nullptr;
}

/// A copy of `text` that lives until exit, as a Type's names must.
inline std::string_view intern_text(std::string text) {
    static std::deque<std::string> texts;
    return texts.emplace_back(std::move(text));
}

inline const pw::Type& register_enum(const std::string& name, const std::vector<Symbol>& symbols) {
    std::vector<pw::Enumerator> enumerators;
    for (const Symbol& symbol : symbols) {
        enumerators.push_back({intern_text(symbol.name), static_cast<std::uint32_t>(symbol.value)});
    }
    std::ranges::sort(enumerators, {}, &pw::Enumerator::bits);
    pw::Type type = pw::type_of<int>();
    type.name = intern_text(name);
    type.enumerators = enumerators;
    return pw::detail::register_type(type);
}

template <class Container>
const pw::Type& register_container(const pw::Type& (*get_element_type)(std::size_t), std::size_t extent = 0) {
    pw::Type type = pw::type_of<Container>();
    type.elements.type = get_element_type;
    type.elements.extent = extent;
    return pw::detail::register_type(type);
}

inline const pw::Type& register_array(std::size_t length, const pw::Type* index_type) {
    pw::Type type = [&]<std::size_t... index>(std::index_sequence<index...>) {
        return *std::array{&pw::type_of<std::array<int, index + 1>>()...}.at(length - 1);
    }(std::make_index_sequence<max_length>{});
    type.elements.index_type = index_type;
    return pw::detail::register_type(type);
}

/// Registers a struct of type Storage. Elements::type cannot capture, so the result is usable only until the next call
/// with the same `version`.
template <int version>
const pw::Type& register_schema(const SchemaModel& schema, const char* name) {
    static const pw::Type* item_type = nullptr;
    static const pw::Type* entry_type = nullptr;
    static std::array<const pw::Type*, 4> alternative_types{};
    const auto get_item_type = [](std::size_t) -> const pw::Type& { return *item_type; };
    const auto get_entry_type = [](std::size_t) -> const pw::Type& { return *entry_type; };
    const auto get_alternative_type = [](std::size_t index) -> const pw::Type& { return *alternative_types.at(index); };

    item_type = &register_enum("Item" + schema.suffix, schema.enumerators);
    entry_type = &pw::detail::register_type(pw::type_of<std::pair<int, int>>(),
                                            {{"first", 0, item_type}, {"second", sizeof(int), &pw::type_of<int>()}});
    for (std::size_t index = 0; index < schema.alternatives.size(); ++index) {
        alternative_types.at(index) = pw::find_type("Alternative" + std::to_string(schema.alternatives[index]));
    }

    pw::Type type = pw::detail::make_type_info<Storage, pw::Kind::record>();
    std::vector<pw::Member> members;
    for (const FieldModel& field : schema.fields) {
        const Slot& slot = pw::detail::as<Storage>(type.default_value).at(members.size());
        const auto add_member = [&](const auto& value, const pw::Type& value_type) {
            const auto offset = static_cast<std::size_t>(pw::detail::bytes_of(value) - type.default_value);
            members.push_back({intern_text(field.name), offset, &value_type});
        };
        switch (field.shape) {
            case Shape::number:
                add_member(slot.scalar, schema.has_narrow_numbers ? pw::type_of<std::int8_t>() : pw::type_of<int>());
                break;
            case Shape::enumerator:
                add_member(slot.scalar, *item_type);
                break;
            case Shape::flags:
                add_member(slot.scalar, register_enum("Flags" + schema.suffix, schema.flags));
                break;
            case Shape::optional:
                add_member(slot.optional, register_container<std::optional<int>>(get_item_type));
                break;
            case Shape::vector:
                add_member(slot.vector, register_container<std::vector<int>>(get_item_type));
                break;
            case Shape::set:
                add_member(slot.set, register_container<std::set<int>>(get_item_type));
                break;
            case Shape::map:
                add_member(slot.map, register_container<std::map<int, int>>(get_entry_type));
                break;
            case Shape::variant:
                add_member(slot.variant,
                           register_container<Slot::Variant>(get_alternative_type, schema.alternatives.size()));
                break;
            case Shape::array:
            case Shape::enum_array:
                add_member(slot.array, register_array(schema.enumerators.size(),
                                                      field.shape == Shape::enum_array ? item_type : nullptr));
        }
    }
    type.name = intern_text(name + schema.suffix);
    type.members = members;
    return pw::detail::register_type(type);
}
