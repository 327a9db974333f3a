#pragma once

#include <pinwheel/bus/bus.hpp>
#include <pinwheel/events/network.hpp>
#include <pinwheel/events/paint.hpp>

namespace pinwheel {

/// Shows why the model is waiting and, while player slots are open, how to join. It hides the game until this machine
/// has a player number. The app attaches one to every network game.
class ConnectionStatusOverlay {
public:
    explicit ConnectionStatusOverlay(Bus& bus);

private:
    void draw(const Paint& paint) const;

    NetworkStatus last_status_;
    bool is_seated_ = false;
    Subscription status_subscription_;
    Subscription seated_subscription_;
    Subscription paint_subscription_;
};

/// Provides a Hud label with the ping in milliseconds and the rollback depth in ticks. It is empty offline. Example:
/// `hud.label(pw::Align::bottom_right, app.attach<pw::NetworkMeter>().label());`
class NetworkMeter {
public:
    explicit NetworkMeter(Bus& bus);

    /// The current text, such as "PING 42 ROLLBACK 3".
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Returns a `Hud::Source` for `text()`. It must not outlive this object.
    [[nodiscard]] auto label() const {
        return [this](const Snapshot& /*world*/) { return text(); };
    }

private:
    std::string text_;
    Subscription status_subscription_;
};

}  // namespace pinwheel
