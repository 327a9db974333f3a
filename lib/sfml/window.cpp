#include <SFML/Window/Mouse.hpp>
#include <algorithm>
#include <pinwheel/core/error.hpp>
#include <pinwheel/events/devices.hpp>
#include <pinwheel/events/run.hpp>
#include <pinwheel/events/timeline.hpp>
#include <pinwheel/sfml/window.hpp>
#include <pinwheel/views/raw_drawing.hpp>
#include "core/format.hpp"
#include "sfml/device_events.hpp"
#include "sfml/display_check.hpp"
#include "sfml/image_conversion.hpp"
#include "sfml/renderer.hpp"
#include "views/frame_builder.hpp"
#include "views/frame_change_detector.hpp"

namespace pinwheel {
namespace {

sf::Vector2u get_initial_window_size(Vec2 field, const WindowOptions& options) {
    if (!(field.x >= 1 && field.y >= 1 && options.scale > 0)) {
        throw Error{format_text("cannot open a window: size is {}x{} (minimum 1x1), scale is {} (must be > 0)", field.x,
                                field.y, options.scale)};
    }
    const sf::Vector2f desktop{sfml::get_desktop_size()};
    float scale = std::min({options.scale, desktop.x / field.x, desktop.y / field.y});
    if (options.whole_scaling && scale > 1) {
        scale = std::floor(scale);
    }
    return sf::Vector2u{
        sf::Vector2f{std::max(std::round(field.x * scale), 1.F), std::max(std::round(field.y * scale), 1.F)}};
}

/// The native window, and all state that needs a display.
class SfmlWindow {
public:
    SfmlWindow(Bus& bus, const WindowOptions& options, FrameBuilder& frame_builder)
        : bus_{bus},
          options_{options},
          frame_builder_{frame_builder},
          renderer_{options.smooth},
          windowed_size_{get_initial_window_size(frame_builder.get_screen_size(), options)},
          is_full_screen_{options.full_screen} {
        open();
    }

    /// Posts the pending device events. A scripted run must not depend on the initial mouse position, so if
    /// `is_scripted`, only views receive that.
    void poll(bool is_scripted) {
        if (!pointer_pixel_) {  // A mouse that has not moved produces no event.
            const sf::Vector2f pixel{sf::Mouse::getPosition(window_)};
            frame_builder_.set_pointer(frame_builder_.to_screen({pixel.x, pixel.y}));
            if (!is_scripted && sf::FloatRect{{}, sf::Vector2f{window_.getSize()}}.contains(pixel)) {
                handle(RawPointerMoved{{pixel.x, pixel.y}});
            }
        }
        for (const WindowEvent& event : poll_window_events(window_)) {
            std::visit([this](const auto& any) { handle(any); }, event);
        }
    }

    void draw(RenderFrame frame, const Snapshot& world) {
        frame_ = std::move(frame);
        is_rendered_ = false;
        is_raw_drawing_ = false;
        if (!change_detector_.is_redundant(frame_)) {
            render();
        }
        const auto target = [this]() -> sf::RenderTarget& {
            render();
            if (!std::exchange(is_raw_drawing_, true)) {
                Renderer::prepare_raw_drawing(window_, frame_);
            }
            change_detector_.invalidate();
            return window_;
        };
        bus_.post(RawPaint{target, world});
        post_pointer(false);
    }

    [[nodiscard]] Pixels capture_pixels() {
        render();
        sf::Texture texture;
        if (!sfml::resize_texture(texture, window_.getSize())) {
            throw Error{format_text(
                "cannot take a screenshot: the window is {}x{} (this graphics card's maximum is {} on each axis)",
                window_.getSize().x, window_.getSize().y, sf::Texture::getMaximumSize())};
        }
        texture.update(window_);
        Pixels pixels = convert_to_pixels(texture.copyToImage());
        for (Color& pixel : pixels.all()) {
            pixel.a = 255;
        }
        return pixels;
    }

    void present() {
        if (is_rendered_) {
            window_.display();
        }
    }

private:
    void render() {
        if (!std::exchange(is_rendered_, true)) {
            renderer_.draw(window_, frame_);
        }
    }

    void handle(const auto& event) { bus_.post(event); }
    void handle(const sfml::Resized&) { update_surface_size(); }
    void handle(const RawPointerMoved& moved) {
        pointer_pixel_ = moved.pixel;
        post_pointer(true);
    }
    void handle(const KeyDown& down) {
        if (down.key == Key::f11 || (down.key == Key::enter && down.alt)) {
            full_screen_key_ = down.key;
        } else {
            bus_.post(down);
        }
    }
    // Full screen is toggled on release, because a new window would report a held key's repeats as presses.
    void handle(const KeyUp& up) {
        if (up.key == full_screen_key_) {
            toggle_full_screen();
        } else {
            bus_.post(up);
        }
    }
    // A compositor may refresh a hidden window only once a second, and waiting for that would delay ticks.
    void handle(const FocusLost& lost) {
        full_screen_key_.reset();
        window_.setVerticalSyncEnabled(false);
        bus_.post(lost);
    }
    void handle(const FocusGained& gained) {
        window_.setVerticalSyncEnabled(options_.vsync);
        bus_.post(gained);
    }

    void open() {
        const sf::String title = sf::String::fromUtf8(options_.title.begin(), options_.title.end());
        const sf::Vector2u desktop = sfml::get_desktop_size();
        if (is_full_screen_ || display_.has_window_manager()) {
            sfml::open_window(window_, is_full_screen_ ? desktop : windowed_size_, title, is_full_screen_);
        } else {
            open_without_window_manager(desktop, title);
        }
        if (!is_full_screen_ && windowed_position_) {
            window_.setPosition(*windowed_position_);
        }
        window_.setKeyRepeatEnabled(false);
        window_.setVerticalSyncEnabled(options_.vsync);
        update_surface_size();
    }

    // With no window manager to correct it, SFML 2.5 opens a window partly or wholly off the screen.
    void open_without_window_manager(sf::Vector2u desktop, const sf::String& title) {
        const unsigned height = std::max(windowed_size_.y, sfml::get_min_window_height(desktop));
        sfml::open_window(window_, {windowed_size_.x, height}, title, false);
        if (height != windowed_size_.y) {
            window_.setSize(windowed_size_);
        }
        const sf::Vector2i free_space = sf::Vector2i{desktop} - sf::Vector2i{windowed_size_};
        if (const int top = window_.getPosition().y; height != windowed_size_.y || top < 0 || top > free_space.y) {
            window_.setPosition(free_space / 2);
        }
    }

    void update_surface_size() {
        change_detector_.invalidate();
        const sf::Vector2f size{window_.getSize()};
        frame_builder_.resize({size.x, size.y});
    }

    void post_pointer(bool force) {
        if (pointer_pixel_) {
            const Vec2 screen = frame_builder_.to_screen(*pointer_pixel_);
            const Vec2 world = frame_builder_.to_world(screen);
            if (std::exchange(last_world_pointer_, world) != world || force) {
                bus_.post(PointerMoved{screen, world});
            }
        }
    }

    void toggle_full_screen() {
        if (!is_full_screen_) {
            windowed_size_ = window_.getSize();
            windowed_position_ = window_.getPosition();
        }
        is_full_screen_ = !is_full_screen_;
        pointer_pixel_.reset();
        open();
        handle(FocusLost{});  // The old window's keys produce no KeyUp.
        handle(FocusGained{});
    }

    DisplayCheck display_;
    Bus& bus_;
    const WindowOptions& options_;
    FrameBuilder& frame_builder_;
    sf::RenderWindow window_;
    Renderer renderer_;
    FrameChangeDetector change_detector_;
    RenderFrame frame_;
    bool is_rendered_ = false;
    bool is_raw_drawing_ = false;
    sf::Vector2u windowed_size_;
    std::optional<sf::Vector2i> windowed_position_;
    bool is_full_screen_;
    std::optional<Key> full_screen_key_;
    std::optional<Vec2> pointer_pixel_;
    Vec2 last_world_pointer_;
};

}  // namespace

class Window::Impl {
public:
    Impl(Bus& bus, WindowOptions options)
        : bus_{bus},
          options_{std::move(options)},
          frame_builder_{bus, options_, [this](RenderFrame frame) { draw(std::move(frame)); }},
          subscriptions_{bus.on<Started>([this](const Started& event) { start(event); }),
                         bus.on<ScriptedInputIntervals>([this](const ScriptedInputIntervals&) { is_scripted_ = true; }),
                         bus.on<Restored>([this](const Restored& event) { open(event.snapshot); }),
                         bus.on<Poll>([this](const Poll&) { poll(); }),
                         bus.on<Stopped>([this](const Stopped& event) { stop(event); })} {}

private:
    void start(const Started& started) {
        is_headless_ = started.headless;
        if (options_.title.empty() && started.game) {
            options_.title = started.game->name;
        }
    }

    void open(const Snapshot& world) {
        if (!is_headless_ && !window_) {
            frame_builder_.reset_world(world);  // It may not have received this Restored yet.
            sfml::disable_error_output();
            frame_builder_.preload_images();
            window_.emplace(bus_, options_, frame_builder_);
        }
    }

    void poll() {
        if (window_) {
            window_->poll(is_scripted_);
        }
    }

    void draw(RenderFrame frame) {
        window_->draw(std::move(frame), frame_builder_.get_world());
        bus_.defer(subscriptions_.front(), [this] { present(); });  // After the listeners of RawPaint.
    }

    void present() {
        if (std::exchange(is_screenshot_pending_, false)) {
            window_->capture_pixels().write_png(options_.screenshot);
        }
        window_->present();
    }

    void stop(const Stopped& stopped) {
        if (!options_.screenshot.empty()) {
            is_screenshot_pending_ = true;
            frame_builder_.draw_still(stopped.snapshot);
        }
    }

    Bus& bus_;
    WindowOptions options_;
    FrameBuilder frame_builder_;
    std::optional<SfmlWindow> window_;
    bool is_headless_ = false;
    bool is_scripted_ = false;
    bool is_screenshot_pending_ = false;
    std::array<Subscription, 5> subscriptions_;
};

Window::Window(Bus& bus, WindowOptions options) : impl_{std::make_shared<Impl>(bus, std::move(options))} {}

Window::~Window() = default;

}  // namespace pinwheel
