#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/graphics/pane.hpp>
#include "graphics/render_state.hpp"

namespace pinwheel {

class RenderTargetQueue;
class TextureCache;

/// A rotation about the origin, followed by a translation.
class Transform {
public:
    Transform(Vec2 position, float angle)
        : translation_{position}, axis_{angle == 0 ? Vec2{1, 0} : Vec2{std::cos(angle), std::sin(angle)}} {}

    Vec2 operator()(float x, float y) const {
        return {translation_.x + x * axis_.x - y * axis_.y, translation_.y + x * axis_.y + y * axis_.x};
    }
    /// The transformed corners of `area`, clockwise from its top left.
    std::array<Vec2, 4> operator()(const Rect& area) const {
        const Transform& transform = *this;
        const float right = area.x + area.width;
        const float bottom = area.y + area.height;
        return {transform(area.x, area.y), transform(right, area.y), transform(right, bottom),
                transform(area.x, bottom)};
    }

private:
    Vec2 translation_;
    Vec2 axis_;
};

/// The bounding box of `points`, which must not be empty.
Rect get_bounding_box(std::span<const Vec2> points);

/// The layer of a Canvas, and the index of its material, pane and clip rectangle in its DrawList.
struct DrawKey {
    DrawKey(int layer_index, std::uint32_t state_index = 0) : layer{layer_index}, state{state_index} {}

    int layer;
    std::uint32_t state;
};

/// The quads of one frame in one coordinate space. A Canvas appends to it.
class DrawList {
public:
    /// `Canvas::render_target` needs `render_targets`.
    explicit DrawList(TextureCache& texture_cache, RenderTargetQueue* render_targets = nullptr)
        : texture_cache_{texture_cache}, render_targets_{render_targets} {}

    /// Clears the list. Quads outside `visible_rects` are culled; `pixel_size` is the width of one screen pixel. In
    /// world space there is one visible rectangle for each pane. A list in screen space passes `screen_panes`.
    void begin(std::span<const Rect> visible_rects, float pixel_size, std::span<const Pane> screen_panes = {});
    /// Also culls what does not overlap `area`, until the next call or `begin`.
    void set_cull_rect(const Rect& area) { cull_rect_ = area; }
    /// Sorts the quads by layer and merges their batches. No batch has layers both below and from one of
    /// `split_layers`, so that another pass can be drawn between.
    void finish(std::initializer_list<int> split_layers = {});
    /// Finishes the list, keeping its layers apart, and moves its contents out. They are valid until
    /// `TextureCache::get_generation` changes.
    std::shared_ptr<const RetainedGeometry> retain();

    /// Each returns the index of a state that differs from `state` in one respect. 0 is the initial state.
    std::uint32_t derive_with_material(std::uint32_t state, const Material& material);
    std::uint32_t derive_with_clip(std::uint32_t state, const Rect& area);
    std::uint32_t derive_with_pane(std::uint32_t state, std::size_t pane_index);
    [[nodiscard]] bool has_shader(std::uint32_t state) const {
        return state != 0 && states_[state].render_state.shader != nullptr;
    }

    /// A fast, conservative visibility test for geometry within `radius` of `position`.
    [[nodiscard]] bool may_be_visible(Vec2 position, float radius) const {
        // Culled objects lie on every side, so a branch for each side would often be mispredicted.
        const Vec2 offset = position - cull_rect_.centre();
        return std::max(std::abs(offset.x) - cull_rect_.width / 2, std::abs(offset.y) - cull_rect_.height / 2) <=
               radius;
    }
    [[nodiscard]] bool is_visible(const Rect& area) const;
    /// As above, within the pane and the clip rectangle of `state`.
    [[nodiscard]] bool is_visible(const Rect& area, std::uint32_t state) const;
    /// Whether the bounding box of `points` is visible.
    [[nodiscard]] bool is_visible(std::span<const Vec2> points) const;

    /// Appends a quad textured with `region`, unless it is culled or has no effect.
    void add(DrawKey key, const std::array<Vec2, 4>& corners, const AtlasRegion& region, Color tint);
    /// Appends an untextured quad, with the colour `first` at corners 0 and 1 and `second` at the others.
    void add(DrawKey key, const std::array<Vec2, 4>& corners, Color first, Color second);
    /// Appends `quad` without culling it.
    void add(DrawKey key, TextureId texture, const Quad& quad);
    /// Appends each of `quads` without culling it.
    void add_quads(DrawKey key, TextureId texture, std::span<const Quad> quads);
    /// Appends the batches of `geometry` on their own layers, without culling them.
    void add_retained(std::shared_ptr<const RetainedGeometry> geometry, int pane = all_panes);
    /// Sets the rectangle over which a shader's `uv` runs from 0 to 1 in the next untextured quads.
    void set_shape_bounds(const Rect& bounds) { shape_bounds_ = bounds; }

    [[nodiscard]] TextureCache& get_texture_cache() const { return texture_cache_; }
    [[nodiscard]] RenderTargetQueue* get_render_targets() const { return render_targets_; }
    [[nodiscard]] float get_pixel_size() const { return pixel_size_; }
    /// The bounding box of the visible rectangles.
    [[nodiscard]] const Rect& get_bounds() const { return bounds_; }
    [[nodiscard]] std::span<const Quad> get_quads() const { return quads_; }
    [[nodiscard]] std::span<const Batch> get_batches() const { return batches_; }

private:
    struct CanvasState {
        RenderState render_state{};  // Each quad supplies the texture.
        std::optional<Rect> clip{};

        bool operator==(const CanvasState&) const = default;
    };

    std::uint32_t add_state(const CanvasState& state);
    const ShaderBinding* bind_shader(const Material& material);
    [[nodiscard]] bool draws_transparent_quads(std::uint32_t state) const;
    void append(int layer, const RenderState& state, const Quad& quad);
    void sort_by_layer();
    void merge_batches(const auto& are_in_one_pass);
    void regroup(std::span<const Batch> batches);

    TextureCache& texture_cache_;
    RenderTargetQueue* render_targets_;
    std::vector<Rect> visible_rects_;
    std::span<const Pane> screen_panes_;
    Rect bounds_;
    Rect cull_rect_;
    Rect shape_bounds_;
    float pixel_size_ = 1;
    std::vector<CanvasState> states_{CanvasState{{}, {}}};
    std::deque<ShaderBinding> shader_bindings_;
    std::vector<std::shared_ptr<const RetainedGeometry>> retained_geometry_;
    std::vector<Quad> quads_;
    std::vector<Quad> scratch_quads_;
    std::vector<Batch> batches_;
};

}  // namespace pinwheel
