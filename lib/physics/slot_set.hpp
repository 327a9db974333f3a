#pragma once

#include <algorithm>
#include <pinwheel/state/pages.hpp>

namespace pinwheel::detail {

/// A set of entity slots, one bit each. A second level of bits marks the words in use, so a sparse set is cheap to
/// iterate and to clear.
class SlotSet {
public:
    [[nodiscard]] std::uint64_t get_word(std::size_t word_index) const {
        return word_index < words_.size() ? words_[word_index] : 0;
    }
    [[nodiscard]] bool contains(std::uint32_t slot) const { return (get_word(slot / word_slots) & bit_of(slot)) != 0; }
    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        for_each_bit(used_words_, [&](std::uint32_t index) { total += count_bits(words_[index]); });
        return total;
    }

    void insert_word(std::size_t word_index, std::uint64_t bits) {
        if (bits == 0) {
            return;
        }
        if (word_index >= words_.size()) {
            words_.resize(word_index + 1);
            used_words_.resize(word_index / word_slots + 1);
        }
        words_[word_index] |= bits;
        used_words_[word_index / word_slots] |= bit_of(static_cast<std::uint32_t>(word_index));
    }
    void insert(std::uint32_t slot) { insert_word(slot / word_slots, bit_of(slot)); }
    void insert(const SlotSet& other) {
        for_each_bit(other.used_words_, [&](std::uint32_t index) { insert_word(index, other.words_[index]); });
    }
    void erase(std::uint32_t slot) {
        if (contains(slot)) {
            words_[slot / word_slots] &= ~bit_of(slot);
        }
    }
    void clear() {
        for_each_bit(used_words_, [&](std::uint32_t index) { words_[index] = 0; });
        std::ranges::fill(used_words_, 0);
    }

    /// Calls `visit(slot)` in ascending order. `visit` must not change the set.
    template <class F>
    void for_each(F visit) const {
        for_each_bit(used_words_, [&](std::uint32_t index) {
            for (std::uint64_t bits = words_[index]; bits != 0; bits &= bits - 1) {
                visit(index * word_slots + lowest_bit(bits));
            }
        });
    }

private:
    template <class F>
    static void for_each_bit(const std::vector<std::uint64_t>& words, F visit) {
        for (std::uint32_t index = 0; index < words.size(); ++index) {
            for (std::uint64_t bits = words[index]; bits != 0; bits &= bits - 1) {
                visit(index * word_slots + lowest_bit(bits));
            }
        }
    }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> used_words_;
};

}  // namespace pinwheel::detail
