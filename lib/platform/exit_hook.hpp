#pragma once

#include <functional>

namespace pinwheel {

/// Calls a function once, however its owner's life ends: from this destructor or, as std::exit and std::terminate
/// run no destructors, from `run_exit_hooks`. Declare it after the members that the function uses.
class ExitHook {
public:
    /// An exception from `callback` is printed to standard error.
    explicit ExitHook(std::function<void()> callback);
    ExitHook(const ExitHook&) = delete;
    ExitHook& operator=(const ExitHook&) = delete;
    ~ExitHook();

private:
    std::function<void()> callback_;
};

/// For its lifetime, std::exit on this thread runs every ExitHook. Xlib calls std::exit when its server is lost.
class ScopedExitHandler {
public:
    ScopedExitHandler();
    ScopedExitHandler(const ScopedExitHandler&) = delete;
    ScopedExitHandler& operator=(const ScopedExitHandler&) = delete;
    ~ScopedExitHandler();
};

/// Runs every ExitHook, if this thread has a ScopedExitHandler. On another thread the hooks would race with the game.
void run_exit_hooks();

}  // namespace pinwheel
