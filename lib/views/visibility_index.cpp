#include "views/visibility_index.hpp"
#include <algorithm>
#include <cmath>
#include "graphics/text/entity_text.hpp"
#include "state/page_changes.hpp"

namespace pinwheel {
namespace {

using detail::page_slots;
using detail::page_words;
using detail::PageBits;

/// Each page is searched for stationary entities once in this many frames, which bounds the work on entities that start
/// and stop often, and spreads the work on a new world.
constexpr std::uint32_t insertion_interval = 16;

/// The components that determine an entity's geometry.
std::array<std::uint32_t, 7> get_geometry_type_numbers() {
    using detail::number_of;
    return {number_of<Position>, number_of<Heading>, number_of<Wraps>,     number_of<Shape>,
            number_of<Sprite>,   number_of<Text>,    number_of<TextFormat>};
}

/// Those of `slots` whose geometry is the same in `first` and `second`.
PageBits keep_unchanged(PageBits slots, std::size_t page_index, const Snapshot& first, const Snapshot& second) {
    for (const std::uint32_t number : get_geometry_type_numbers()) {
        const detail::SnapshotPage* first_page = first.storage().page(number, page_index);
        const detail::SnapshotPage* second_page = second.storage().page(number, page_index);
        if (first_page != second_page && slots != PageBits{}) {
            const PageBits changed = detail::find_changed_slots(first_page, second_page, slots);
            std::ranges::transform(slots, changed, slots.begin(), std::bit_xor{});
        }
    }
    return slots;
}

}  // namespace

float get_bounding_radius(const Appearance& appearance, TextureCache& textures) {
    float radius = 0;
    if (const Shape* shape = appearance.shape; shape != nullptr && shape->visible) {
        radius = std::max(radius, (shape->size.x + shape->size.y) / 2);
    }
    if (const Sprite* sprite = appearance.sprite; sprite != nullptr && sprite->visible && !sprite->image.empty()) {
        const Vec2 size = textures.get_frame(sprite->image, sprite->frame_size, sprite->frame).area.size();
        const float x = size.x * sprite->scale.x * (std::abs(sprite->pivot.x - 0.5F) + 0.5F);
        const float y = size.y * sprite->scale.y * (std::abs(sprite->pivot.y - 0.5F) + 0.5F);
        radius = std::max(radius, std::sqrt(x * x + y * y));
    }
    if (appearance.text != nullptr && appearance.text->visible) {
        radius = std::max(radius, get_entity_text_radius(*appearance.text, appearance.text_format));
    }
    return radius;
}

void VisibilityIndex::update(const Snapshot& world, const Snapshot& before, TextureCache& textures) {
    if (textures.get_layout_revision() != layout_revision_) {
        *this = {};  // The size of an image may have changed.
        layout_revision_ = textures.get_layout_revision();
    }
    if (const detail::SnapshotColumn* positions = world.storage().column(detail::number_of<Position>)) {
        pages_.resize(std::max(pages_.size(), positions->pages.size()));
        summaries_.resize(pages_.size());
    }
    mark_dirty_pages(world, world_);
    mark_dirty_pages(world, before);
    for (std::uint32_t index = 0; index < pages_.size(); ++index) {
        if (std::exchange(summaries_[index].is_dirty, false)) {
            collect_changed(index, world, before);
        }
    }
    remove_changed();
    world_ = world;
    for (std::uint32_t index = update_count_ % insertion_interval; index < pages_.size(); index += insertion_interval) {
        if (summaries_[index].has_unindexed) {
            insert_stationary(index, before, textures);
        }
    }
    ++update_count_;
}

void VisibilityIndex::mark_dirty_pages(const Snapshot& world, const Snapshot& other) {
    for (const std::uint32_t number : get_geometry_type_numbers()) {
        if (world.storage().column(number) != other.storage().column(number)) {
            for (std::size_t index = 0; index < pages_.size(); ++index) {
                summaries_[index].is_dirty |=
                    world.storage().page(number, index) != other.storage().page(number, index);
            }
        }
    }
}

void VisibilityIndex::collect_changed(std::uint32_t page_index, const Snapshot& world, const Snapshot& before) {
    Page& page = pages_[page_index];
    PageBits unchanged = keep_unchanged(page.indexed, page_index, world_, world);
    if (&before.storage() != &world_.storage()) {
        unchanged = keep_unchanged(unchanged, page_index, before, world);
    }
    PageBits changed;
    std::ranges::transform(page.indexed, unchanged, changed.begin(), std::bit_xor{});
    detail::for_each_slot(changed,
                          [&](std::uint32_t slot) { changed_slots_.push_back(page_index * page_slots + slot); });
    page.indexed = unchanged;

    const PageBits& positions = get_present_slots<Position>(world, page_index);
    const PageBits& shapes = get_present_slots<Shape>(world, page_index);
    const PageBits& sprites = get_present_slots<Sprite>(world, page_index);
    const PageBits& texts = get_present_slots<Text>(world, page_index);
    for (std::uint32_t word = 0; word < page_words; ++word) {
        page.drawable[word] = positions[word] & (shapes[word] | sprites[word] | texts[word]);
    }
    summaries_[page_index].has_unindexed = page.drawable != page.indexed;
}

void VisibilityIndex::remove_changed() {
    // After a change of level, starting again costs far less than removing the entities one by one.
    if (2 * changed_slots_.size() > grid_.get_size()) {
        grid_ = {};
        for (std::size_t index = 0; index < pages_.size(); ++index) {
            pages_[index].indexed = {};
            summaries_[index].has_unindexed = pages_[index].drawable != PageBits{};
        }
    } else {
        for (const std::uint32_t slot : changed_slots_) {
            grid_.remove(slot);
        }
    }
    changed_slots_.clear();
}

void VisibilityIndex::insert_stationary(std::uint32_t page_index, const Snapshot& before, TextureCache& textures) {
    Page& page = pages_[page_index];
    // An entity that wraps is drawn at several positions, so it is never indexed.
    PageBits slots = get_present_slots<Wraps>(world_, page_index);
    for (std::uint32_t word = 0; word < page_words; ++word) {
        slots[word] = page.drawable[word] & ~page.indexed[word] & ~slots[word];
    }
    slots = keep_unchanged(slots, page_index, before, world_);
    page.last_inserted = slots;
    page.insertion_update = update_count_;
    for (std::uint32_t word = 0; word < page_words; ++word) {
        const std::uint32_t first_slot = page_index * page_slots + word * detail::word_slots;
        const WordReader<Position> positions{world_, first_slot};
        const AppearanceReader appearances{world_, first_slot};
        for (std::uint64_t remaining = slots[word]; remaining != 0; remaining &= remaining - 1) {
            const std::uint32_t bit = detail::lowest_bit(remaining);
            const float radius = get_bounding_radius(appearances.get_appearance(bit), textures);
            if (grid_.insert(first_slot + bit, *positions.find<Position>(bit), radius)) {
                page.indexed[word] |= detail::bit_of(bit);
            }
        }
    }
    summaries_[page_index].has_unindexed = page.drawable != page.indexed;
}

std::span<const VisibilityIndex::PageCandidates> VisibilityIndex::find_candidates(std::span<const Pane> panes,
                                                                                  float margin) {
    visible_slots_.clear();
    for (const Pane& pane : panes) {
        // Vertices are rounded to floats, whose precision falls with the distance from the origin.
        const float total_margin = margin + 1e-6F * (std::abs(pane.world.x) + std::abs(pane.world.y));
        grid_.query(Rect::around(pane.world.centre(), pane.world.size() + Vec2{2, 2} * total_margin), visible_slots_);
    }
    for (const std::uint32_t slot : visible_slots_) {
        pages_[slot / page_slots].visible[detail::word_in_page(slot)] |= detail::bit_of(slot);
        summaries_[slot / page_slots].has_visible = true;
    }
    candidates_.clear();
    for (std::uint32_t index = 0; index < pages_.size(); ++index) {
        if (std::exchange(summaries_[index].has_visible, false) || summaries_[index].has_unindexed) {
            Page& page = pages_[index];
            const bool has_insertions = page.insertion_update + 1 == update_count_;
            PageCandidates& candidates = candidates_.emplace_back(index);
            for (std::uint32_t word = 0; word < page_words; ++word) {
                candidates.slots[word] = page.visible[word] | (page.drawable[word] & ~page.indexed[word]);
                candidates.unchanged[word] = page.visible[word] & ~(has_insertions ? page.last_inserted[word] : 0);
            }
            page.visible = {};
        }
    }
    return candidates_;
}

}  // namespace pinwheel
