#pragma once

#include <pinwheel/events/paint.hpp>
#include "graphics/draw_list.hpp"
#include "views/pixel_snapping.hpp"
#include "views/sprite_run_cache.hpp"
#include "views/visibility_index.hpp"

namespace pinwheel {

/// Draws the Shape, Sprite and Text of each entity, in slot order and then by YSort. A frame costs what is visible and
/// what has changed.
class EntityRenderer {
public:
    /// `scene` is the draw list of `paint.scene`.
    void draw(const Paint& paint, DrawList& scene, const PixelSnapping& snapping);

private:
    VisibilityIndex index_;
    SpriteRunCache run_cache_;
};

}  // namespace pinwheel
