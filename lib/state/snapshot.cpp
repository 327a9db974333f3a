#include <algorithm>
#include <pinwheel/state/snapshot.hpp>
#include "core/cached.hpp"
#include "reflection/binary_codec.hpp"

namespace pinwheel {
namespace {

using detail::SnapshotColumn;
using detail::SnapshotPage;

const std::shared_ptr<const detail::SnapshotData>& get_empty_storage() {
    static const auto empty =
        std::make_shared<const detail::SnapshotData>(detail::SnapshotData{std::make_shared<GameInfo>(), {}, {}});
    return empty;
}

std::uint64_t get_hash(const SnapshotPage& page) {
    return cached(page.hash, [&] {
        return hash_values(*page.type, page.values, page.count,
                           {reinterpret_cast<const char*>(page.present.data()), sizeof page.present});
    });
}

std::uint64_t get_hash(const SnapshotColumn& column) {
    return cached(column.hash, [&] {
        std::uint64_t hash = hash_bytes(column.type->hash_name);
        for (const auto& page : column.pages) {
            const std::array parts{hash, page ? get_hash(*page) : 0};
            hash = hash_bytes({reinterpret_cast<const char*>(parts.data()), sizeof parts});
        }
        return hash;
    });
}

// A default resource adds nothing, so it hashes as an absent one does.
std::uint64_t get_hash(const detail::SnapshotResource& resource) {
    const Type& type = resource.value.type();
    return cached(resource.hash,
                  [&] { return resource.value.ref().hash() - ValueRef{type, type.default_value}.hash() + 1; }) -
           1;
}

std::vector<ValueRef> sort_by_name(std::vector<ValueRef> values) {
    std::ranges::sort(values, {}, &ValueRef::name);
    return values;
}

}  // namespace

std::size_t detail::SnapshotData::page_count(std::span<const Term> terms) const {
    return detail::page_count(terms, [&](std::uint32_t number) {
        const SnapshotColumn* found = column(number);
        return found != nullptr ? found->pages.size() : 0;
    });
}

detail::PageBits detail::SnapshotData::match(std::span<const Term> terms, std::size_t index) const {
    return detail::match(terms, [&](std::uint32_t number) { return page(number, index); });
}

Snapshot::Snapshot() : storage_{get_empty_storage()} {}

Snapshot::~Snapshot() = default;

// A sum, because the order of the tables differs between builds.
std::uint64_t Snapshot::hash() const {
    std::uint64_t sum = 0;
    for (const auto& column : storage_->columns) {
        sum += column ? get_hash(*column) : 0;
    }
    for (const auto& resource : storage_->resources) {
        sum += resource ? get_hash(*resource) : 0;
    }
    return sum;
}

std::vector<ValueRef> Snapshot::components(Entity entity) const {
    std::vector<ValueRef> found;
    for (std::uint32_t number = 0; alive(entity) && number < storage_->columns.size(); ++number) {
        const SnapshotPage* page = storage_->page(number, entity.slot / detail::page_slots);
        if (page != nullptr && page->has(entity.slot) && !detail::is_bookkeeping(*page->type)) {
            found.emplace_back(*page->type, page->value(entity.slot, detail::stride_of(*page->type)));
        }
    }
    return sort_by_name(std::move(found));
}

std::vector<ValueRef> Snapshot::resources() const {
    std::vector<ValueRef> found;
    for (const auto& resource : storage_->resources) {
        if (resource) {
            found.push_back(resource->value);
        }
    }
    return sort_by_name(std::move(found));
}

std::size_t Snapshot::count_of(const Type& type) const {
    const SnapshotColumn* column = storage_->column(type.number);
    return column != nullptr ? column->count : 0;
}

Entity Snapshot::first_of(const Type& type) const {
    for (std::uint32_t index = 0; storage_->column(type.number) != nullptr; ++index) {
        if (const SnapshotPage* page = storage_->page(type.number, index)) {
            const std::uint32_t slot = detail::lowest_slot(page->present);
            return {index * detail::page_slots + slot, storage_->generations(index)[slot].value};
        }
    }
    return {};
}

const std::byte* Snapshot::read_resource(const Type& type) const {
    const auto& resources = storage_->resources;
    const bool is_present = type.number < resources.size() && resources[type.number];
    return is_present ? resources[type.number]->value.ref().bytes() : type.default_value;
}

}  // namespace pinwheel
