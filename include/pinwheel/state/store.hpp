#pragma once

#include <pinwheel/state/snapshot.hpp>

namespace pinwheel::detail {

/// Increases when a component is added or removed. It is a type of its own so that the compiler knows that writing a
/// component cannot change it, and can then vectorise a loop that checks it.
enum class Revision : std::uint64_t {};

class QueryScope;
struct QueryCache;

/// The entities and components of a World.
class Store {
public:
    Store();
    Store(Store&&) noexcept;
    Store& operator=(Store&&) noexcept;
    ~Store();

    [[nodiscard]] Page* page(std::uint32_t number, std::uint32_t slot) const {
        if (number >= columns_.size()) {
            return nullptr;
        }
        const auto& pages = columns_[number].pages;
        return slot / page_slots < pages.size() ? pages[slot / page_slots].get() : nullptr;
    }

    /// The generation of a slot that has been used.
    [[nodiscard]] EntityGeneration& generation(std::uint32_t slot) const {
        return generations_[slot / page_slots][slot % page_slots];
    }

    /// The page that holds the entity's component, or null if it has none.
    [[nodiscard]] Page* find_component_page(std::uint32_t number, Entity entity) const {
        Page* found = page(number, entity.slot);
        return found != nullptr && found->has(entity.slot) && generation(entity.slot).value == entity.generation
                   ? found
                   : nullptr;
    }

    /// Marks `page` as dirty and open. Call it before returning a mutable reference into the page.
    void touch(Page& page) {
        if ((static_cast<std::uint8_t>(page.dirty_state) & page.open_mask) == 0) [[unlikely]] {
            open_page(page);
        }
    }

    /// Gives a slot a component, or replaces the one that it has. `keeps_reference` says whether the caller may write
    /// through the result.
    template <bool keeps_reference = false, class T>
    T& put(std::uint32_t slot, T&& value) {
        Page* found = page(number_of<T>, slot);
        Page& to = found != nullptr ? *found : add_page(named_type<T>(), slot);
        T& destination = to.at<T>(slot);
        if (to.has(slot)) {
            touch(to);
            return destination = std::forward<T>(value);
        }
        prepare_structure_change(to, slot);
        if constexpr (keeps_reference) {
            touch(to);
        }
        new (&destination) T(std::forward<T>(value));
        to.present[word_in_page(slot)] |= bit_of(slot);
        ++to.count;
        return destination;
    }

    /// Removes the component in `slot`, which must be present.
    void erase(Page& page, std::uint32_t slot) {
        prepare_structure_change(page, slot);
        page.present[word_in_page(slot)] &= ~bit_of(slot);
        --page.count;
        if (!page.type->trivial) {
            page.type->destroy(page.value(slot, stride_of(*page.type)));
        }
    }

    /// Allocates the lowest free slot.
    std::uint32_t spawn();
    void destroy(Entity entity);
    [[nodiscard]] std::size_t component_count(std::uint32_t slot) const;
    [[nodiscard]] std::size_t count(const Type& type) const;
    [[nodiscard]] Entity first(const Type& type) const;
    [[nodiscard]] Revision revision() const { return revision_; }

    /// Whether each_parallel is running.
    [[nodiscard]] bool parallel() const { return parallel_; }
    void require_not_parallel() const {
        if (parallel_) [[unlikely]] {
            throw_parallel();
        }
    }

    /// Marks `page` as dirty for a write that changes only the values in `slots`, and that ends before any cache next
    /// reads the page. Unlike `touch`, it spares caches from comparing the other slots.
    void mark_slots_written(Page& page, const PageBits& slots);
    /// Returns the latest stamp of any page.
    [[nodiscard]] WriteStamp get_write_stamp() const { return write_stamp_; }
    /// Returns the column of the type with that number, or null.
    [[nodiscard]] const Column* find_column(std::uint32_t number) const {
        return number < columns_.size() ? &columns_[number] : nullptr;
    }
    /// Makes the next insertion into `page`, or removal from it, take a new stamp. Call it when reading the stamp.
    static void rearm_write_stamp(Page& page) {
        if (page.dirty_state == DirtyState::structure_changed) {
            page.dirty_state = DirtyState::values_changed;
        }
    }
    /// Calls `function`, and then closes the pages that it opened. No reference that it takes may outlive the call.
    template <class F>
    void run_in_write_scope(const F& function) {
        const std::size_t open_page_count = open_pages_.size();
        function();
        if (open_pages_.size() > open_page_count) {
            close_pages(open_page_count);
        }
    }

    void write_snapshot(SnapshotData& into);
    void restore_snapshot(const SnapshotData& from);

private:
    friend class QueryScope;

    void prepare_structure_change(Page& page, std::uint32_t slot) {
        if (page.dirty_state != DirtyState::structure_changed) [[unlikely]] {
            mark_structure_changed(page, slot);
        }
    }
    [[nodiscard]] std::span<const std::unique_ptr<Page, FreePage>> pages(std::uint32_t number) const;
    void stamp_page(Page& page);
    void mark_written(Page& page);
    void open_page(Page& page);
    void close_pages(std::size_t remaining_count);
    void mark_structure_changed(Page& page, std::uint32_t slot);
    Page& add_page(const Type& type, std::uint32_t slot);
    void drop_page(Column& column, std::size_t index);
    [[noreturn]] static void throw_parallel();
    void find_free_word();
    void free_slot(std::uint32_t slot);
    void require_no_running_query(std::string_view what) const;
    void write_snapshot(Column& column);
    void clear_dirty_flags(Column& column);
    void restore_snapshot(Column& column, const std::shared_ptr<const SnapshotColumn>& from);

    std::vector<Column> columns_;                 // By Type::number.
    std::vector<std::vector<Page*>> pages_at_;    // For each page index, its pages of components.
    std::vector<EntityGeneration*> generations_;  // For each page index, the values of that column.
    std::vector<Revision> page_revisions_;        // For each page index, the revision of its last structural change.
    Revision revision_{};
    WriteStamp write_stamp_{};
    std::vector<Page*> open_pages_;  // In order of opening. A snapshot or restore closes them all.

    std::vector<std::uint64_t> occupied_slots_;  // A bit for each slot that spawn may not use.
    std::size_t first_free_word_ = 0;            // No earlier word has a free slot.
    std::size_t used_slots_ = 0;                 // How many have a generation.
    // Slots freed inside a loop wait until it ends, so the loop's references never alias a new entity.
    std::vector<std::uint32_t> pending_free_slots_;
    std::vector<std::shared_ptr<QueryCache>> query_caches_;  // By query index.
    int running_query_count_ = 0;
    bool parallel_ = false;
};

}  // namespace pinwheel::detail
