#include <algorithm>
#include <map>
#include <pinwheel/core/error.hpp>
#include <pinwheel/reflection/enum_array.hpp>
#include <set>
#include <vector>
#include "core/format.hpp"

namespace pinwheel::detail {

struct EnumeratorList {
    std::uint64_t value_mask = 0;
    std::map<std::uint64_t, std::string_view> names_by_bits{};
    std::set<std::string_view> names{};

    // The first name of a value wins. A repeated name is that of 0, which stands in for a probe that is out of range.
    void add(std::string_view name, std::uint64_t value) {
        if (!name.empty() && names.insert(name).second) {
            names_by_bits.emplace(value & value_mask, name);
        }
    }
};

void add_probed_range(EnumeratorList& list, const char* spelling, std::uint64_t first) {
    const char* argument = find_first_argument(spelling);
    for (std::uint64_t value = first; const char* end = find_argument_end(argument); ++value) {
        list.add({find_identifier_start(argument, end), end}, value);
        argument = end + 1;
    }
}

const char* add_declared_value(EnumeratorList& list, const char* names, std::uint64_t value) {
    const std::string_view remaining = names;
    const std::string_view entry = remaining.substr(0, remaining.find(','));
    const char* end = names + (entry.find_last_not_of(' ') + 1);
    list.add({find_identifier_start(names, end), end}, value);
    return names + std::min(entry.size() + 1, remaining.size());
}

const Type& register_enum_type(Type type, std::string_view qualified_name, void (*collect)(EnumeratorList&)) {
    EnumeratorList list{.value_mask = ~std::uint64_t{0} >> (64 - 8 * type.size)};
    collect(list);
    std::vector<Enumerator> enumerators;
    for (const auto& [bits, name] : list.names_by_bits) {
        enumerators.push_back({name, bits});
    }
    const char* end = qualified_name.data() + qualified_name.size();
    type.name = {find_identifier_start(qualified_name.data(), end), end};
    type.builtin = is_builtin_spelling(qualified_name);
    type.enumerators = enumerators;
    return register_type(type);
}

void throw_enum_index_error(const Type& index_type, std::int64_t index, std::size_t size) {
    throw Error{
        format_text("EnumArray<{}>: index {} is out of range (valid: 0 to {})", index_type.name, index, size - 1)};
}

}  // namespace pinwheel::detail
