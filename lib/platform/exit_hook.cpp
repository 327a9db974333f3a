#include "platform/exit_hook.hpp"
#include <mutex>
#include <thread>
#include <utility>
#include <vector>
#include "core/format.hpp"

namespace pinwheel {
namespace {

struct ExitHookRegistry {
    std::mutex mutex;
    std::vector<std::function<void()>*> callbacks;
};

// Never destroyed, as a hook may have static storage duration.
ExitHookRegistry& get_exit_hook_registry() {
    static ExitHookRegistry& registry = *new ExitHookRegistry;
    return registry;
}

void call_once_and_report(std::function<void()>& callback) {
    try {
        if (const std::function<void()> pending = std::exchange(callback, nullptr)) {
            pending();
        }
    } catch (const std::exception& error) {
        print_error_line(error.what());
    }
}

thread_local int exit_handler_count = 0;

/// std::exit destroys thread-local objects before any static one, so the hooks can still use the type registry.
struct ExitDetector {
    ExitDetector() = default;
    ExitDetector(const ExitDetector&) = delete;
    ExitDetector& operator=(const ExitDetector&) = delete;
    ~ExitDetector() { run_exit_hooks(); }
};

}  // namespace

ExitHook::ExitHook(std::function<void()> callback) : callback_{std::move(callback)} {
    ExitHookRegistry& registry = get_exit_hook_registry();
    const std::lock_guard lock{registry.mutex};
    registry.callbacks.push_back(&callback_);
}

ExitHook::~ExitHook() {
    ExitHookRegistry& registry = get_exit_hook_registry();
    std::unique_lock lock{registry.mutex};
    std::erase(registry.callbacks, &callback_);
    lock.unlock();
    call_once_and_report(callback_);
}

ScopedExitHandler::ScopedExitHandler() {
    thread_local const ExitDetector detector;
    ++exit_handler_count;
}

ScopedExitHandler::~ScopedExitHandler() {
    --exit_handler_count;
}

void run_exit_hooks() {
    if (std::exchange(exit_handler_count, 0) == 0) {
        return;
    }
    // This thread's thread-local caches may be destroyed already. A new thread has its own.
    std::thread{[] {
        ExitHookRegistry& registry = get_exit_hook_registry();
        const std::lock_guard lock{registry.mutex};
        for (std::function<void()>* callback : registry.callbacks) {
            call_once_and_report(*callback);
        }
    }}.join();
}

}  // namespace pinwheel
