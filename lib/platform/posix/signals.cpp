#include "platform/signals.hpp"
#include <array>
#include <atomic>
#include <csignal>

namespace pinwheel {
namespace {

constexpr std::array handled_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

std::atomic<TerminationRequest> termination_request{TerminationRequest::none};

void record_signal(int number) {
    TerminationRequest expected = TerminationRequest::none;
    termination_request.compare_exchange_strong(
        expected, number == SIGPIPE ? TerminationRequest::broken_pipe : TerminationRequest::interrupt);
}

}  // namespace

struct ScopedSignalHandlers::PreviousHandlers {
    std::array<struct sigaction, handled_signals.size()> actions{};
};

TerminationRequest get_termination_request() {
    return termination_request;
}

ScopedSignalHandlers::ScopedSignalHandlers() : previous_handlers_{std::make_unique<PreviousHandlers>()} {
    for (std::size_t index = 0; index < handled_signals.size(); ++index) {
        const int number = handled_signals[index];
        struct sigaction& previous = previous_handlers_->actions[index];
        sigaction(number, nullptr, &previous);
        // nohup ignores SIGHUP, and a program that handles EPIPE itself ignores SIGPIPE.
        if (previous.sa_handler == SIG_IGN && (number == SIGHUP || number == SIGPIPE)) {
            continue;
        }
        struct sigaction action{};
        action.sa_handler = record_signal;
        action.sa_flags = static_cast<int>(SA_RESTART | (number == SIGINT ? SA_RESETHAND : 0));
        sigaction(number, &action, nullptr);
    }
}

ScopedSignalHandlers::~ScopedSignalHandlers() {
    for (std::size_t index = 0; index < handled_signals.size(); ++index) {
        sigaction(handled_signals[index], &previous_handlers_->actions[index], nullptr);
    }
    termination_request = TerminationRequest::none;
}

}  // namespace pinwheel
