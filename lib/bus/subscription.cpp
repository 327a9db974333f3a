#include <pinwheel/bus/listener.hpp>
#include <pinwheel/bus/subscription.hpp>

namespace pinwheel {

Subscription& Subscription::operator=(Subscription&& other) noexcept {
    if (this != &other) {
        end();
        listener_ = std::move(other.listener_);
    }
    return *this;
}

void Subscription::end() noexcept {
    if (const auto listener = std::exchange(listener_, {}).lock(); listener && listener->is_active) {
        listener->is_active = false;
        listener->disconnect();
    }
}

}  // namespace pinwheel
