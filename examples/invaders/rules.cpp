#include "rules.hpp"
#include "fleet.hpp"
#include "shields.hpp"

namespace invaders {
namespace {

constexpr int max_columns = 12;
constexpr float shot_speed = 4;
constexpr float cannon_top = ground - 8;
constexpr int extra_life_score = 1500;
constexpr int dead_ticks = 90;
constexpr int reborn_ticks = 60;
constexpr int ticks_between_waves = 60;
constexpr std::array saucer_points{100, 50, 50, 100, 150, 100, 100, 50, 300, 100, 100, 100, 50, 150, 100};

constexpr pw::Color green = pw::Color::hex(0x62E884);
constexpr pw::Color orange = pw::Color::hex(0xFF9A4A);
constexpr pw::Color red = pw::Color::hex(0xFF5252);

void explode(pw::World& world, pw::Entity victim, Explosion explosion) {
    world.spawn(explosion, world.get<const pw::Position>(victim), pw::Lifetime{Explosion::ticks});
    world.destroy(victim);
}

void add_cannon(pw::World& world) {
    world.spawn(Cannon{}, pw::Position{world.field().centre().x, cannon_top + 4}, pw::Velocity{}, pw::Confined{},
                pw::Collider::box({14, 8}), pw::Sprite{.image = "cannon.png"});
}

void begin_battle(pw::World& world, const pw::ScreenEntered& entered) {
    if (entered.from == "reborn") {
        return;
    }
    world.destroy_all<pw::Position>();
    world.resource<Score>() = {};
    world.resource<Battle>() = {};
    form_fleet(world);
    raise_shields(world);
    add_cannon(world);
}

void start_next_wave(pw::World& world) {
    if (world.count<Invader>() == 0 && ++world.resource<Fleet>().ticks_empty == ticks_between_waves) {
        world.resource<Battle>().wave += 1;
        form_fleet(world);
        raise_shields(world);
    }
}

void control_cannon(pw::World& world) {
    const pw::Input input = world.input();
    world.each([&](const Cannon&, const pw::Position& at, pw::Velocity& velocity) {
        velocity.x = input.axis("left", "right");
        if ((input.held("fire") || input.pressed("fire")) && world.count<Shot>() == 0) {
            world.spawn(Shot{}, pw::Position{at.x, cannon_top}, pw::Velocity{0, -shot_speed}, pw::DiesOffField{},
                        pw::Collider::box({2, 4}), pw::OnScreen{}, pw::Shape::box({2, 4}, pw::colors::white));
            world.resource<Battle>().shots += 1;
            world.emit(Fired{});
        }
    });
}

void add_score(pw::World& world, int points) {
    int& score = world.resource<Score>().points;
    if (score < extra_life_score && score + points >= extra_life_score) {
        world.resource<Battle>().lives += 1;
        world.emit(LifeWon{});
    }
    score += points;
}

void shoot_invader(pw::World& world, const pw::Collided& hit) {
    const Invader invader = world.get<const Invader>(hit.b);
    world.destroy(hit.a);
    explode(world, hit.b, {.radius = 16, .color = invader.color});
    add_score(world, invader.points);
    world.emit(InvaderHit{invader.rank});
}

void shoot_saucer(pw::World& world, const pw::Collided& hit) {
    const auto shots = static_cast<std::size_t>(world.resource<const Battle>().shots);
    const int points = saucer_points[shots % saucer_points.size()];
    world.destroy(hit.a);
    explode(world, hit.b, {.radius = 28, .color = red, .points = points});
    add_score(world, points);
    world.emit(SaucerHit{points});
}

void shoot_bomb(pw::World& world, const pw::Collided& hit) {
    world.destroy(hit.a);
    explode(world, hit.b, {.radius = 10, .color = orange});
}

void strike_shield(pw::World& world, const pw::Collided& hit) {
    if (const std::optional<pw::Vec2> position = chip_shield(world, hit, world.has<Bomb>(hit.a))) {
        world.get<pw::Position>(hit.a) = *position;
        explode(world, hit.a, {.radius = 7, .color = green});
    }
}

void burst_bombs_on_the_ground(pw::World& world) {
    world.each([&](pw::Entity bomb, const Bomb&, const pw::Position& at) {
        if (at.y + 4 > ground) {
            explode(world, bomb, {.radius = 7, .color = orange});
        }
    });
}

void lose_cannon(pw::World& world, pw::Entity cannon) {
    explode(world, cannon, {.radius = 40, .color = green});
    world.emit(CannonLost{});
}

void bomb_cannon(pw::World& world, const pw::Collided& hit) {
    world.destroy(hit.a);
    lose_cannon(world, hit.b);
    world.resource<Battle>().lives -= 1;
    pw::go_to(world, "dead");
}

void end_on_landing(pw::World& world) {
    bool landed = false;
    world.each([&](const Invader&, const pw::Position& at) { landed |= at.y >= cannon_top; });
    if (landed) {
        world.each([&](pw::Entity cannon, const Cannon&) { lose_cannon(world, cannon); });
        world.resource<Battle>().lives = 0;
        pw::go_to(world, "over");
    }
}

void end_death_pause(pw::World& world) {
    if (world.resource<const pw::Screen>().ticks == dead_ticks) {
        pw::go_to(world, world.resource<const Battle>().lives > 0 ? "reborn" : "over");
    }
}

void blink_new_cannon(pw::World& world) {
    const pw::TickNumber remaining_ticks = reborn_ticks - world.resource<const pw::Screen>().ticks;
    world.get<pw::Sprite>(world.single<Cannon>()).visible = remaining_ticks / 5 % 2 == 0;
    if (remaining_ticks == 0) {
        pw::go_to(world, "play");
    }
}

void add_play_rules(const pw::ScreenRules& play) {
    play.on_enter(begin_battle);
    play.on<pw::Tick>([](pw::World& world) { world.resource<Battle>().ticks += 1; });
    play.on<pw::Tick>(march_fleet);
    play.on<pw::Tick>(start_next_wave);
    play.on<pw::Tick>(lower_bombs);
    play.on<pw::Tick>(drop_bombs);
    play.on<pw::Tick>(launch_saucer);
    play.on<pw::Tick>(control_cannon);
    play.use(pw::motion);
    play.use(pw::collision);
    play.on<pw::Between<Shot, Invader>>(shoot_invader);
    play.on<pw::Between<Shot, Saucer>>(shoot_saucer);
    play.on<pw::Between<Shot, Bomb>>(shoot_bomb);
    play.on<pw::Between<Shot, Shield>>(strike_shield);
    play.on<pw::Between<Bomb, Shield>>(strike_shield);
    play.on<pw::Between<Invader, Shield>>(trample_shield);
    play.on<pw::Between<Bomb, Cannon>>(bomb_cannon);
    play.on<pw::Tick>(burst_bombs_on_the_ground);
    play.on<pw::Tick>(end_on_landing);
}

}  // namespace

void set_columns(pw::World& world, int columns) {
    if (columns < 1 || columns > max_columns) {
        throw pw::Error{"--columns is " + std::to_string(columns) + "; it must be from 1 to " +
                        std::to_string(max_columns)};
    }
    world.resource<Formation>().columns = columns;
}

pw::Game make_game() {
    pw::Game game{"invaders", {224, 256}};
    game.actions({"left", "right", "fire", "start"});
    game.screens({"title", "play", "dead", "reborn", "over"});
    game.setup([](pw::World& world) { world.resource<Score>() = {}; });
    game.use(pw::timers);
    game.screen({"title", "over"}).on_press("start", [](pw::World& world) { pw::go_to(world, "play"); });
    add_play_rules(game.screen("play"));
    game.screen("dead").on<pw::Tick>(end_death_pause);
    game.screen("reborn").on_enter(add_cannon);
    game.screen("reborn").on<pw::Tick>(blink_new_cannon);
    return game;
}

}  // namespace invaders
