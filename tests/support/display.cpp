#include "support/display.hpp"
#include <algorithm>
#include <csignal>
#include <stdexcept>

// Last, because of its macros.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace pw = pinwheel;

namespace {

std::vector<std::string> make_server_command(const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"Xvfb",         "-displayfd", "1",         "-screen", "0",
                                       "1280x1024x24", "-noreset",   "-nolisten", "tcp"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
}

}  // namespace

VirtualDisplay::VirtualDisplay(const std::vector<std::string>& options) : server_{make_server_command(options)} {
    if (!wait_until([&] { return server_.out().ends_with('\n'); })) {
        throw std::runtime_error{"Xvfb did not start: " + server_.err()};
    }
    name_ = ":" + std::to_string(std::stoi(server_.out()));
}

VirtualDisplay::~VirtualDisplay() {
    server_.signal(SIGTERM);  // It removes its socket.
    server_.wait();
}

Environment VirtualDisplay::environment(Environment more) const {
    more.insert({{"DISPLAY", name_},
                 {"LSAN_OPTIONS", "symbolize=0:print_suppressions=0:suppressions='" PINWHEEL_SOURCE_DIR
                                  "/tests/support/driver_leaks.txt'"}});
    return more;
}

class WindowedProcess::Connection {
public:
    explicit Connection(const std::string& name) : display_{XOpenDisplay(name.c_str()), XCloseDisplay} {
        if (!display_) {
            throw std::runtime_error{"cannot reach the display " + name};
        }
        // A window may be destroyed or resized between two requests. The request then fails, and is retried.
        XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
        // Moves the pointer away from wherever the window opens.
        XWarpPointer(display(), None, DefaultRootWindow(display()), 0, 0, 0, 0, 9999, 9999);
        sync();
    }

    [[nodiscard]] Display* display() const { return display_.get(); }

    /// The game's window, or 0. It is not cached, because toggling full screen creates a new one.
    [[nodiscard]] Window find_window() const {
        Window unused = 0;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display(), DefaultRootWindow(display()), &unused, &unused, &children, &count);
        const std::unique_ptr<Window, int (*)(void*)> owner{children, XFree};
        for (const Window child : std::span{children, count}) {
            if (get_attributes(child).map_state == IsViewable) {
                return child;
            }
        }
        return 0;
    }

    [[nodiscard]] Window wait_for_window() const {
        Window found = 0;
        if (!wait_until([&] { return (found = find_window()) != 0; })) {
            throw std::runtime_error{"the program has no window"};
        }
        return found;
    }

    [[nodiscard]] XWindowAttributes get_attributes(Window window) const {
        XWindowAttributes found{};
        XGetWindowAttributes(display(), window, &found);
        return found;
    }

    void sync() const { XSync(display(), False); }

private:
    std::unique_ptr<Display, int (*)(Display*)> display_;
};

WindowedProcess::WindowedProcess(const std::vector<std::string>& arguments, Environment environment)
    : connection_{std::make_unique<Connection>(display_.name())},
      process_{arguments, display_.environment(std::move(environment))} {
    if (!wait_until([&] { return connection_->find_window() != 0; })) {
        throw std::runtime_error{arguments.at(0) + " opened no window: " + process_.err()};
    }
    // At the origin, an enlarged window is still entirely on the screen.
    XMoveWindow(connection_->display(), connection_->wait_for_window(), 0, 0);
    focus();
}

WindowedProcess::~WindowedProcess() = default;

void WindowedProcess::tap(const std::string& key) const {
    xdotool({"key", key});
}

void WindowedProcess::hold(const std::string& key) const {
    xdotool({"keydown", key});
}

void WindowedProcess::release(const std::string& key) const {
    xdotool({"keyup", key});
}

void WindowedProcess::type(const std::string& text) const {
    xdotool({"type", "--", text});
}

void WindowedProcess::point(int x, int y) const {
    xdotool({"mousemove", "--window", std::to_string(connection_->wait_for_window()), std::to_string(x),
             std::to_string(y)});
}

void WindowedProcess::click(int x, int y, int button) const {
    point(x, y);
    xdotool({"click", "--delay", "0", std::to_string(button)});
}

void WindowedProcess::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    if (const ProcessResult result = run_program(arguments, display_.environment()); result.status != 0) {
        throw std::runtime_error{"xdotool failed: " + result.err};
    }
}

void WindowedProcess::focus(bool has_focus) const {
    XSetInputFocus(connection_->display(), has_focus ? connection_->wait_for_window() : None, RevertToPointerRoot,
                   CurrentTime);
    connection_->sync();
}

void WindowedProcess::resize(int width, int height) const {
    XResizeWindow(connection_->display(), connection_->wait_for_window(), static_cast<unsigned>(width),
                  static_cast<unsigned>(height));
    connection_->sync();
}

pw::Pixels WindowedProcess::screenshot() const {
    std::unique_ptr<XImage, void (*)(XImage*)> image{nullptr, [](XImage* done) { XDestroyImage(done); }};
    const auto capture = [&] {
        const Window window = connection_->find_window();
        const XWindowAttributes size = connection_->get_attributes(window);
        image.reset(XGetImage(connection_->display(), window, 0, 0, static_cast<unsigned>(size.width),
                              static_cast<unsigned>(size.height), AllPlanes, ZPixmap));
        return image != nullptr;
    };
    if (!wait_until(capture)) {
        throw std::runtime_error{"the program has no window that is all on the screen: " + process_.err()};
    }
    pw::Pixels pixels{image->width, image->height};
    pw::Color* next = pixels.all().data();
    for (int y = 0; y < image->height; ++y) {
        for (int x = 0; x < image->width; ++x) {
            *next++ = pw::Color::hex(static_cast<std::uint32_t>(XGetPixel(image.get(), x, y)));
        }
    }
    return pixels;
}

bool WindowedProcess::shows(int x, int y, pw::Color color) const {
    return wait_until([&] {
        const pw::Pixels pixels = screenshot();
        return x < pixels.width() && y < pixels.height() && pixels.at(x, y) == color;
    });
}

ProcessResult WindowedProcess::close() {
    Display* display = connection_->display();
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = connection_->wait_for_window();
    event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(XInternAtom(display, "WM_DELETE_WINDOW", False));
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    connection_->sync();
    ProcessResult result = process_.wait();
    if (result.status != 0) {
        throw std::runtime_error{"the program ended with status " + std::to_string(result.status) + ": " + result.err};
    }
    return result;
}

int count_pixels(const pw::Pixels& pixels, pw::Color color) {
    return static_cast<int>(std::ranges::count(pixels.all(), color));
}

pw::Rect find_color_bounds(const pw::Pixels& pixels, pw::Color color) {
    int left = pixels.width();
    int top = pixels.height();
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < pixels.height(); ++y) {
        for (int x = 0; x < pixels.width(); ++x) {
            if (pixels.at(x, y) == color) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return bottom == 0 ? pw::Rect{}
                       : pw::Rect{static_cast<float>(left), static_cast<float>(top), static_cast<float>(right - left),
                                  static_cast<float>(bottom - top)};
}
