#include "state/memory_usage.hpp"
#include <pinwheel/reflection/grid.hpp>

namespace pinwheel {
namespace {

using detail::as;

/// What the allocator and a shared pointer add to each block.
constexpr std::size_t overhead = 32;

std::size_t grid_bytes(const detail::GridPages& grid, const detail::GridPages* other) {
    const auto pages = grid.pages();
    const auto others = other != nullptr ? other->pages() : pages.first(0);
    std::size_t bytes = pages.data() != others.data() ? pages.size_bytes() : 0;
    for (std::size_t i = 0; bytes != 0 && i < pages.size(); ++i) {
        if ((i >= others.size() || pages[i] != others[i]) && (i == 0 || pages[i] != pages[i - 1])) {
            bytes += pages[i]->bytes.size() + 2 * overhead;
        }
    }
    return bytes;
}

/// The memory that a value points to. `other` is its counterpart in the other snapshot, or null.
std::size_t heap_bytes(const Type& type, const std::byte* value, const std::byte* other) {
    if (type.trivial) {
        return 0;
    }
    if (type.kind == Kind::string) {
        return as<std::string>(value).size();
    }
    if (type.kind == Kind::grid) {
        return grid_bytes(as<detail::GridPages>(value), other != nullptr ? &as<detail::GridPages>(other) : nullptr);
    }
    std::size_t bytes = 0;
    for (const Member& member : type.members) {
        bytes += heap_bytes(*member.type, value + member.offset, other != nullptr ? other + member.offset : nullptr);
    }
    if (const Elements& elements = type.elements; elements.visit != nullptr) {
        const Type& element = elements.type(type.kind == Kind::variant ? elements.size(value) : 0);
        const std::size_t paired = other != nullptr && elements.data != nullptr ? elements.size(other) : 0;
        if (type.kind == Kind::list) {
            bytes += elements.size(value) * (element.size + (elements.data != nullptr ? 0 : overhead));
        }
        if (std::size_t i = 0; !element.trivial) {
            elements.visit(value, [&](const std::byte* each) {
                bytes += heap_bytes(element, each, i < paired ? elements.data(other) + i * element.size : nullptr);
                ++i;
            });
        }
    }
    return bytes;
}

std::size_t page_bytes(const detail::SnapshotPage& page, const detail::SnapshotPage* other) {
    const std::size_t stride = detail::stride_of(*page.type);
    std::size_t bytes = sizeof page + 2 * overhead + page.count * stride;
    if (!page.type->trivial) {
        detail::for_each_slot(page.present, [&](std::uint32_t slot) {
            const bool paired = other != nullptr && other->has(slot);
            bytes += heap_bytes(*page.type, page.value(slot, stride), paired ? other->value(slot, stride) : nullptr);
        });
    }
    return bytes;
}

}  // namespace

std::size_t count_unshared_bytes(const Snapshot& snapshot, const Snapshot& other) {
    const detail::SnapshotData& ours = snapshot.storage();
    const detail::SnapshotData& theirs = other.storage();
    std::size_t bytes =
        sizeof ours + 3 * overhead + std::span{ours.columns}.size_bytes() + std::span{ours.resources}.size_bytes();
    for (std::uint32_t number = 0; number < ours.columns.size(); ++number) {
        const detail::SnapshotColumn* column = ours.column(number);
        if (column == nullptr || column == theirs.column(number)) {
            continue;
        }
        bytes += sizeof *column + 2 * overhead + std::span{column->pages}.size_bytes();
        for (std::size_t index = 0; index < column->pages.size(); ++index) {
            const detail::SnapshotPage* page = column->pages[index].get();
            const detail::SnapshotPage* counterpart = theirs.page(number, index);
            bytes += page != nullptr && page != counterpart ? page_bytes(*page, counterpart) : 0;
        }
    }
    for (std::size_t number = 0; number < ours.resources.size(); ++number) {
        const detail::SnapshotResource* resource = ours.resources[number].get();
        const auto* counterpart = number < theirs.resources.size() ? theirs.resources[number].get() : nullptr;
        if (resource != nullptr && resource != counterpart) {
            const ValueRef value = resource->value;
            bytes += sizeof *resource + overhead + value.type().size +
                     heap_bytes(value.type(), value.bytes(),
                                counterpart != nullptr ? counterpart->value.ref().bytes() : nullptr);
        }
    }
    return bytes;
}

}  // namespace pinwheel
