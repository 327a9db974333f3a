#pragma once

#include <pinwheel/graphics/pane.hpp>
#include "graphics/texture_cache.hpp"
#include "views/loose_grid.hpp"
#include "views/render_columns.hpp"

namespace pinwheel {

/// An upper bound on the distance from an entity's position to its geometry, at any heading, in world units. Throws
/// `Error` if the image or the frame of its Sprite is invalid.
float get_bounding_radius(const Appearance& appearance, TextureCache& textures);

/// Finds the entities that may be visible, without visiting the stationary ones that are not.
///
/// An entity is in the spatial index only while it is the same in both ticks of the frame as when it was inserted.
/// Every other one is always a candidate, which costs a moving entity less than updating the index would. The state
/// comes only from comparing snapshots, so a load or a seek needs no special case.
class VisibilityIndex {
public:
    /// The candidates among the slots of one page.
    struct PageCandidates {
        std::uint32_t page_index = 0;
        detail::PageBits slots{};
        detail::PageBits unchanged{};  ///< Those that have been in the index since before the last `update`.
    };

    /// Call it once a frame. It skips the pages that the snapshots share. Throws as `get_bounding_radius` does.
    void update(const Snapshot& world, const Snapshot& before, TextureCache& textures);
    /// The entities that may be within `margin` world units of one of `panes`, in page order. The result is valid until
    /// the next call.
    std::span<const PageCandidates> find_candidates(std::span<const Pane> panes, float margin);

private:
    struct Page {
        detail::PageBits drawable{};
        detail::PageBits indexed{};
        detail::PageBits visible{};  // Empty outside find_candidates.
        detail::PageBits last_inserted{};
        std::uint32_t insertion_update = 0;  // The update that inserted `last_inserted`.
    };
    /// Stored apart from the pages, because each frame reads all of these.
    struct PageSummary {
        bool has_unindexed = false;
        bool has_visible = false;
        bool is_dirty = false;
    };

    void mark_dirty_pages(const Snapshot& world, const Snapshot& other);
    void collect_changed(std::uint32_t page_index, const Snapshot& world, const Snapshot& before);
    void remove_changed();
    void insert_stationary(std::uint32_t page_index, const Snapshot& before, TextureCache& textures);

    Snapshot world_;  // Of the last update.
    std::uint64_t layout_revision_ = 0;
    std::uint32_t update_count_ = 0;
    std::vector<Page> pages_;
    std::vector<PageSummary> summaries_;
    LooseGrid grid_;
    std::vector<std::uint32_t> changed_slots_;
    std::vector<std::uint32_t> visible_slots_;
    std::vector<PageCandidates> candidates_;
};

}  // namespace pinwheel
