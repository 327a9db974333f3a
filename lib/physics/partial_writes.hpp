#pragma once

// Writes that tell the store which slots they change. A mutable reference from `World::each` or `World::get` makes
// every ChangeTracker compare its whole page, which is wasted where a few movers share their pages with many static
// entities.

#include <pinwheel/state/world.hpp>

namespace pinwheel::detail {

/// Replaces the T of `entity`, which must have one.
template <class T>
void assign_component(World& world, Entity entity, const T& value) {
    Page& page = *world.get_store().page(number_of<T>, entity.slot);
    PageBits slots{};
    slots[word_in_page(entity.slot)] = bit_of(entity.slot);
    world.get_store().mark_slots_written(page, slots);
    page.at<T>(entity.slot) = value;
}

/// As `world.each(function)`, where the first parameter is `T&` and the others are `Filters`, which are read-only.
/// `function` must not use the world.
template <class T, class... Filters, class F>
void update_components(World& world, F function) {
    Store& store = world.get_store();
    const Column* column = store.find_column(number_of<T>);
    for (std::uint32_t index = 0; column != nullptr && index < column->pages.size(); ++index) {
        const PageBits slots = match(Params<Filters..., const T&>::terms,
                                     [&](std::uint32_t number) { return store.page(number, index * page_slots); });
        if (slots != PageBits{}) {
            store.mark_slots_written(*column->pages[index], slots);
        }
    }
    world.each([&](const T& component, Filters... filters) { function(const_cast<T&>(component), filters...); });
}

}  // namespace pinwheel::detail
