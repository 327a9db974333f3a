#pragma once

#include <memory>
#include <pinwheel/assets/pixels.hpp>
#include <pinwheel/core/vec2.hpp>
#include "support/process.hpp"

/// A private Xvfb server, with no window manager.
class VirtualDisplay {
public:
    /// `options` are additional arguments for Xvfb.
    explicit VirtualDisplay(const std::vector<std::string>& options = {});
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay();

    /// The value for DISPLAY.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// The variables that a program needs to use this display, added to `more`.
    [[nodiscard]] Environment environment(Environment more = {}) const;

private:
    Process server_;
    std::string name_;
};

/// A program in a real window on a private display. Coordinates are window pixels, and keys have xdotool's names:
/// "Left", "space", "Return", "F1", "alt+Return". Input is asynchronous, so wait for its effect.
class WindowedProcess {
public:
    /// Starts the program, waits for its window and gives that the focus.
    explicit WindowedProcess(const std::vector<std::string>& arguments, Environment environment = {});
    WindowedProcess(const WindowedProcess&) = delete;
    WindowedProcess& operator=(const WindowedProcess&) = delete;
    ~WindowedProcess();

    void tap(const std::string& key) const;
    void hold(const std::string& key) const;
    void release(const std::string& key) const;
    void type(const std::string& text) const;
    void point(int x, int y) const;
    /// Button 1 is left and 3 is right; 4 and 5 turn the wheel up and down.
    void click(int x, int y, int button = 1) const;
    /// Runs xdotool on this display.
    void xdotool(std::vector<std::string> arguments) const;
    /// Gives the window the keyboard focus, or removes it.
    void focus(bool has_focus = true) const;
    void resize(int width, int height) const;

    /// The current contents of the window.
    [[nodiscard]] pinwheel::Pixels screenshot() const;
    /// Waits until the pixel at (`x`, `y`) has `color`. Returns false on timeout.
    [[nodiscard]] bool shows(int x, int y, pinwheel::Color color) const;

    /// Asks the window to close, as a window manager would, and waits for the program to end. Throws if it failed.
    ProcessResult close();
    [[nodiscard]] Process& process() { return process_; }

private:
    class Connection;

    VirtualDisplay display_;
    std::unique_ptr<Connection> connection_;
    Process process_;
};

/// The number of pixels that equal `color`.
int count_pixels(const pinwheel::Pixels& pixels, pinwheel::Color color);
/// The bounding box of the pixels that equal `color`, or an empty rectangle.
pinwheel::Rect find_color_bounds(const pinwheel::Pixels& pixels, pinwheel::Color color);
