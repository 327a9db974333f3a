#pragma once

#include <deque>
#include <pinwheel/graphics/canvas.hpp>
#include "graphics/draw_list.hpp"

namespace pinwheel {

/// The draw lists of one frame's render targets, in the order in which they were requested.
class RenderTargetQueue {
public:
    struct Entry {
        DrawList list;
        Name name{};
        AtlasRegion region{};
        std::optional<Color> clear_color{};
    };

    explicit RenderTargetQueue(TextureCache& texture_cache) : texture_cache_{texture_cache} {}

    /// Creates or resizes the render target `name`, and returns an empty list in its pixel coordinates.
    DrawList& add(Name name, Vec2 size, const RenderTargetOptions& options);
    /// Removes every entry, and keeps their memory for the next frame.
    void clear() { count_ = 0; }

    [[nodiscard]] auto begin() { return entries_.begin(); }
    [[nodiscard]] auto end() { return entries_.begin() + static_cast<std::ptrdiff_t>(count_); }

private:
    TextureCache& texture_cache_;
    std::deque<Entry> entries_;
    std::size_t count_ = 0;
};

}  // namespace pinwheel
