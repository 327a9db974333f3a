#include "views/frame_builder.hpp"
#include <algorithm>
#include <pinwheel/components/input_mode.hpp>
#include <pinwheel/components/online.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include "graphics/texture_cache.hpp"
#include "views/pass_builder.hpp"

namespace pinwheel {
namespace {

/// The player's pointer as the world records it. Offline, the one mouse may belong to any player.
std::optional<Vec2> get_recorded_pointer(const Paint& paint) {
    if (const std::optional<Vec2> screen_pointer = get_input_mode(paint.world, paint.player).screen_pointer) {
        return paint.to_world(*screen_pointer);
    }
    const Vec2 position =
        (paint.world.resource<Online>().on ? paint.world.input(paint.player) : paint.world.input()).pointer();
    return position != Vec2{} ? std::optional{position} : std::nullopt;  // It is {0, 0} until the first Pointed.
}

}  // namespace

/// The storage that Aim and Paint refer to.
struct FrameBuilder::FrameContext {
    TextureCache texture_cache;
    RenderTargetQueue render_targets{texture_cache};
    DrawList screen{texture_cache, &render_targets};
    DrawList scene{texture_cache, &render_targets};
    DrawList lights{texture_cache, &render_targets};
    FramePasses passes;
    PassBuilder pass_builder{texture_cache};
    ScreenInsets insets;
    std::vector<Viewport> viewports;
    CameraFrame cameras;
};

FrameBuilder::FrameBuilder(Bus& bus, WindowOptions options, std::function<void(RenderFrame)> submit)
    : bus_{bus}, options_{std::move(options)}, submit_{std::move(submit)}, context_{std::make_shared<FrameContext>()} {
    context_->texture_cache.get_text_cache().set_fonts(options_.font, options_.fallback_fonts);
    for (const SpriteSheet& sheet : options_.sheets) {
        context_->texture_cache.define_sheet(sheet);
    }
    const auto add = [this](Subscription subscription) { subscriptions_.push_back(std::move(subscription)); };
    add(bus.on<Restored>([this](const Restored& event) {
        cameras_.reset();
        reset_world(event.snapshot);
    }));
    add(bus.on<Stepped>([this](const Stepped& event) {
        previous_world_ = event.snapshot.tick() == world_.tick() + 1 ? world_ : event.snapshot;
        world_ = event.snapshot;
    }));
    add(bus.on<Started>([this](const Started& event) { is_replaying_ = event.replaying; }));
    add(bus.on<PointerMoved>([this](const PointerMoved& event) { set_pointer(event.screen); }));
    add(bus.on<Seated>([this](const Seated& event) { player_ = event.player; }));
    add(bus.on<CameraShake>([this](const CameraShake& event) { cameras_.add_shake(event); }));
    add(bus.on<Frame>([this](const Frame& frame) { begin_frame(frame); }));
}

FrameBuilder::~FrameBuilder() = default;

void FrameBuilder::preload_images() {
    for (const Name image : options_.preload) {
        context_->texture_cache.get_image_size(image);
    }
}

void FrameBuilder::draw_still(const Snapshot& world) {
    reset_world(world);
    begin_frame({});
}

Vec2 FrameBuilder::get_screen_size() const {
    const Vec2 field = world_.field().size();
    return field.x > 0 && field.y > 0 ? field : Vec2{std::max(surface_size_.x, 1.F), std::max(surface_size_.y, 1.F)};
}

Vec2 FrameBuilder::to_screen(Vec2 pixel) const {
    const Rect box = get_letterbox();
    return {(pixel.x - box.x) * get_screen_size().x / box.width, (pixel.y - box.y) * get_screen_size().y / box.height};
}

Vec2 FrameBuilder::to_world(Vec2 screen_point) const {
    return convert_to_world(context_->cameras.unshaken_panes, screen_point);
}

/// Runs `stage` after the event just posted has reached every view.
void FrameBuilder::defer_stage(std::function<void()> stage) {
    is_frame_pending_ = true;
    // `context` keeps that event's references valid if this object is destroyed while it is queued.
    bus_.defer(subscriptions_.front(), [this, context = context_, stage = std::move(stage)] {
        is_frame_pending_ = false;  // An exception from `stage` must not block later frames.
        stage();
    });
}

void FrameBuilder::begin_frame(const Frame& frame) {
    if (is_frame_pending_ || surface_size_ == Vec2{}) {
        return;
    }
    const Paint paint{.world = world_,
                      .before = previous_world_,
                      .canvas = Canvas{context_->screen},
                      .scene = Canvas{context_->scene},
                      .lights = Canvas{context_->lights},
                      .size = get_screen_size(),
                      .blend = frame.blend,
                      .seconds = frame.seconds,
                      .player = player_,
                      .insets = context_->insets,
                      .passes = context_->passes};
    context_->insets = {};
    context_->viewports.assign({cameras_.get_default_viewport(paint)});
    bus_.post(Aim{world_, context_->viewports, frame.seconds, player_, paint.size, context_->insets});
    defer_stage([this, paint] { post_paint(paint); });
}

void FrameBuilder::post_paint(Paint paint) {
    FrameContext& context = *context_;
    context.cameras =
        cameras_.advance(paint, context.viewports, {get_letterbox().width / paint.size.x, options_.whole_scaling});
    paint.panes = context.cameras.panes;
    std::vector<Rect> visible_rects;
    for (const Pane& pane : paint.panes) {
        visible_rects.push_back(pane.world);
    }
    const float pixel_size = paint.size.x / get_letterbox().width;
    context.texture_cache.evict_if_over_budget();
    context.render_targets.clear();
    context.passes = {.resolution = get_letterbox().size()};
    context.screen.begin(std::array{paint.screen()}, pixel_size, paint.panes);
    const float world_pixel_size = paint.panes.empty() ? pixel_size : pixel_size / paint.panes.front().zoom;
    context.scene.begin(visible_rects, world_pixel_size);
    context.lights.begin(visible_rects, world_pixel_size);
    paint.lights = paint.lights.material({.blend = BlendMode::add});
    paint.visible = context.scene.get_bounds();
    paint.pointer = get_pointer(paint);
    paint.covered = context.insets.get_bottom();
    bus_.post(paint);
    defer_stage([this, paint] { finish_frame(paint); });
}

void FrameBuilder::finish_frame(const Paint& paint) {
    FrameContext& context = *context_;
    entity_renderer_.draw(paint, context.scene, context.cameras.snapping);
    notices_.draw(paint, options_.strings);

    std::vector<RenderPass> passes =
        context.pass_builder.build({context.screen, context.scene, context.lights, context.render_targets,
                                    context.passes, paint.panes, paint.size, get_letterbox(), options_.background});
    real_time_ += paint.seconds;
    const double ticks = std::lerp(static_cast<double>(paint.before.tick()), static_cast<double>(paint.world.tick()),
                                   double{paint.blend});
    submit_({.uploads = context.texture_cache.get_atlas().take_uploads(),
             .page_count = context.texture_cache.get_atlas().get_page_count(),
             .definitions = context.texture_cache.take_definitions(),
             .passes = std::move(passes),
             .seconds = paint.seconds,
             .time = static_cast<float>(ticks / ticks_per_second),
             .real_time = static_cast<float>(real_time_)});
}

std::optional<Vec2> FrameBuilder::get_pointer(const Paint& paint) const {
    if (is_replaying_) {
        return get_recorded_pointer(paint);
    }
    return mouse_ && paint.screen().contains(*mouse_) ? std::optional{paint.to_world(*mouse_)} : std::nullopt;
}

Rect FrameBuilder::get_letterbox() const {
    const Vec2 logical = get_screen_size();
    float scale = std::min(surface_size_.x / logical.x, surface_size_.y / logical.y);
    if (options_.whole_scaling && scale > 1) {
        scale = std::floor(scale);
    }
    const float width = std::max(std::round(logical.x * scale), 1.F);
    const float height = std::max(std::round(logical.y * scale), 1.F);
    return {std::floor((surface_size_.x - width) / 2), std::floor((surface_size_.y - height) / 2), width, height};
}

}  // namespace pinwheel
