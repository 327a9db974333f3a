#pragma once

#include <cfenv>

namespace pinwheel {

/// Sets this thread's floating-point environment to the default for its lifetime: round to nearest, subnormals kept
/// and no traps. A graphics driver, an audio library or -ffast-math at link time may have changed it.
class ScopedFloatingPointEnvironment {
public:
    ScopedFloatingPointEnvironment(const ScopedFloatingPointEnvironment&) = delete;
    ScopedFloatingPointEnvironment& operator=(const ScopedFloatingPointEnvironment&) = delete;

// C23's mode functions skip the status flags, whose switch would take a tenth of a small game's tick.
#ifdef FE_DFL_MODE
    ScopedFloatingPointEnvironment() {
        fegetmode(&saved_);
        fesetmode(FE_DFL_MODE);
    }
    ~ScopedFloatingPointEnvironment() { fesetmode(&saved_); }

private:
    femode_t saved_{};
#else
    ScopedFloatingPointEnvironment() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~ScopedFloatingPointEnvironment() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
#endif
};

}  // namespace pinwheel
