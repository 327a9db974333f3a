#pragma once

#include <functional>
#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/events/time.hpp>
#include <pinwheel/views/window_options.hpp>
#include "graphics/draw_list.hpp"
#include "views/cameras.hpp"
#include "views/entity_renderer.hpp"
#include "views/notice_overlay.hpp"
#include "views/render_frame.hpp"

namespace pinwheel {

/// The part of drawing that needs no display. On each Frame it posts Aim and then Paint, adds the entities and notices,
/// and passes the result to `submit`.
class FrameBuilder {
public:
    FrameBuilder(Bus& bus, WindowOptions options, std::function<void(RenderFrame)> submit);
    FrameBuilder(const FrameBuilder&) = delete;
    FrameBuilder& operator=(const FrameBuilder&) = delete;
    ~FrameBuilder();

    /// Loads the images in `options.preload`.
    void preload_images();
    /// Sets the size of the render target, in screen pixels. Nothing is drawn before the first call.
    void resize(Vec2 surface_size) { surface_size_ = surface_size; }
    /// Sets the mouse position in screen space, as a PointerMoved does.
    void set_pointer(Vec2 screen_point) { mouse_ = screen_point; }
    /// Sets the world to draw, with no interpolation from the previous one.
    void reset_world(const Snapshot& world) { previous_world_ = world_ = world; }
    /// Draws one more frame of `world`, with no interpolation.
    void draw_still(const Snapshot& world);

    [[nodiscard]] const Snapshot& get_world() const { return world_; }
    /// The screen size in logical pixels.
    [[nodiscard]] Vec2 get_screen_size() const;
    /// Converts a pixel of the render target to screen space.
    [[nodiscard]] Vec2 to_screen(Vec2 pixel) const;
    /// Converts `screen_point` through the panes of the last frame, ignoring camera shake.
    [[nodiscard]] Vec2 to_world(Vec2 screen_point) const;

private:
    struct FrameContext;

    void begin_frame(const Frame& frame);
    void post_paint(Paint paint);
    void finish_frame(const Paint& paint);
    void defer_stage(std::function<void()> stage);
    [[nodiscard]] std::optional<Vec2> get_pointer(const Paint& paint) const;
    [[nodiscard]] Rect get_letterbox() const;

    Bus& bus_;
    WindowOptions options_;
    std::function<void(RenderFrame)> submit_;
    std::shared_ptr<FrameContext> context_;
    Vec2 surface_size_;
    Snapshot previous_world_;
    Snapshot world_;
    double real_time_ = 0;
    int player_ = 0;
    std::optional<Vec2> mouse_;
    bool is_replaying_ = false;
    bool is_frame_pending_ = false;
    CameraSystem cameras_;
    EntityRenderer entity_renderer_;
    NoticeOverlay notices_{bus_};
    std::vector<Subscription> subscriptions_;
};

}  // namespace pinwheel
