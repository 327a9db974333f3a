#pragma once

#include <pinwheel/pinwheel.hpp>
#include "rules.hpp"

namespace invaders {

/// Plays the game's sounds: one for each event, the four beats of the march, and the saucer's siren.
class SoundsView {
public:
    explicit SoundsView(pw::Bus& bus);

private:
    void march();

    pw::Audio audio_;
    int beat_ = 0;
    pw::TickNumber quiet_ticks_ = 0;
    pw::Subscription marched_;
    pw::Subscription confirmed_;
};

}  // namespace invaders
