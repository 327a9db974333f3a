#pragma once

#include <memory>
#include <pinwheel/sfml/window.hpp>
#include "support/display.hpp"

/// A CPU rasterizer in place of the window: it listens to Stepped and Restored, posts Aim and Paint, and needs no
/// display. A Sim has already posted its Restored, so step it once before the first frame.
/// It runs no shaders, and samples every texture without filtering.
class SoftwareRenderer {
public:
    explicit SoftwareRenderer(pinwheel::Bus& bus, const pinwheel::WindowOptions& options = {});
    SoftwareRenderer(const SoftwareRenderer&) = delete;
    SoftwareRenderer& operator=(const SoftwareRenderer&) = delete;
    ~SoftwareRenderer();

    /// Posts a Frame, drains the bus and returns the image, whose size is the Field's times `options.scale`.
    pinwheel::Pixels frame(float blend = 1, float seconds = 1.0F / 60);
    /// The world position that rules would receive for `screen_point` in the last frame.
    [[nodiscard]] pinwheel::Vec2 to_world(pinwheel::Vec2 screen_point) const;
    /// The number of draw calls in the last frame.
    [[nodiscard]] int get_batch_count() const;
    /// The number of passes in the last frame that drew to a render target.
    [[nodiscard]] int get_off_screen_pass_count() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};
