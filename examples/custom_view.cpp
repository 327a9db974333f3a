// A view is a plain class that listens on the bus. This one draws where a ball has been, and reports on it.
// The rules know nothing of it, so the game is the same without it.

#include <cstdio>
#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

struct Ball {
    float speed = 0;
};
PINWHEEL_DESCRIBE(Ball, speed)

struct Landed {
    pw::Vec2 at{};
};
PINWHEEL_DESCRIBE(Landed, at)

class Footprints {
public:
    Footprints(pw::Bus& bus, pw::Color color)
        : landed_{bus.on<Landed>([this](const Landed& landed) {
              positions_.push_back(landed.at);
              std::printf("landed at x = %.0f\n", landed.at.x);
          })},
          // A load or a rewind replaces the world, so what the view remembers of it is out of date.
          restored_{bus.on<pw::Restored>([this](const pw::Restored&) { positions_.clear(); })},
          paint_{bus.on<pw::Paint>([this, color](const pw::Paint& paint) {
              for (const pw::Vec2 at : positions_) {
                  paint.scene.ring(at, 12, color, 2);
              }
          })} {}

private:
    std::vector<pw::Vec2> positions_;
    pw::Subscription landed_;
    pw::Subscription restored_;
    pw::Subscription paint_;
};

void bounce(pw::World& world) {
    world.each([&](pw::Position& at, Ball& ball) {
        ball.speed += 0.25F;
        at += {2, ball.speed};
        if (at.y >= 200) {
            ball.speed = -8;
            world.emit(Landed{at});
        }
        if (at.x >= world.field().width) {
            world.emit(pw::Quit{});
        }
    });
}

int main(int argc, char** argv) {
    pw::Game game{"custom_view", {400, 225}};
    game.setup(
        [](pw::World& world) { world.spawn(pw::Position{0, 72}, Ball{}, pw::Shape::circle(10, pw::colors::red)); });
    game.on<pw::Tick>(bounce);

    pw::App app{game};
    app.attach<Footprints>(pw::colors::yellow);
    return app.run(argc, argv);
}

// Output:
// landed at x = 64
// landed at x = 190
// landed at x = 316
