#include "state/serialization/variant_map.hpp"
#include <algorithm>

namespace pinwheel {
namespace {

enum class SizeComparison : std::uint8_t { exact, ignored };

// The recursion follows `current`, which stops at the first named type, so it ends for any schema.
bool is_same_alternative(const Schema& schema, const StoredType& stored, const Type& current, SizeComparison sizes) {
    if (stored.unqualified_name != current.name || stored.is_enum() != is_enum(current)) {
        return false;
    }
    if (!current.name.empty() || stored.is_enum()) {
        // Formats 1 and 2 do not give an enum's scope.
        return !stored.removed && (stored.builtin == current.builtin || (stored.is_enum() && !stored.qualified));
    }
    if (stored.kind != current.kind || (sizes == SizeComparison::exact && stored.size != get_stored_size(current))) {
        return false;
    }
    if (current.kind == Kind::variant && sizes == SizeComparison::ignored) {
        return true;
    }
    return std::ranges::equal(stored.members, get_member_types(current),
                              [&](const StoredMember& member, const Type* type) {
                                  return is_same_alternative(schema, schema[member.type], *type, sizes);
                              });
}

}  // namespace

std::vector<std::optional<std::size_t>> map_alternatives(const Schema& schema, const StoredType& stored,
                                                         const Type& current) {
    const std::vector<const Type*> alternatives = get_member_types(current);
    std::vector<std::optional<std::size_t>> targets(stored.members.size());
    std::vector<bool> is_stored_matched(stored.members.size());
    std::vector<bool> is_current_matched(alternatives.size());
    for (const SizeComparison sizes : {SizeComparison::exact, SizeComparison::ignored}) {
        for (std::size_t candidate = 0; candidate < alternatives.size(); ++candidate) {
            std::vector<std::size_t> sources;
            for (std::size_t index = 0; index < stored.members.size() && !is_current_matched[candidate]; ++index) {
                const StoredType& alternative = schema[stored.members[index].type];
                if (!is_stored_matched[index] &&
                    is_same_alternative(schema, alternative, *alternatives[candidate], sizes)) {
                    sources.push_back(index);
                }
            }
            if (sources.empty()) {
                continue;
            }
            std::vector<std::size_t> destinations;
            const StoredType& source = schema[stored.members[sources.front()].type];
            for (std::size_t index = 0; index < alternatives.size(); ++index) {
                if (!is_current_matched[index] && is_same_alternative(schema, source, *alternatives[index], sizes)) {
                    destinations.push_back(index);
                    is_current_matched[index] = true;
                }
            }
            const bool is_unique = sources.size() == 1 && destinations.size() == 1;
            const bool keeps_indices = sizes == SizeComparison::exact && sources == destinations;
            // Migrations may rename several structs to one.
            const bool is_merge = destinations.size() == 1 && std::ranges::all_of(sources, [&](std::size_t index) {
                                      const std::size_t type = stored.members[index].type;
                                      return schema[type].is_named_record() &&
                                             std::ranges::count(stored.members, type, &StoredMember::type) == 1;
                                  });
            for (const std::size_t index : sources) {
                is_stored_matched[index] = true;
                if (is_unique || is_merge || keeps_indices) {
                    targets[index] = keeps_indices ? index : destinations.front();
                }
            }
        }
    }
    return targets;
}

}  // namespace pinwheel
