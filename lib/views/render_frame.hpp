#pragma once

#include <optional>
#include "graphics/render_state.hpp"
#include "graphics/texture_cache.hpp"

namespace pinwheel {

/// Quads to render, with the `source` rectangle mapped onto the `target` pixels and clipped to them.
struct RenderPass {
    std::optional<TextureId> output{};  ///< A render target, or else the window.
    IntRect target{};
    Rect source{};
    float rotation = 0;                  ///< Of `source` about its centre, in radians, clockwise.
    std::optional<Color> clear_color{};  ///< If set, `target` is first filled with it.
    int pane = all_panes;                ///< Batches that are restricted to another pane are skipped.
    bool is_overbright = false;          ///< Doubles the result of `BlendMode::multiply`.
    std::span<const Quad> quads{};
    std::span<const Batch> batches{};

    [[nodiscard]] bool includes(const Batch& batch) const {
        return batch.state.pane == all_panes || pane == all_panes || batch.state.pane == pane;
    }
    [[nodiscard]] std::span<const Quad> get_quads(const Batch& batch) const {
        return (batch.retained != nullptr ? std::span{batch.retained->quads} : quads).subspan(batch.first, batch.count);
    }
};

/// A finished frame. To render it, apply `uploads` and `definitions`, clear the window to black, and draw `passes` in
/// order. The last pass is in screen space.
struct RenderFrame {
    std::vector<Atlas::Upload> uploads;
    std::size_t page_count = 0;
    std::vector<TextureDefinition> definitions;
    std::vector<RenderPass> passes;
    float seconds = 0;    ///< Since the previous frame.
    float time = 0;       ///< The shader uniform: game time in seconds.
    float real_time = 0;  ///< The shader uniform: seconds since the first frame.
};

}  // namespace pinwheel
