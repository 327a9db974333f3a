#include "graphics/draw_list.hpp"
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "graphics/quad_clipping.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {

Rect get_bounding_box(std::span<const Vec2> points) {
    Vec2 low = points.front();
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

void DrawList::begin(std::span<const Rect> visible_rects, float pixel_size, std::span<const Pane> screen_panes) {
    visible_rects_.assign(visible_rects.begin(), visible_rects.end());
    screen_panes_ = screen_panes;
    bounds_ = visible_rects.empty() ? Rect{} : visible_rects.front();
    for (const Rect& visible_rect : visible_rects) {
        bounds_ = get_bounding_box(std::array{bounds_.corner(), bounds_.corner() + bounds_.size(),
                                              visible_rect.corner(), visible_rect.corner() + visible_rect.size()});
    }
    cull_rect_ = bounds_;
    pixel_size_ = pixel_size;
    states_.resize(1);
    shader_bindings_.clear();
    retained_geometry_.clear();
    quads_.clear();
    batches_.clear();
}

std::uint32_t DrawList::derive_with_material(std::uint32_t state, const Material& material) {
    CanvasState derived = states_[state];
    derived.render_state.blend = material.blend;
    derived.render_state.shader = material.shader.empty() ? nullptr : bind_shader(material);
    return add_state(derived);
}

std::uint32_t DrawList::derive_with_clip(std::uint32_t state, const Rect& area) {
    if (std::isnan(area.x) || std::isnan(area.y) || std::isnan(area.right()) || std::isnan(area.bottom())) {
        throw Error{format_text("clip: an edge of the area {{{}, {}, {}, {}}} is not a number", area.x, area.y,
                                area.width, area.height)};
    }
    CanvasState derived = states_[state];
    const Rect outer = derived.clip.value_or(area);
    const Vec2 corner{std::max(outer.x, area.x), std::max(outer.y, area.y)};
    derived.clip = Rect{corner.x, corner.y, std::max(std::min(outer.right(), area.right()) - corner.x, 0.F),
                        std::max(std::min(outer.bottom(), area.bottom()) - corner.y, 0.F)};
    return add_state(derived);
}

std::uint32_t DrawList::derive_with_pane(std::uint32_t state, std::size_t pane_index) {
    const std::size_t pane_count = screen_panes_.empty() ? visible_rects_.size() : screen_panes_.size();
    if (pane_index >= pane_count) {
        throw Error{format_text("pane: the index is {}, and the canvas has {} panes", pane_index, pane_count)};
    }
    if (!screen_panes_.empty()) {
        return derive_with_clip(state, screen_panes_[pane_index].screen);
    }
    CanvasState derived = states_[state];
    derived.render_state.pane = static_cast<int>(pane_index);
    return add_state(derived);
}

std::uint32_t DrawList::add_state(const CanvasState& state) {
    if (states_.back() != state) {
        states_.push_back(state);
    }
    return static_cast<std::uint32_t>(states_.size() - 1);
}

// Equal materials share a binding, and so a batch. The search is bounded, as each entity may have its own uniforms.
const ShaderBinding* DrawList::bind_shader(const Material& material) {
    constexpr std::size_t max_search_length = 16;
    const auto& source = texture_cache_.get_shader_cache().get_source(material.shader);
    const std::size_t count = shader_bindings_.size();
    for (std::size_t index = count - std::min(count, max_search_length); index < count; ++index) {
        if (shader_bindings_[index].source == source && shader_bindings_[index].uniforms == material.uniforms) {
            return &shader_bindings_[index];
        }
    }
    ShaderBinding binding{source, material.uniforms, {}};
    for (const Uniform& uniform : material.uniforms) {
        if (const Name* image = std::get_if<Name>(&uniform.value)) {
            binding.textures.push_back(texture_cache_.get_standalone_image(*image).page);
        }
    }
    return &shader_bindings_.emplace_back(std::move(binding));
}

bool DrawList::is_visible(const Rect& area) const {
    if (cull_rect_.overlaps(area)) {
        for (const Rect& visible_rect : visible_rects_) {
            if (visible_rect.overlaps(area)) {
                return true;
            }
        }
    }
    return false;
}

bool DrawList::is_visible(const Rect& area, std::uint32_t state) const {
    const auto& [render_state, clip] = states_[state];
    return is_visible(area) && (!clip || clip->overlaps(area)) &&
           (render_state.pane == all_panes ||
            visible_rects_[static_cast<std::size_t>(render_state.pane)].overlaps(area));
}

bool DrawList::is_visible(std::span<const Vec2> points) const {
    return !points.empty() && is_visible(get_bounding_box(points));
}

bool DrawList::draws_transparent_quads(std::uint32_t state) const {
    return has_shader(state) || states_[state].render_state.blend == BlendMode::replace;
}

void DrawList::add(DrawKey key, const std::array<Vec2, 4>& corners, const AtlasRegion& region, Color tint) {
    if ((tint.a != 0 || draws_transparent_quads(key.state)) && is_visible(corners)) {
        const Rect& area = region.area;
        add(key, region.page,
            {{{corners[0], tint, {area.x, area.y}},
              {corners[1], tint, {area.right(), area.y}},
              {corners[2], tint, {area.right(), area.bottom()}},
              {corners[3], tint, {area.x, area.bottom()}}}});
    }
}

void DrawList::add(DrawKey key, const std::array<Vec2, 4>& corners, Color first, Color second) {
    if (first.a == 0 && second.a == 0 && !draws_transparent_quads(key.state)) {
        return;
    }
    Quad quad{{{corners[0], first, Atlas::white_texel},
               {corners[1], first, Atlas::white_texel},
               {corners[2], second, Atlas::white_texel},
               {corners[3], second, Atlas::white_texel}}};
    if (!has_shader(key.state)) {
        const TextureId last_texture = batches_.empty() ? 0 : batches_.back().state.texture;
        return add(key, is_atlas_page(last_texture) ? last_texture : 0, quad);
    }
    for (Vertex& vertex : quad) {
        const Vec2 offset = vertex.position - shape_bounds_.corner();
        vertex.texture_coordinates = {offset.x / shape_bounds_.width, offset.y / shape_bounds_.height};
    }
    add(key, texture_cache_.get_standalone_image({}).page, quad);
}

void DrawList::add(DrawKey key, TextureId texture, const Quad& quad) {
    const CanvasState& canvas_state = states_[key.state];
    RenderState state = canvas_state.render_state;
    state.texture = texture;
    if (!canvas_state.clip) {
        return append(key.layer, state, quad);
    }
    const ClippedQuads clipped = clip_quad(quad, *canvas_state.clip);
    for (std::size_t index = 0; index < clipped.count; ++index) {
        append(key.layer, state, clipped.quads[index]);
    }
}

void DrawList::add_quads(DrawKey key, TextureId texture, std::span<const Quad> quads) {
    // Without a clip rectangle, the first quad selects the batch that the others extend.
    const std::size_t single_count = states_[key.state].clip ? quads.size() : std::min<std::size_t>(quads.size(), 1);
    for (const Quad& quad : quads.first(single_count)) {
        add(key, texture, quad);
    }
    if (const std::span<const Quad> remaining = quads.subspan(single_count); !remaining.empty()) {
        batches_.back().count += remaining.size();
        quads_.insert(quads_.end(), remaining.begin(), remaining.end());
    }
}

void DrawList::add_retained(std::shared_ptr<const RetainedGeometry> geometry, int pane) {
    for (Batch batch : geometry->batches) {
        batch.state.pane = pane;
        batches_.push_back(batch);
    }
    retained_geometry_.push_back(std::move(geometry));
}

void DrawList::append(int layer, const RenderState& state, const Quad& quad) {
    if (batches_.empty() || batches_.back().layer != layer || batches_.back().state != state ||
        batches_.back().retained != nullptr) {
        batches_.push_back({layer, state, quads_.size(), 0});
    }
    ++batches_.back().count;
    quads_.push_back(quad);
}

}  // namespace pinwheel
