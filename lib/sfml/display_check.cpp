#include "sfml/display_check.hpp"
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"

#if defined(__unix__) && !defined(__APPLE__)
#include <X11/Xlib.h>

namespace pinwheel {

struct DisplayCheck::Connection {
    std::unique_ptr<Display, int (*)(Display*)> display{XOpenDisplay(nullptr), XCloseDisplay};
};

DisplayCheck::DisplayCheck() : connection_{std::make_unique<Connection>()} {
    const std::string name = XDisplayName(nullptr);
    const auto throw_error = [](const std::string& cause) {
        throw Error{format_text("cannot open a window: {}; --headless runs without one", cause)};
    };
    if (!connection_->display) {
        throw_error(name.empty() ? "DISPLAY is not set" : format_text("cannot connect to the display {}", name));
    }
    const auto lacks_extension = [this](const char* extension) {
        int unused = 0;
        return XQueryExtension(connection_->display.get(), extension, &unused, &unused, &unused) == 0;
    };
    if (lacks_extension("GLX")) {
        throw_error(format_text("the display {} lacks the OpenGL extension (GLX)", name));
    }
    if (lacks_extension("RANDR")) {
        throw_error(format_text("the display {} lacks the screen size extension (RANDR)", name));
    }
}

bool DisplayCheck::has_window_manager() const {
    Display* display = connection_->display.get();
    XWindowAttributes root{};
    XGetWindowAttributes(display, DefaultRootWindow(display), &root);
    return (root.all_event_masks & SubstructureRedirectMask) != 0;
}

#else

namespace pinwheel {

struct DisplayCheck::Connection {};

DisplayCheck::DisplayCheck() = default;

bool DisplayCheck::has_window_manager() const {
    return true;
}

#endif

DisplayCheck::~DisplayCheck() = default;

}  // namespace pinwheel
