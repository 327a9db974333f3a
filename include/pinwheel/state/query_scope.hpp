#pragma once

// `each` on a live world. Each query caches its matching slots, and rescans only pages whose structure changed.

#include <pinwheel/state/store.hpp>

namespace pinwheel::detail {

/// The slots of one page that a loop matches.
struct PageMatches {
    SlotList list;
    PageBits bits{};
};

/// One running `each`.
class QueryScope {
public:
    template <class... Ps>
    QueryScope(Store& store, Params<Ps...> params) : QueryScope{store, get_query_index<Ps...>(), params.terms} {}
    QueryScope(const QueryScope&) = delete;
    QueryScope& operator=(const QueryScope&) = delete;
    ~QueryScope();

    /// What matched when the loop began, for each page index.
    [[nodiscard]] const PageMatches* begin() const { return begin_; }
    [[nodiscard]] const PageMatches* end() const { return end_; }

    using Work = std::function<void(std::uint32_t first_slot, std::span<const std::uint16_t> slots)>;
    /// Distributes the matches over all cores, and meanwhile makes any change to the store an Error.
    /// Throws the exception of the lowest slot that threw.
    void in_parallel(const Work& work) const;

private:
    QueryScope(Store& store, std::size_t query_index, std::span<const Term> terms);
    void refresh(std::span<const Term> terms);

    static std::size_t allocate_query_index();
    template <class... Ps>
    static std::size_t get_query_index() {
        static const std::size_t query_index = allocate_query_index();
        return query_index;
    }

    Store& store_;
    QueryCache& cache_;
    const PageMatches* begin_ = nullptr;
    const PageMatches* end_ = nullptr;
};

/// Gives one parameter of an `each` function its value, for the slots of one page.
template <class P>
class Cursor {
    using T = typename Param<P>::Component;
    static constexpr ParameterKind kind = Param<P>::kind;

public:
    Cursor(Store& store, std::uint32_t first_slot)
        : store_{&store}, first_slot_{first_slot}, page_{store.page(number_of<T>, first_slot)} {
        if constexpr (kind == ParameterKind::entity) {
            values_ = bytes_of(store.generation(first_slot));
        } else if constexpr (kind == ParameterKind::required) {
            values_ = page_->value(0, 0);
        }
    }

    void touch() const {
        if (Param<P>::term.writes && page_ != nullptr) {
            store_->touch(*page_);
        }
    }

    /// Whether a slot that matched when the loop began still does.
    [[nodiscard]] bool still_matches(std::uint32_t at) const {
        if constexpr (kind == ParameterKind::excluded) {
            return find(at) == nullptr;
        } else {
            return kind == ParameterKind::optional || page_->has(at);
        }
    }

    decltype(auto) operator[](std::size_t at) const {
        if constexpr (kind == ParameterKind::entity) {
            return Entity{static_cast<std::uint32_t>(first_slot_ + at), (&as<EntityGeneration>(values_))[at].value};
        } else if constexpr (kind == ParameterKind::excluded) {
            return P{};
        } else if constexpr (kind == ParameterKind::optional) {
            return find(static_cast<std::uint32_t>(at));
        } else {
            // As arrays of two types, the compiler knows that two columns do not overlap, and vectorises at -O2.
            return as<T[page_slots]>(values_)[std::is_empty_v<T> ? 0 : at];
        }
    }

private:
    // The loop itself may create a page that was not there.
    [[nodiscard]] T* find(std::uint32_t at) const {
        Page* page = page_ != nullptr ? page_ : store_->page(number_of<T>, first_slot_);
        return page != nullptr && page->has(at) ? &page->at<T>(at) : nullptr;
    }

    Store* store_;
    std::uint32_t first_slot_;
    Page* page_;
    std::byte* values_ = nullptr;
};

// Where the function changes no structure, the compiler removes every check of the revision.
template <class F, class... Ps>
void visit_page(const Store& store, Revision initial_revision, std::uint32_t first_slot,
                std::span<const std::uint16_t> slots, F& function, const Cursor<Ps>... cursors) {
    (cursors.touch(), ...);
    std::size_t done = 0;
    if (store.revision() == initial_revision && slots.size() == page_slots) {
#pragma GCC unroll 4
        while (done < page_slots) {
            function(cursors[done]...);
            ++done;
            if (store.revision() != initial_revision) {
                break;
            }
        }
    }
    for (; done < slots.size(); ++done) {
        const std::uint32_t at = slots[done];
        if (store.revision() == initial_revision ||
            ((cursors.still_matches(at) && ...) &&
             (Params<Ps...>::requires_component || store.page(number_of<EntityAlive>, first_slot)->has(at))))
            [[likely]] {
            function(cursors[at]...);
        }
    }
}

template <class F, class... Ps>
void visit(Store& store, F& function, Params<Ps...> params) {
    const QueryScope loop{store, params};
    const Revision initial_revision = store.revision();
    std::uint32_t first_slot = 0;
    for (const PageMatches& page : loop) {
        if (const std::span<const std::uint16_t> slots = page.list.slots(); !slots.empty()) {
            visit_page(store, initial_revision, first_slot, slots, function, Cursor<Ps>{store, first_slot}...);
        }
        first_slot += page_slots;
    }
}

template <class F, class... Ps>
void visit_in_parallel(Store& store, const F& function, Params<Ps...> params) {
    const QueryScope loop{store, params};
    std::uint32_t touched = 0;
    for (const PageMatches& page : loop) {
        if (!page.list.slots().empty()) {
            (Cursor<Ps>{store, touched}.touch(), ...);
        }
        touched += page_slots;
    }
    loop.in_parallel([&](std::uint32_t first_slot, std::span<const std::uint16_t> slots) {
        [&](const auto... cursors) {
            for (const std::size_t at : slots) {
                function(cursors[at]...);
            }
        }(Cursor<Ps>{store, first_slot}...);
    });
}

}  // namespace pinwheel::detail
