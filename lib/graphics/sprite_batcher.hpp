#pragma once

#include <pinwheel/components/render_components.hpp>
#include "graphics/draw_list.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {

/// The rectangle of `sprite` relative to its position, before rotation. `size` is that of its frame, in pixels.
inline Rect get_sprite_area(const Sprite& sprite, Vec2 size) {
    const float width = size.x * (sprite.flip_x ? -sprite.scale.x : sprite.scale.x);
    const float height = size.y * (sprite.flip_y ? -sprite.scale.y : sprite.scale.y);
    return {-width * sprite.pivot.x, -height * sprite.pivot.y, width, height};
}

/// An upper bound on the distance from the origin to a point of `area`.
inline float get_extent(const Rect& area) {
    return std::abs(area.x) + std::abs(area.y) + std::abs(area.width) + std::abs(area.height);
}

/// Appends sprites that have no material to a DrawList in blocks, which is faster than `Canvas::sprite`.
/// Call `flush` before anything else is appended to the list, and at the end.
class SpriteBatcher {
public:
    /// A sprite whose diagonal is inside `visible_area` needs no further visibility test.
    SpriteBatcher(DrawList& list, const Rect& visible_area) : list_{list}, visible_area_{visible_area} {}

    /// Draws what `Canvas::sprite` would, on `sprite.layer`.
    [[gnu::always_inline]] void add(Vec2 position, const Sprite& sprite, float angle) {
        if (!sprite.visible || sprite.image.empty()) {
            return;
        }
        const AtlasRegion region = list_.get_texture_cache().get_frame(sprite.image, sprite.frame_size, sprite.frame);
        const Rect area = get_sprite_area(sprite, region.area.size());
        if (sprite.tint.a == 0 || !list_.may_be_visible(position, get_extent(area))) {
            return;
        }
        const auto [first, second, third, fourth] = Transform{position, angle + sprite.rotation}(area);
        if (!(visible_area_.contains(first) && visible_area_.contains(third)) &&
            !list_.is_visible(std::array{first, second, third, fourth})) {
            return;
        }
        if (quad_count_ == quads_.size() || sprite.layer != layer_ || region.page != texture_) {
            flush();
            layer_ = sprite.layer;
            texture_ = region.page;
        }
        const Rect& source = region.area;
        const Color tint = sprite.tint;
        Quad& quad = quads_[quad_count_++];
        quad[0] = {first, tint, {source.x, source.y}};
        quad[1] = {second, tint, {source.right(), source.y}};
        quad[2] = {third, tint, {source.right(), source.bottom()}};
        quad[3] = {fourth, tint, {source.x, source.bottom()}};
    }

    void flush() {
        if (quad_count_ > 0) {
            list_.add_quads(layer_, texture_, std::span{quads_}.first(quad_count_));
            quad_count_ = 0;
        }
    }

private:
    DrawList& list_;
    Rect visible_area_;
    int layer_ = 0;
    TextureId texture_ = 0;
    std::size_t quad_count_ = 0;
    std::array<Quad, 64> quads_;
};

}  // namespace pinwheel
