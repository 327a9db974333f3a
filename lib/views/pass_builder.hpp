#pragma once

#include <deque>
#include <pinwheel/graphics/frame_passes.hpp>
#include "graphics/render_target_queue.hpp"
#include "views/render_frame.hpp"

namespace pinwheel {

/// What the views drew in one frame, and where it goes.
struct FrameContents {
    DrawList& screen;
    DrawList& scene;
    DrawList& lights;
    RenderTargetQueue& render_targets;
    const FramePasses& passes;
    std::span<const Pane> panes;
    Vec2 screen_size;  ///< In logical pixels.
    Rect letterbox;    ///< The window pixels that show the screen.
    Color background;
};

/// Orders a frame's passes: render targets, background, then each pane's scene and lights, post-processing, and last
/// the tools and the screen UI. Only a light pass or a post-process that reads the scene adds a render target.
class PassBuilder {
public:
    explicit PassBuilder(TextureCache& texture_cache) : texture_cache_{texture_cache} {}

    /// Finishes the lists of `contents`. The result refers to them, and is valid until the next call. Throws `Error`
    /// if an option of a pass is out of range, or if a pass reads its own output.
    std::vector<RenderPass> build(const FrameContents& contents);

private:
    void add_render_targets(RenderTargetQueue& render_targets);
    void add_panes(const FrameContents& contents, bool includes_tools);
    void add_light_pass(const FrameContents& contents, const RenderPass& pane_pass);
    void add_post_processes(const FrameContents& contents, std::size_t scene_reader_count);
    /// Makes later passes draw to scene buffer 0 or 1, or to the window.
    void select_scene_buffer(const FrameContents& contents, std::optional<int> buffer_index);
    /// Adds `pass` with one quad: the rectangle `input_area` of the image `input`, or all of it, over `pass.source`.
    void add_image_pass(RenderPass pass, const Material& material, Name input, std::optional<Rect> input_area = {});
    void add_pass(RenderPass pass, const DrawList& list, std::span<const Batch> batches);
    [[nodiscard]] RenderPass make_pane_pass(const FrameContents& contents, const Pane& pane) const;

    TextureCache& texture_cache_;
    std::vector<RenderPass> passes_;
    std::optional<TextureId> scene_output_;
    std::deque<DrawList> image_lists_;
    std::size_t image_list_count_ = 0;
};

}  // namespace pinwheel
