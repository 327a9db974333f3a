#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/grid.hpp>
#include "core/format.hpp"
#include "reflection/binary_codec.hpp"
#include "reflection/json.hpp"

namespace pinwheel {
namespace {

using detail::as;
using nlohmann::json;

/// A node of a JSON document, with its path for error messages.
struct JsonCursor {
    const json& value;
    std::string path;
    int depth = 0;

    [[nodiscard]] JsonCursor get_child(const json& part, const std::string& step) const {
        if (depth >= max_nesting) {
            throw Error{format_text("{} nests more than {} deep", path, max_nesting)};
        }
        return {part, path + step, depth + 1};
    }
    [[nodiscard]] JsonCursor at(std::size_t index) const { return get_child(value[index], format_text("[{}]", index)); }
    [[nodiscard]] JsonCursor at(const std::string& key) const {
        expect(value.contains(key), "an object with \"" + key + "\"");
        return get_child(value[key], "." + key);
    }
    void expect(bool condition, const std::string& expected) const {
        if (!condition) {
            throw Error{format_text("{} should be {}, not {}", path, expected,
                                    value.is_structured() ? format_text("this {}", value.type_name()) : value.dump())};
        }
    }
    /// The bits of an integer from `-lowest` to `highest`.
    [[nodiscard]] std::uint64_t integer(std::uint64_t lowest, std::uint64_t highest) const {
        const bool is_integer = value.is_number_integer();
        const bool negative = is_integer && !value.is_number_unsigned() && value.get<std::int64_t>() < 0;
        const std::uint64_t bits = is_integer ? value.get<std::uint64_t>() : 0;
        if (!is_integer || (negative ? 0 - bits > lowest : bits > highest)) {
            expect(false, format_text("a whole number from {}{} to {}", lowest == 0 ? "" : "-", lowest, highest));
        }
        return bits;
    }
    [[nodiscard]] const std::string& text() const {
        expect(value.is_string(), "a string");
        return value.get_ref<const std::string&>();
    }
};

void read_json_value(const JsonCursor& from, const Type& type, std::byte* destination);

template <class Real>
Real read_real(const JsonCursor& from) {
    using Limits = std::numeric_limits<Real>;
    if (from.value.is_string()) {
        const std::string& text = from.text();
        from.expect(text == "NaN" || text == "Infinity" || text == "-Infinity", "a number");
        return text == "NaN" ? Limits::quiet_NaN() : text == "Infinity" ? Limits::infinity() : -Limits::infinity();
    }
    from.expect(from.value.is_number() && std::isfinite(from.value.get<Real>()), "a number in range");
    return from.value.get<Real>();
}

Entity read_entity(const JsonCursor& from) {
    Entity entity;
    if (!from.value.is_null()) {
        const std::string& text = from.text();
        std::from_chars(text.data(), text.data() + text.size(), entity.slot);
        std::from_chars(text.data() + (text.find(':') + 1), text.data() + text.size(), entity.generation);
        from.expect(to_string(entity) == text, R"(an entity, such as "4:0" or null)");
    }
    return entity;
}

template <class Named>
std::string list_names(std::span<const Named> all) {
    std::vector<std::string> names;
    for (const Named& each : all) {
        names.emplace_back(each.name);
    }
    return list_choices(names);
}

void read_enumerator(const JsonCursor& from, const Type& type, std::byte* destination) {
    const Enumerator* found = type.enumerator(from.text());
    if (found == nullptr) {
        throw Error{
            format_text("{} cannot be {}; it can be: {}", from.path, from.value.dump(), list_names(type.enumerators))};
    }
    std::memcpy(destination, &found->bits, type.size);
}

void read_record(const JsonCursor& from, const Type& type, std::byte* destination) {
    from.expect(from.value.is_object(), "an object");
    for (const auto& item : from.value.items()) {
        const Member* member = type.member(item.key());
        if (member == nullptr) {
            throw Error{format_text("{} has no field {}; it has: {}", from.path, json(item.key()).dump(),
                                    list_names(type.members))};
        }
        read_json_value(from.at(item.key()), *member->type, destination + member->offset);
    }
}

void read_sequence(const JsonCursor& from, const Type& type, std::byte* destination) {
    const Elements& elements = type.elements;
    from.expect(from.value.is_array(), "a list");
    if (type.kind == Kind::array) {
        from.expect(from.value.size() == elements.extent, format_text("a list of {}", elements.extent));
    }
    std::size_t index = 0;
    elements.fill(destination, from.value.size(),
                  [&](std::byte* each) { read_json_value(from.at(index++), elements.type(0), each); });
    if (const std::size_t size = elements.size(destination); size != from.value.size()) {
        throw Error{
            format_text("{} has duplicate keys: {} elements, {} distinct keys", from.path, from.value.size(), size)};
    }
}

void read_enum_array(const JsonCursor& from, const Elements& elements, std::byte* destination) {
    from.expect(from.value.is_object(), "an object");
    const Type& element = elements.type(0);
    for (const auto& item : from.value.items()) {
        const std::string& key = item.key();
        std::uint64_t index = elements.extent;
        if (const Enumerator* enumerator = elements.index_type->enumerator(key)) {
            index = enumerator->bits;
        } else if (std::from_chars(key.data(), key.data() + key.size(), index).ptr != key.data() + key.size()) {
            index = elements.extent;
        }
        if (index >= elements.extent) {
            std::vector<Enumerator> keys(elements.index_type->enumerators.begin(),
                                         elements.index_type->enumerators.end());
            std::erase_if(keys, [&](const Enumerator& each) { return each.bits >= elements.extent; });
            throw Error{format_text("{} has no element {}; it has: {}", from.path, json(key).dump(),
                                    list_names<Enumerator>(keys))};
        }
        read_json_value(from.at(key), element, destination + index * element.size);
    }
}

void read_grid(const JsonCursor& from, const Type& cell, std::byte* destination) {
    const std::size_t width = from.at("width").integer(0, detail::GridPages::max_cells);
    const std::size_t height = from.at("height").integer(0, detail::GridPages::max_cells);
    const JsonCursor cells = from.at("cells");
    cells.expect(cells.value.is_array() && cells.value.size() == width * height, "a list of width x height cells");
    std::vector<std::byte> bytes(width * height * cell.size);
    for (std::size_t i = 0; i < width * height; ++i) {
        copy_construct(cell, &bytes[i * cell.size], cell.default_value);
        read_json_value(cells.at(i), cell, &bytes[i * cell.size]);
    }
    as<detail::GridPages>(destination) = {static_cast<int>(width), static_cast<int>(height), cell.size, bytes};
}

void read_json_value(const JsonCursor& from, const Type& type, std::byte* destination) {
    const Elements& elements = type.elements;
    if (!type.enumerators.empty() && from.value.is_string()) {
        return read_enumerator(from, type, destination);
    }
    switch (type.kind) {
        case Kind::boolean:
            from.expect(from.value.is_boolean(), "true or false");
            as<bool>(destination) = from.value.get<bool>();
            break;
        case Kind::signed_integer:
        case Kind::unsigned_integer: {
            const std::uint64_t all = ~std::uint64_t{0} >> (64 - 8 * type.size);
            const std::uint64_t bits =
                type.kind == Kind::signed_integer ? from.integer(all / 2 + 1, all / 2) : from.integer(0, all);
            std::memcpy(destination, &bits, type.size);
            break;
        }
        case Kind::real:
            if (type.size == sizeof(float)) {
                as<float>(destination) = read_real<float>(from);
            } else {
                as<double>(destination) = read_real<double>(from);
            }
            break;
        case Kind::string:
            as<std::string>(destination) = from.text();
            break;
        case Kind::name:
            as<Name>(destination) = from.text();
            break;
        case Kind::entity:
            as<Entity>(destination) = read_entity(from);
            break;
        case Kind::opaque:
        case Kind::record:
            return read_record(from, type, destination);
        case Kind::list:
        case Kind::array:
            return elements.index_type != nullptr ? read_enum_array(from, elements, destination)
                                                  : read_sequence(from, type, destination);
        case Kind::optional:
            return elements.fill(destination, from.value.is_null() ? 0 : 1,
                                 [&](std::byte* each) { read_json_value(from, elements.type(0), each); });
        case Kind::variant: {
            const std::size_t index = from.at("index").integer(0, elements.extent - 1);
            return elements.fill(destination, index, [&](std::byte* each) {
                read_json_value(from.at("value"), elements.type(index), each);
            });
        }
        case Kind::grid:
            return read_grid(from, elements.type(0), destination);
    }
}

}  // namespace

Value value_from_json(const Type& type, const json& source) {
    Value value{type};
    read_json_value({source, std::string{type.display_name}}, type, value.bytes());
    return value;
}

Value Value::from_json(const Type& type, std::string_view text) {
    try {
        return value_from_json(type, json::parse(text));
    } catch (const json::exception& error) {
        const std::string_view message = error.what();
        throw Error{
            format_text("the JSON for {} is not valid: {}", type.display_name, message.substr(message.find("] ") + 2))};
    }
}

}  // namespace pinwheel
