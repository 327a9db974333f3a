#include "platform/stderr_redirect.hpp"
#include <fcntl.h>
#include <unistd.h>

namespace pinwheel {

ScopedStderrRedirect::ScopedStderrRedirect() : saved_descriptor_{fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3)} {
    if (saved_descriptor_ < 0) {
        return;
    }
    if (const int null_device = open("/dev/null", O_WRONLY | O_CLOEXEC); null_device >= 0) {
        dup2(null_device, STDERR_FILENO);
        close(null_device);
    }
}

ScopedStderrRedirect::~ScopedStderrRedirect() {
    if (saved_descriptor_ >= 0) {
        dup2(saved_descriptor_, STDERR_FILENO);
        close(saved_descriptor_);
    }
}

}  // namespace pinwheel
