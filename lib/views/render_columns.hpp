#pragma once

#include <pinwheel/components/material.hpp>
#include <pinwheel/components/render_components.hpp>
#include <pinwheel/components/text_format.hpp>
#include <pinwheel/components/transform.hpp>
#include <pinwheel/state/snapshot.hpp>
#include <tuple>

namespace pinwheel {

/// Reads the components of the 64 slots that share one word of a page, with one page look-up for each type.
template <class... Components>
class WordReader {
public:
    /// `first_slot` is a multiple of 64.
    WordReader(const Snapshot& world, std::uint32_t first_slot)
        : cursors_{detail::SnapshotCursor<const Components*>{world.storage(), first_slot}...} {}

    /// The T of the slot `bit` places after the first, or null.
    template <class T>
    [[nodiscard]] const T* find(std::uint32_t bit) const {
        return std::get<detail::SnapshotCursor<const T*>>(cursors_)[bit];
    }

private:
    std::tuple<detail::SnapshotCursor<const Components*>...> cursors_;
};

/// The slots of page `page_index` that have a T.
template <class T>
const detail::PageBits& get_present_slots(const Snapshot& world, std::size_t page_index) {
    static constexpr detail::PageBits none{};
    const detail::SnapshotPage* page = world.storage().page(detail::number_of<T>, page_index);
    return page != nullptr ? page->present : none;
}

/// What an entity looks like. Each member is null if the entity lacks that component.
struct Appearance {
    const Shape* shape = nullptr;
    const Sprite* sprite = nullptr;
    const Text* text = nullptr;
    const TextFormat* text_format = nullptr;
    const Material* material = nullptr;
};

/// Reads the Appearance of the slots of one word.
class AppearanceReader : WordReader<Shape, Sprite, Text, TextFormat, Material> {
public:
    using WordReader::WordReader;

    [[nodiscard]] Appearance get_appearance(std::uint32_t bit) const {
        return {find<Shape>(bit), find<Sprite>(bit), find<Text>(bit), find<TextFormat>(bit), find<Material>(bit)};
    }
};

}  // namespace pinwheel
