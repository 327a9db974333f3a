#include <pinwheel/state/query_scope.hpp>

namespace pinwheel::detail {

/// The matching slots of one query signature.
struct QueryCache {
    std::vector<PageMatches> pages;
    Revision revision{};
    bool running = false;
    std::shared_ptr<QueryCache> inner;  // For a loop of this kind inside this one.
};

namespace {

QueryCache& acquire_query_cache(std::vector<std::shared_ptr<QueryCache>>& all, std::size_t kind) {
    if (kind >= all.size()) {
        all.resize(kind + 1);
    }
    std::shared_ptr<QueryCache>* destination = &all[kind];
    while (*destination && (*destination)->running) {
        destination = &(*destination)->inner;
    }
    if (!*destination) {
        *destination = std::make_shared<QueryCache>();
    }
    return **destination;
}

}  // namespace

std::size_t QueryScope::allocate_query_index() {
    static std::atomic<std::size_t> kinds{0};
    return kinds++;
}

QueryScope::QueryScope(Store& store, std::size_t kind, std::span<const Term> terms)
    : store_{store}, cache_{(store.require_not_parallel(), acquire_query_cache(store.query_caches_, kind))} {
    if (cache_.revision != store.revision_) {
        refresh(terms);
    }
    begin_ = cache_.pages.data();
    end_ = begin_ + cache_.pages.size();
    cache_.running = true;
    ++store.running_query_count_;
}

void QueryScope::refresh(std::span<const Term> terms) {
    const std::size_t known = cache_.pages.size();
    cache_.pages.resize(page_count(terms, [&](std::uint32_t number) { return store_.pages(number).size(); }));
    for (std::uint32_t index = 0; index < cache_.pages.size(); ++index) {
        if (index < known && store_.page_revisions_[index] <= cache_.revision) {
            continue;
        }
        const PageBits bits = match(terms, [&](std::uint32_t number) {
            Page* page = store_.page(number, index * page_slots);
            if (page != nullptr && page->dirty_state == DirtyState::structure_changed) {
                page->dirty_state = DirtyState::values_changed;  // So that its next change moves the revision again.
            }
            return page;
        });
        if (PageMatches& page = cache_.pages[index]; page.bits != bits) {
            page.list.assign(bits);
            page.bits = bits;
        }
    }
    cache_.revision = store_.revision_;
}

QueryScope::~QueryScope() {
    cache_.running = false;
    if (--store_.running_query_count_ == 0) {
        for (const std::uint32_t slot : store_.pending_free_slots_) {
            store_.free_slot(slot);
        }
        store_.pending_free_slots_.clear();
    }
}

}  // namespace pinwheel::detail
