#include <algorithm>
#include <pinwheel/reflection/grid.hpp>
#include <pinwheel/state/changes.hpp>
#include "core/format.hpp"

namespace pinwheel {
namespace {

std::string format_abbreviated(ValueRef value) {
    constexpr std::size_t max_length = 120;
    const std::string json = value.json();
    return json.size() <= max_length ? json : json.substr(0, max_length) + "...";
}

std::string describe_difference(ValueRef a, ValueRef b);

std::optional<std::string> describe_cell_difference(const detail::GridPages& a, const detail::GridPages& b,
                                                    const Type& cell) {
    const auto width = static_cast<std::size_t>(a.width());
    for (std::size_t page = 0; a.width() == b.width() && a.height() == b.height() && page < a.pages().size(); ++page) {
        const std::vector<std::byte>& ours = a.pages()[page]->bytes;
        for (std::size_t at = 0; at < ours.size(); at += cell.size) {
            const ValueRef left{cell, &ours[at]};
            const ValueRef right{cell, &b.pages()[page]->bytes[at]};
            if (const std::size_t index = page * detail::GridPages::page_cells + at / cell.size; !same(left, right)) {
                return format_text("[{}, {}]{}", index % width, index / width, describe_difference(left, right));
            }
        }
    }
    return std::nullopt;
}

/// The path of the first field in which `a` and `b` differ, and both of its values.
std::string describe_difference(ValueRef a, ValueRef b) {
    const Type& type = a.type();
    const Elements& elements = type.elements;
    for (const Member& member : type.members) {
        if (!same(a.field(member), b.field(member))) {
            return format_text(".{}{}", member.name, describe_difference(a.field(member), b.field(member)));
        }
    }
    const std::size_t common_size =
        elements.data != nullptr ? std::min(elements.size(a.bytes()), elements.size(b.bytes())) : 0;
    for (std::size_t i = 0; i < common_size; ++i) {
        const Type& element = elements.type(0);
        const ValueRef left{element, elements.data(a.bytes()) + i * element.size};
        const ValueRef right{element, elements.data(b.bytes()) + i * element.size};
        if (!same(left, right)) {
            return format_text("[{}]{}", i, describe_difference(left, right));
        }
    }
    if (type.kind == Kind::grid) {
        using detail::as, detail::GridPages;
        if (auto found =
                describe_cell_difference(as<GridPages>(a.bytes()), as<GridPages>(b.bytes()), elements.type(0))) {
            return *found;
        }
    }
    return format_text(": {} against {}", format_abbreviated(a), format_abbreviated(b));
}

/// Compares two lists that are in order of name. For resources, an absent one is a default one.
std::optional<std::string> compare(const std::vector<ValueRef>& a, const std::vector<ValueRef>& b, bool resources) {
    std::vector<ValueRef> all;
    std::ranges::set_union(a, b, std::back_inserter(all), {}, &ValueRef::name, &ValueRef::name);
    for (const ValueRef any : all) {
        const auto left = std::ranges::find(a, any.name(), &ValueRef::name);
        const auto right = std::ranges::find(b, any.name(), &ValueRef::name);
        if (!resources && (left == a.end() || right == b.end())) {
            return format_text("{}: {}", any.name(),
                               left == a.end() ? "absent against present" : "present against absent");
        }
        const ValueRef absent{any.type(), any.type().default_value};
        const ValueRef ours = left != a.end() ? *left : absent;
        const ValueRef theirs = right != b.end() ? *right : absent;
        if (!same(ours, theirs)) {
            return format_text("{}{}", any.name(), describe_difference(ours, theirs));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> first_difference(const Snapshot& a, const Snapshot& b) {
    if (a.hash() == b.hash()) {
        return std::nullopt;
    }
    std::optional<std::string> found;
    const auto compare_entity = [&](Entity entity) {
        if (!found && a.alive(entity) != b.alive(entity)) {
            found = format_text("entity {}: {}", to_string(entity),
                                a.alive(entity) ? "alive against absent" : "absent against alive");
        } else if (const auto field =
                       found ? std::nullopt : compare(a.components(entity), b.components(entity), false)) {
            found = format_text("entity {}, {}", to_string(entity), *field);
        }
    };
    a.each(compare_entity);
    b.each(compare_entity);
    if (const auto field = found ? std::nullopt : compare(a.resources(), b.resources(), true)) {
        found = "resource " + *field;
    }
    return found.value_or("the number of entities that have come and gone");
}

}  // namespace pinwheel
