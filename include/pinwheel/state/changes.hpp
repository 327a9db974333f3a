#pragma once

#include <pinwheel/state/snapshot.hpp>

namespace pinwheel {

struct Changes;

namespace detail {
Changes changes(const Snapshot& before, const Snapshot& after, std::initializer_list<const Type*> types);
}

/// Some entities of a snapshot, in slot order, for a range-based for loop.
class EntityRange {
    struct Part {
        detail::SlotList list;
        std::uint32_t first_slot = 0;
        const detail::EntityGeneration* generations = nullptr;
    };

public:
    /// Gives each Entity by value.
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Iterator(const Part* first, std::size_t count) : part_{first}, left_{count} { enter(); }

        Entity operator*() const { return {part_->first_slot + *at_, part_->generations[*at_].value}; }
        Iterator& operator++() {
            if (++at_ == end_) [[unlikely]] {
                ++part_;
                --left_;
                enter();
            }
            return *this;
        }
        Iterator operator++(int) { return std::exchange(*this, ++Iterator{*this}); }
        friend bool operator==(const Iterator& a, const Iterator& b) {
            return a.left_ == b.left_ && (b.left_ == 0 || a.at_ == b.at_);
        }

    private:
        void enter() {
            if (left_ != 0) {
                at_ = part_->list.slots().data();
                end_ = at_ + part_->list.slots().size();
            }
        }

        const Part* part_ = nullptr;
        std::size_t left_ = 0;  // Parts, with this one.
        const std::uint16_t* at_ = nullptr;
        const std::uint16_t* end_ = nullptr;
    };

    [[nodiscard]] Iterator begin() const { return {parts_.data(), parts_.size()}; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

private:
    friend Changes detail::changes(const Snapshot&, const Snapshot&, std::initializer_list<const Type*>);
    void append(const Snapshot& snapshot, std::uint32_t page, const detail::PageBits& bits);

    Snapshot snapshot_;  // Keeps the generations.
    std::vector<Part> parts_;
    std::size_t size_ = 0;
};

/// How the entities that have some components differ between two snapshots.
struct Changes {
    EntityRange added;    ///< They have all the components now, and did not.
    EntityRange changed;  ///< They have them in both, and one has another value.
    EntityRange removed;  ///< They had all the components, and do not now. Their values are in `before`.
};

/// Compares the entities that have all of these components. Pages that the snapshots share cost nothing.
template <class T, class... More>
Changes changes(const Snapshot& before, const Snapshot& after) {
    return detail::changes(before, after, {&detail::named_type<T>(), &detail::named_type<More>()...});
}

/// Describes the first difference between two snapshots, with both values, such as
/// `entity 4:0, Position.x: 1.0 against 2.0`. Nothing if they are the same.
std::optional<std::string> first_difference(const Snapshot& a, const Snapshot& b);

}  // namespace pinwheel
