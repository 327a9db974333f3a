#pragma once

#include <pinwheel/state/world_read_api.hpp>

namespace pinwheel {

namespace detail {

struct SourceSchema;

/// What a Snapshot holds. Both tables are indexed by Type::number, and may have nulls.
struct SnapshotData {
    std::shared_ptr<const GameInfo> game;
    std::vector<std::shared_ptr<const SnapshotColumn>> columns;
    std::vector<std::shared_ptr<const SnapshotResource>> resources;
    std::shared_ptr<const SourceSchema> source_schema{};  ///< Null unless this was decoded from a save.

    [[nodiscard]] const SnapshotColumn* column(std::uint32_t number) const {
        return number < columns.size() ? columns[number].get() : nullptr;
    }
    [[nodiscard]] const SnapshotPage* page(std::uint32_t number, std::size_t index) const {
        const SnapshotColumn* found = column(number);
        return found != nullptr && index < found->pages.size() ? found->pages[index].get() : nullptr;
    }
    /// The generations of the slots in a page, or null past the last page.
    [[nodiscard]] const EntityGeneration* generations(std::size_t index) const {
        const SnapshotPage* found = page(number_of<EntityGeneration>, index);
        return found != nullptr ? &as<EntityGeneration>(found->values) : nullptr;
    }
    [[nodiscard]] std::size_t page_count(std::span<const Term> terms) const;
    [[nodiscard]] PageBits match(std::span<const Term> terms, std::size_t index) const;
};

/// Gives one parameter of an `each` function its value, for the slots of one word.
template <class P>
class SnapshotCursor {
    using T = typename Param<P>::Component;

public:
    SnapshotCursor(const SnapshotData& storage, std::uint32_t first_slot) : first_slot_{first_slot} {
        if constexpr (Param<P>::kind == ParameterKind::entity) {
            values_ = bytes_of(storage.generations(first_slot / page_slots)[first_slot % page_slots]);
        } else if (const SnapshotPage* page = storage.page(number_of<T>, first_slot / page_slots)) {
            present_ = page->present[word_in_page(first_slot)];
            values_ = page->values + page->before[word_in_page(first_slot)] * stride<T>;
        }
    }

    decltype(auto) operator[](std::uint32_t bit) const {
        if constexpr (Param<P>::kind == ParameterKind::entity) {
            return Entity{first_slot_ + bit, (&as<EntityGeneration>(values_))[bit].value};
        } else if constexpr (Param<P>::kind == ParameterKind::excluded) {
            return P{};
        } else if constexpr (Param<P>::kind == ParameterKind::optional) {
            return (present_ & bit_of(bit)) != 0 ? &value(bit) : nullptr;
        } else {
            return value(bit);
        }
    }

private:
    [[nodiscard]] const T& value(std::uint32_t bit) const {
        return as<T>(values_ + (present_ == full_word ? bit : count_bits(present_ & (bit_of(bit) - 1))) * stride<T>);
    }

    std::uint32_t first_slot_;
    std::uint64_t present_ = 0;
    const std::byte* values_ = nullptr;
};

}  // namespace detail

/// A world as it was at one moment. It never changes, is cheap to copy, and any thread may read it.
/// It has World's read-only API: alive, has, get, find, each, count, first, single, resource, data, tick, input.
class Snapshot : public detail::WorldReadApi {
public:
    /// An empty world.
    Snapshot();
    explicit Snapshot(std::shared_ptr<const detail::SnapshotData> storage) : storage_{std::move(storage)} {}
    // There is no move, so that no snapshot is ever left holding nothing.
    Snapshot(const Snapshot&) = default;
    Snapshot& operator=(const Snapshot&) = default;
    ~Snapshot();

    /// The entity's T, or null.
    template <class T>
    [[nodiscard]] const T* find(Entity entity) const {
        using Component = typename detail::Param<const T&>::Component;
        const std::size_t index = entity.slot / detail::page_slots;
        const detail::SnapshotPage* page = storage_->page(detail::number_of<Component>, index);
        if (page == nullptr || !page->has(entity.slot) ||
            storage_->generations(index)[entity.slot % detail::page_slots].value != entity.generation) {
            return nullptr;
        }
        return &detail::as<Component>(page->value(entity.slot, detail::stride<Component>));
    }

    /// Calls the function for each entity that has what its parameters ask for, in slot order. See World::each.
    template <class F>
    void each(F function) const {
        visit(function, detail::params_for<F>());
    }

    /// A hash of the whole state that is the same on every machine.
    [[nodiscard]] std::uint64_t hash() const;
    /// The whole state as JSON, as `--dump` writes it.
    [[nodiscard]] std::string json() const;
    /// The entity's components, in order of name.
    [[nodiscard]] std::vector<ValueRef> components(Entity entity) const;
    /// The resources that the world has used, in order of name.
    [[nodiscard]] std::vector<ValueRef> resources() const;
    /// The game that this is a world of.
    [[nodiscard]] const GameInfo& game() const { return *storage_->game; }

    /// The storage, for the library's own use.
    [[nodiscard]] const detail::SnapshotData& storage() const { return *storage_; }

private:
    friend class detail::WorldReadApi;

    [[nodiscard]] std::size_t count_of(const Type& type) const;
    [[nodiscard]] Entity first_of(const Type& type) const;
    [[nodiscard]] const std::byte* read_resource(const Type& type) const;

    template <class F, class... Ps>
    void visit(F& function, detail::Params<Ps...> params) const {
        static_assert(!params.writes, "a snapshot cannot be changed: take its components as const");
        const Snapshot kept = *this;  // The function may assign to this snapshot.
        const detail::SnapshotData& storage = kept.storage();
        const std::size_t pages = storage.page_count(params.terms);
        for (std::uint32_t page = 0; page < pages; ++page) {
            std::uint32_t first_slot = page * detail::page_slots;
            for (std::uint64_t word : storage.match(params.terms, page)) {
                if (word != 0) {
                    [&](const auto... cursors) {
                        for (; word != 0; word &= word - 1) {
                            function(cursors[detail::lowest_bit(word)]...);
                        }
                    }(detail::SnapshotCursor<Ps>{storage, first_slot}...);
                }
                first_slot += detail::word_slots;
            }
        }
    }

    std::shared_ptr<const detail::SnapshotData> storage_;
};

}  // namespace pinwheel
