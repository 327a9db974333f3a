// A bot is a controller: it reads each snapshot and posts the commands that a keyboard would.
// The game does not know of it, and its play can be logged, recorded and replayed like anyone's.
//
//     bot                               watch it play asteroids
//     bot --headless --ticks 1000000    a soak test

#include <cmath>
#include <cstdio>
#include <pinwheel/pinwheel.hpp>
#include "effects_view.hpp"
#include "rules.hpp"
#include "screens_view.hpp"

using namespace asteroids;

namespace {

/// The position, relative to the ship, and the velocity of an asteroid.
struct Target {
    pw::Vec2 offset{};
    pw::Vec2 velocity{};
};

std::optional<Target> find_nearest_asteroid(const pw::Snapshot& world, pw::Vec2 from) {
    std::optional<Target> nearest;
    world.each([&](const Asteroid&, const pw::Position& at, const pw::Velocity& velocity) {
        if (!nearest || pw::length(at - from) < pw::length(nearest->offset)) {
            nearest = Target{at - from, velocity};
        }
    });
    return nearest;
}

class Bot {
public:
    explicit Bot(pw::Bus& bus)
        : bus_{bus},
          seated_{bus.on<pw::Seated>([this](const pw::Seated& seat) { player_ = seat.player; })},
          stepped_{bus.on<pw::Stepped>([this](const pw::Stepped& stepped) { play(stepped.snapshot); })} {}

private:
    void play(const pw::Snapshot& world) {
        const auto& screen = world.resource<pw::Screen>();
        set_held(world, "start", screen.name != "play" && screen.ticks % 90 == 89);
        if (const pw::Entity ship = ship_of(world, player_)) {
            steer_ship(world, ship);
        }
    }

    // With no asteroid to shoot, it flies to the centre, since bullets do not wrap and asteroids do.
    void steer_ship(const pw::Snapshot& world, pw::Entity ship) {
        const pw::Vec2 at = world.get<pw::Position>(ship);
        const pw::Vec2 centre_correction = (world.field().centre() - at) / 150 - world.get<pw::Velocity>(ship);
        const std::optional<Target> target = find_nearest_asteroid(world, at);
        const pw::Vec2 aim =
            target ? target->offset + target->velocity * (pw::length(target->offset) / 10) : centre_correction;
        const float angle_error = pw::angle_of(pw::rotated(aim, -world.get<pw::Heading>(ship).angle));
        set_held(world, "left", angle_error < -0.04F);
        set_held(world, "right", angle_error > 0.04F);
        set_held(world, "thrust", !target && std::abs(angle_error) < 0.3F && pw::length(centre_correction) > 0.3F);
        // A release clears the cooldown, so tapping is faster than holding.
        set_held(world, "fire", target && std::abs(angle_error) < 0.2F && world.tick() % 6 < 3);
    }

    void set_held(const pw::Snapshot& world, pw::Name action, bool should_hold) {
        const bool held = world.input(player_).held(action);
        if (should_hold && !held) {
            bus_.post(pw::Pressed{action, player_});
        } else if (held && !should_hold) {
            bus_.post(pw::Released{action, player_});
        }
    }

    pw::Bus& bus_;
    int player_ = 0;
    pw::Subscription seated_;
    pw::Subscription stepped_;
};

}  // namespace

int main(int argc, char** argv) {
    pw::Game game = make_game();
    pw::App app{game};
    app.attach<Bot>();

    const auto get_score = [](const pw::Snapshot& world) { return world.resource<Score>().points; };
    const auto& best = app.attach<pw::BestScore>(get_score, "bot_best_score.txt");
    app.attach<EffectsView>();
    app.attach<ScreensView>(best);

    int games = 0;
    app.on<pw::ScreenEntered>([&](const pw::ScreenEntered& entered) { games += entered.screen == "play" ? 1 : 0; });
    app.on<pw::Stopped>([&](const pw::Stopped&) { std::printf("Games: %d. Best score: %d\n", games, best.value()); });
    return app.run(argc, argv);
}
