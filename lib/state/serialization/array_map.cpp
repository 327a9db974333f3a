#include "state/serialization/array_map.hpp"
#include <algorithm>
#include <map>
#include <pinwheel/core/error.hpp>
#include <ranges>
#include <set>
#include "core/format.hpp"
#include "reflection/type_names.hpp"
#include "state/serialization/enum_map.hpp"
#include "state/serialization/variant_map.hpp"

namespace pinwheel {
namespace {

constexpr std::string_view dropped_label = "_";
constexpr std::size_t max_label_count = std::size_t{1} << 24;

[[noreturn]] void throw_bad_array_migration(const Migration& migration, std::string_view reason) {
    throw Error{format_text(R"(game.renamed("{}", "{}"): {})", migration.from, migration.to, reason)};
}

/// Removes each leading "[]" from `subscripts`, and returns how many there were.
int take_array_depth(std::string_view& subscripts) {
    int depth = 0;
    for (; subscripts.starts_with("[]") && subscripts.size() > 2; subscripts.remove_prefix(2)) {
        ++depth;
    }
    return depth;
}

std::vector<std::string> parse_labels(const Migration& migration, std::string_view subscripts) {
    if (!subscripts.starts_with('[') || subscripts.find(']') != subscripts.size() - 1) {
        throw_bad_array_migration(migration, "both names must end in a list of labels, such as [gold, potion]");
    }
    std::vector<std::string> labels;
    for (const auto part : subscripts.substr(1, subscripts.size() - 2) | std::views::split(',')) {
        std::string label{std::string_view{part}};
        std::erase(label, ' ');
        const std::size_t dots = label.find("..");
        if (dots == std::string::npos) {
            labels.push_back(std::move(label));
            continue;
        }
        const auto first = parse_enum_number(label.substr(0, dots), Kind::unsigned_integer, 4);
        const auto last = parse_enum_number(label.substr(dots + 2), Kind::unsigned_integer, 4);
        if (!first || !last || *first > *last || labels.size() + (*last - *first) >= max_label_count) {
            throw_bad_array_migration(
                migration, format_text("{} is not an ascending range of at most {} labels", label, max_label_count));
        }
        for (std::uint64_t number = *first; number <= *last; ++number) {
            labels.push_back(std::to_string(number));
        }
    }
    return labels;
}

std::map<std::string_view, std::size_t> index_labels(const std::vector<std::string>& labels) {
    std::map<std::string_view, std::size_t> indices;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        if (labels[index] != dropped_label) {
            indices.emplace(labels[index], index);
        }
    }
    return indices;
}

std::string format_index_range(std::size_t length) {
    return length == 0 ? "" : format_text("0..{}", length - 1);
}

/// Pairs each stored enum with the current enum in the same field. Names cannot pair them, as two enums may share one.
struct RenumberedEnumFinder {
    const Schema& schema;
    std::set<std::pair<std::size_t, const Type*>> visited{};
    EnumNamesByLength result{};

    void visit_field(std::size_t index, const Type& current) {
        const StoredType& stored = schema[index];
        if (stored.is_named_record() || !visited.emplace(index, &current).second) {
            return;
        }
        if (!stored.enumerators.empty() && !current.enumerators.empty() && !current.builtin) {
            const StoredMember& last = stored.enumerators.back();
            if (last.bits == current.enumerators.back().bits && !keeps_enumerator_values(stored, current)) {
                result.emplace(last.bits + 1, stored.name);
                // The last enumerator may be a sentinel, such as `count`.
                if (last.name == current.enumerators.back().name) {
                    result.emplace(last.bits, stored.name);
                }
            }
        } else if (stored.kind == current.kind && current.name.empty()) {
            const std::vector<const Type*> types = get_member_types(current);
            const ArrayMap alternatives =
                stored.kind == Kind::variant ? map_alternatives(schema, stored, current) : ArrayMap{};
            for (std::size_t i = 0; i < stored.members.size(); ++i) {
                const std::size_t target = alternatives.empty() ? i : alternatives[i].value_or(types.size());
                if (target < types.size()) {
                    visit_field(stored.members[i].type, *types[target]);
                }
            }
        }
    }
};

}  // namespace

EnumNamesByLength find_renumbered_enums(const Schema& schema) {
    RenumberedEnumFinder finder{schema};
    for (const StoredType& stored : schema) {
        const bool is_game_struct = stored.is_named_record() && !stored.builtin && !stored.removed;
        const Type* current = is_game_struct ? find_type(stored.unqualified_name, false) : nullptr;
        for (std::size_t i = 0; current != nullptr && i < stored.members.size(); ++i) {
            if (const Member* member = stored.members[i].removed ? nullptr : current->member(stored.members[i].name)) {
                finder.visit_field(stored.members[i].type, *member->type);
            }
        }
    }
    return std::move(finder.result);
}

ArrayMigration parse_array_migration(const Migration& migration, std::string_view old_subscripts,
                                     std::string_view new_subscripts) {
    ArrayMigration result{.array_depth = take_array_depth(old_subscripts)};
    const int new_depth = take_array_depth(new_subscripts);
    result.old_labels = parse_labels(migration, old_subscripts);
    result.new_labels = parse_labels(migration, new_subscripts);
    if (new_depth != result.array_depth) {
        throw_bad_array_migration(migration, "both names must have the same number of subscripts");
    }
    for (const std::vector<std::string>* labels : {&result.old_labels, &result.new_labels}) {
        const auto dropped_count = static_cast<std::size_t>(std::ranges::count(*labels, dropped_label));
        if (index_labels(*labels).size() + dropped_count != labels->size()) {
            throw_bad_array_migration(migration, "a list has the same label twice");
        }
    }
    const auto new_indices = index_labels(result.new_labels);
    for (const std::string& label : result.old_labels) {
        if (label != dropped_label && !new_indices.contains(label)) {
            throw_bad_array_migration(
                migration, format_text("the new list has no label {}; to drop that element, label it _", label));
        }
    }
    return result;
}

std::optional<ArrayMap> map_array_indices(std::span<const ArrayMigration> migrations, int array_depth,
                                          std::size_t stored_length, const Type& current) {
    ArrayMap indices;
    const std::vector<std::string>* labels = nullptr;
    for (const ArrayMigration& migration : migrations) {
        if (migration.array_depth != array_depth ||
            migration.old_labels.size() != (labels != nullptr ? labels->size() : stored_length)) {
            continue;
        }
        while (indices.size() < stored_length) {
            indices.emplace_back(indices.size());
        }
        const auto new_indices = index_labels(migration.new_labels);
        for (std::optional<std::size_t>& index : indices) {
            const auto found = index ? new_indices.find(migration.old_labels[*index]) : new_indices.end();
            index = found != new_indices.end() ? std::optional{found->second} : std::nullopt;
        }
        labels = &migration.new_labels;
    }
    const Type* index_type = current.elements.index_type;
    if (labels == nullptr || (index_type == nullptr && labels->size() != current.elements.extent)) {
        return {};
    }
    for (std::optional<std::size_t>& index : indices) {
        if (index && index_type != nullptr) {
            const Enumerator* enumerator = index_type->enumerator((*labels)[*index]);
            if (enumerator == nullptr || enumerator->bits >= current.elements.extent) {
                return {};
            }
            index = enumerator->bits;
        }
    }
    return indices;
}

void throw_array_changed(std::string_view path, int array_depth, std::size_t stored_length, const Type& current,
                         std::string_view reason) {
    std::string array_path{path};
    for (int depth = 0; depth < array_depth; ++depth) {
        array_path += "[]";
    }
    const std::size_t length = current.elements.extent;
    std::string old_labels = format_index_range(std::min(stored_length, length));
    for (std::size_t index = length; index < std::min(stored_length, length + 16); ++index) {
        old_labels += index == 0 ? "_" : ", _";
    }
    const std::string advice =
        current.elements.index_type != nullptr
            ? format_text(R"(add game.renamed("{0}[a, b]", "{0}[a, b]"), with the enumerator for each of the {1} old )"
                          "elements as its label",
                          array_path, stored_length)
            : format_text(R"(add game.renamed("{0}[{1}]", "{0}[{2}]") if no element has moved, and otherwise list )"
                          "the labels in their new order",
                          array_path, old_labels, format_index_range(length));
    throw Error{format_text("{} {}, so an index may have another meaning; {}", array_path, reason, advice)};
}

}  // namespace pinwheel
