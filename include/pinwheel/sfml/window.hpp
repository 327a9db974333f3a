#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/window_options.hpp>

namespace pinwheel {

/// The view that draws the world, and posts Aim and Paint for other views. On Poll it posts device events, and Quit if
/// the window was closed. It opens on the first Restored unless the run is headless; that throws `Error` if there is no
/// display with OpenGL or `options.scale` is not above 0.
class Window {
public:
    explicit Window(Bus& bus, WindowOptions options = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

private:
    class Impl;
    std::shared_ptr<Impl> impl_;
};

}  // namespace pinwheel
