#pragma once

#include <memory>

namespace pinwheel {

/// Why the system has asked the process to end.
enum class TerminationRequest {
    none,
    interrupt,    ///< Ctrl-C, SIGTERM or a closed terminal.
    broken_pipe,  ///< The process wrote to a pipe or a socket that has no reader.
};

/// The first request since a ScopedSignalHandlers was created. Any thread may call it.
TerminationRequest get_termination_request();

/// For its lifetime, records termination requests in place of ending the process. A second Ctrl-C does end it, in
/// case a rule hangs.
class ScopedSignalHandlers {
public:
    ScopedSignalHandlers();
    ScopedSignalHandlers(const ScopedSignalHandlers&) = delete;
    ScopedSignalHandlers& operator=(const ScopedSignalHandlers&) = delete;
    ~ScopedSignalHandlers();

private:
    struct PreviousHandlers;
    std::unique_ptr<PreviousHandlers> previous_handlers_;
};

}  // namespace pinwheel
