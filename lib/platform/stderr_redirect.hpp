#pragma once

namespace pinwheel {

/// Discards the standard error of the whole process for its lifetime. Audio drivers write to it directly.
class ScopedStderrRedirect {
public:
    ScopedStderrRedirect();
    ScopedStderrRedirect(const ScopedStderrRedirect&) = delete;
    ScopedStderrRedirect& operator=(const ScopedStderrRedirect&) = delete;
    ~ScopedStderrRedirect();

private:
    int saved_descriptor_;
};

}  // namespace pinwheel
