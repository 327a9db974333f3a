// A snapshot never changes, so a view may study one on a thread of its own while the game runs on.
// The answer comes back through a Sender, the one way into the bus from another thread.

#include <cstdio>
#include <future>
#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

struct Counted {
    pw::TickNumber tick = 0;
    int on_the_right = 0;
};

class BackgroundCounter {
public:
    explicit BackgroundCounter(pw::Bus& bus)
        : confirmed_{bus.on<pw::Confirmed>([this, sender = bus.sender()](const pw::Confirmed& confirmed) {
              if (confirmed.snapshot.tick() == 100) {
                  work_ = std::async(std::launch::async, count_dots, confirmed.snapshot, sender);
              }
          })} {}

private:
    static void count_dots(const pw::Snapshot& world, const pw::Sender& sender) {
        Counted counted{.tick = world.tick()};
        world.each([&](const pw::Position& at) { counted.on_the_right += at.x >= world.field().centre().x ? 1 : 0; });
        sender.post(counted);
    }

    std::future<void> work_;  // Its destructor waits for the thread.
    pw::Subscription confirmed_;
};

int main(int argc, char** argv) {
    pw::Game game{"threaded_view", {400, 225}};
    game.setup([](pw::World& world) {
        for (float x = 0; x < 200; x += 5) {
            world.spawn(pw::Position{x, 12 + x}, pw::Shape::circle(2, pw::colors::cyan));
        }
    });
    game.on<pw::Tick>([](pw::World& world) { world.each([](pw::Position& at) { at.x += 1; }); });

    pw::App app{game};
    app.attach<BackgroundCounter>();
    app.on<Counted>([&](const Counted& counted) {
        std::printf("at tick %d, %d dots were on the right\n", static_cast<int>(counted.tick), counted.on_the_right);
        app.bus().post(pw::Quit{});
    });
    return app.run(argc, argv);
}

// Output:
// at tick 100, 20 dots were on the right
