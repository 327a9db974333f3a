#include "sounds_view.hpp"
#include <pinwheel/pinwheel.hpp>

namespace invaders {

SoundsView::SoundsView(pw::Bus& bus)
    : audio_{bus},
      marched_{bus.on<Marched>([this](const Marched&) { march(); })},
      confirmed_{bus.on<pw::Confirmed>([this](const pw::Confirmed& tick) {
          ++quiet_ticks_;
          if (tick.snapshot.count<Saucer>() > 0 && tick.snapshot.tick() % 12 == 0) {
              audio_.play("saucer.wav");
          }
      })} {
    audio_.on<Fired>("fire.wav").on<InvaderHit>("pop.wav").on<CannonLost>("crash.wav");
    audio_.on<SaucerHit>("bonus.wav").on<LifeWon>("bonus.wav", {.pitch = 1.5F});
}

// The last invader sweeps on every tick, and sixty beats a second would be a buzz.
void SoundsView::march() {
    if (quiet_ticks_ >= 6) {
        audio_.play("march" + std::to_string(beat_) + ".wav");
        beat_ = (beat_ + 1) % 4;
        quiet_ticks_ = 0;
    }
}

}  // namespace invaders
