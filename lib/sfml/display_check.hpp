#pragma once

#include <memory>

namespace pinwheel {

/// The constructor throws `Error` unless an OpenGL window can be opened, where SFML would abort or crash.
class DisplayCheck {
public:
    DisplayCheck();
    DisplayCheck(const DisplayCheck&) = delete;
    DisplayCheck& operator=(const DisplayCheck&) = delete;
    ~DisplayCheck();

    /// Whether a window manager will position new windows.
    [[nodiscard]] bool has_window_manager() const;

private:
    // Kept open, because an X server with no window manager resets when its last client disconnects.
    struct Connection;
    std::unique_ptr<Connection> connection_;
};

}  // namespace pinwheel
