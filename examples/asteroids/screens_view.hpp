#pragma once

#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

namespace asteroids {

/// Draws the sky, the HUD, the title and the game-over screen.
class ScreensView {
public:
    /// `best` must outlive the view.
    ScreensView(pw::Bus& bus, const pw::BestScore& best);

private:
    void draw(const pw::Paint& paint) const;

    const pw::BestScore& best_;
    pw::Subscription paint_;
    pw::NetworkMeter meter_;
    pw::Hud hud_;
};

}  // namespace asteroids
