// Breakout in one file. The arrows or the mouse move the paddle; Space or a click starts and serves.

#include <algorithm>
#include <iostream>
#include <pinwheel/pinwheel.hpp>
namespace pw = pinwheel;

namespace {

struct Score {
    int points = 0;
    int balls = 3;
};
PINWHEEL_DESCRIBE(Score, points, balls)
struct Paddle {};
PINWHEEL_DESCRIBE(Paddle)
struct Ball {
    float speed = 5;
};
PINWHEEL_DESCRIBE(Ball, speed)
struct Brick {
    int worth = 0;
};
PINWHEEL_DESCRIBE(Brick, worth)
struct Smashed {
    pw::Vec2 at{};
    pw::Color color{};
};
PINWHEEL_DESCRIBE(Smashed, at, color)

constexpr pw::Vec2 paddle_size{88, 12};
constexpr pw::Color text_color = pw::Color::hex(0xF4F1FF);
constexpr std::array<std::uint32_t, 6> row_colors{0xFF5D73, 0xFF9F5A, 0xFFD966, 0x6EE7A0, 0x5CC8FF, 0xA78BFA};

template <class... Extras>
void add_block(pw::World& world, pw::Position at, pw::Vec2 size, pw::Color color, Extras... extras) {
    world.spawn(at, pw::Shape::box(size, color), pw::Collider::box(size), pw::Solid{}, extras...);
}

void build_court(pw::World& world) {
    constexpr pw::Color wall = pw::Color::hex(0x2E2A55);
    add_block(world, {320, 16}, {640, 32}, wall);
    add_block(world, {-20, 240}, {40, 480}, wall);
    add_block(world, {660, 240}, {40, 480}, wall);
    add_block(world, {320, 448}, paddle_size, text_color, Paddle{}, pw::Velocity{}, pw::Confined{});
}

void spawn_bricks(pw::World& world) {
    world.destroy_all<Brick>();
    for (int i = 0; i < 72; ++i) {
        const int row = i / 12;
        const pw::Position at{static_cast<float>(34 + i % 12 * 52), static_cast<float>(96 + row * 20)};
        add_block(world, at, {48, 16}, pw::Color::hex(row_colors.at(row)), Brick{60 - 10 * row},
                  pw::Tween::fade(0, 1, 10 + i / 2));
    }
}

void show_banner(pw::World& world, const pw::ScreenEntered& entered) {
    const char* text = entered.screen == "title" ? "BREAKOUT" : "GAME OVER";
    world.spawn(pw::Position{320, 290}, pw::Text{text, 48, text_color}, pw::OnScreen{});
    world.spawn(pw::Position{320, 350}, pw::Text{"PRESS SPACE", 16, text_color}, pw::OnScreen{},
                pw::Tween::fade(1, 0.2F, 40, pw::Ease::in_out, pw::Playback::back_and_forth));
}

void start_game(pw::World& world) {
    world.resource<Score>() = {};
    spawn_bricks(world);
    pw::go_to(world, "serve");
}

void attach_ball(pw::World& world) {
    // Each full wall is worth 2,520 points, and makes the next start faster.
    const int walls = std::min(world.resource<const Score>().points / 2520, 4);
    // Its hit box is square: a round one would glance off the bricks' corners at angles too flat to come down.
    world.spawn(Ball{5.0F + static_cast<float>(walls)}, pw::ChildOf{world.single<Paddle>(), {0, -13}},
                pw::Shape::circle(6, text_color), pw::Collider::box({12, 12}), pw::DiesOffField{});
}

void serve(pw::World& world) {
    const pw::Entity ball = world.single<Ball>();
    const pw::Vec2 direction = pw::direction(-pw::pi / 2 + world.random().real(-0.6F, 0.6F));
    world.remove<pw::ChildOf>(ball);
    world.add(ball, pw::Blockable{.bounce = 1});
    world.add(ball, pw::Velocity{direction * world.get<const Ball>(ball).speed});
    pw::go_to(world, "play");
}

// The outgoing angle grows with the distance from the centre of the paddle.
void return_ball(pw::World& world, const pw::Collided& hit) {
    if (hit.normal.y < 0) {
        const float off_centre = (hit.point.x - world.get<const pw::Position>(hit.b).x) / (paddle_size.x / 2);
        world.add(hit.a, pw::Velocity{pw::direction(off_centre - pw::pi / 2) * world.get<const Ball>(hit.a).speed});
    }
}

void smash_brick(pw::World& world, const pw::Collided& hit) {
    world.emit(Smashed{world.get<const pw::Position>(hit.b), world.get<const pw::Shape>(hit.b).color});
    world.resource<Score>().points += world.get<const Brick>(hit.b).worth;
    world.get<Ball>(hit.a).speed += 0.05F;
    world.destroy(hit.b);
    if (world.count<Brick>() == 0) {
        world.destroy(hit.a);
        spawn_bricks(world);
        pw::go_to(world, "serve");
    }
}

void lose_ball(pw::World& world) {
    world.emit(pw::CameraShake{});
    pw::go_to(world, --world.resource<Score>().balls > 0 ? "serve" : "over");
}

}  // namespace

int main(int argc, char** argv) {
    pw::Game game{"breakout", {640, 480}};
    game.actions({"left", "right", "start"});
    game.screens({"title", "serve", "play", "over"});
    game.setup(build_court);
    game.setup(spawn_bricks);
    game.use(pw::timers);
    game.on<pw::Tick>([](pw::World& world) {
        world.get<pw::Velocity>(world.single<Paddle>()).x = 8 * world.input().axis("left", "right");
    });
    game.on<pw::Pointed>([](pw::World& world, const pw::Pointed& pointed) {
        world.get<pw::Position>(world.single<Paddle>()).x = pointed.at.x;
    });
    game.use(pw::motion);
    game.use(pw::collision);
    game.on<pw::Between<Ball, Paddle>>(return_ball);
    game.on<pw::Between<Ball, Brick>>(smash_brick);
    game.on<pw::LeftField>(lose_ball);
    game.screen({"title", "over"}).on_enter(show_banner);
    game.screen({"title", "over"}).on_press("start", start_game);
    game.screen("serve").on_enter(attach_ball);
    game.screen("serve").on_press("start", serve);

    pw::App app{game};
    app.settings.window.background = pw::Color::hex(0x14122B);
    app.bind("left", pw::Key::left);
    app.bind("right", pw::Key::right);
    app.bind("start", {pw::Key::space, pw::Mouse::left});
    auto& hud = app.attach<pw::Hud>();
    hud.number(pw::Align::top_left, "SCORE", &Score::points).number(pw::Align::top_right, "BALLS", &Score::balls);
    auto& sparks = app.attach<pw::Particles>().trail<Ball>({.count = 1, .speed = 0.3F, .ticks = 14});
    app.on<Smashed>(
        [&](const Smashed& brick) { sparks.burst(brick.at, {.color = brick.color, .gravity = {0, 0.1F}}); });
    app.on<pw::Stopped>([](const pw::Stopped& end) {
        std::cout << "Your score was " << end.snapshot.resource<Score>().points << '\n';
    });
    return app.run(argc, argv);
}
