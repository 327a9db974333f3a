#pragma once

#include <memory>

namespace pinwheel {

namespace detail {
class Listener;
}

/// Keeps a listener on a bus. Once this is destroyed or ended, the listener is never called again.
class [[nodiscard]] Subscription {
public:
    Subscription() = default;
    explicit Subscription(std::weak_ptr<detail::Listener> listener) : listener_{std::move(listener)} {}
    Subscription(Subscription&&) noexcept = default;
    Subscription& operator=(Subscription&& other) noexcept;
    ~Subscription() { end(); }

    /// Ends the subscription now.
    void end() noexcept;

private:
    friend class Bus;
    std::weak_ptr<detail::Listener> listener_;
};

}  // namespace pinwheel
