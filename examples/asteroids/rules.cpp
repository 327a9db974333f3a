#include "rules.hpp"
#include <algorithm>

namespace asteroids {
namespace {

constexpr float turn_speed = 0.06F;
constexpr float thrust_force = 0.06F;
constexpr float bullet_speed = 10;
constexpr float asteroid_speed = 2;
constexpr int fire_cooldown = 10;
constexpr int alert_ticks = 110;
constexpr int blink_ticks = 8;
constexpr int hits_to_shatter = 5;

// An asteroid has two hit boxes, both in the player's favour: a small one for ships and a large one for bullets.
enum Layer : pw::Layers { hull = 1, rock_core = 2, shot = 4, rock_face = 8 };

constexpr std::array<std::uint32_t, pw::max_players> ship_tints{0xBFF4FF, 0xFFD166, 0x8CFF9E, 0xFF9ED8,
                                                                0xC2A8FF, 0xFF9470, 0x7FB2FF, 0xF4FF8C};

// A player who rejoins gets a new ship, unless they have already crashed in this round.
void launch_ship(pw::World& world, int player) {
    const auto seat = static_cast<std::size_t>(player);
    if (ship_of(world, player) || world.resource<const Round>().crashed.at(seat)) {
        return;
    }
    world.spawn(Ship{.player = player}, Engine{}, pw::Position{100, 80 + 60 * static_cast<float>(player)},
                pw::Heading{}, pw::Velocity{}, pw::Wraps{}, pw::CameraTarget{player},
                pw::Collider::box({20, 20}).on(hull).against(rock_core),
                pw::Sprite{.image = "ship.png", .tint = pw::Color::hex(ship_tints.at(seat)), .layer = 3});
}

void begin_round(pw::World& world) {
    world.destroy_all<Asteroid>();
    world.resource<Score>() = {};
    world.resource<Round>() = {};
    for (int player = 0; player < pw::max_players; ++player) {
        if (world.input(player).joined()) {
            launch_ship(world, player);
        }
    }
}

void apply_thrust(pw::World& world, pw::Entity ship, float angle) {
    Engine& engine = world.get<Engine>(ship);
    engine.forces.at(engine.next) = pw::direction(angle) * thrust_force;
    engine.next = (engine.next + 1) % engine.forces.size();
    pw::Vec2 sum;
    for (const pw::Vec2 force : engine.forces) {
        sum += force;
    }
    world.get<pw::Velocity>(ship) = sum;
}

void steer_ships(pw::World& world) {
    world.each([&](pw::Entity entity, const Ship& ship, pw::Heading& heading) {
        const pw::Input input = world.input(ship.player);
        heading.angle += turn_speed * input.axis("left", "right");
        if (input.held("thrust")) {
            apply_thrust(world, entity, heading.angle);
        }
    });
}

void fire_bullets(pw::World& world) {
    world.each([&](Ship& ship, const pw::Position& at, const pw::Heading& heading) {
        const pw::Input input = world.input(ship.player);
        if (input.released("fire")) {
            ship.cooldown = 0;
        }
        if (ship.cooldown > 0) {
            --ship.cooldown;
        } else if (input.held("fire") || input.pressed("fire")) {
            ship.cooldown = input.held("fire") ? fire_cooldown : 0;
            world.spawn(Bullet{}, at, pw::Velocity{pw::direction(heading.angle) * bullet_speed}, pw::DiesOffField{},
                        pw::Collider::box({10, 10}).on(shot).against(rock_face), pw::OnScreen{},
                        pw::Sprite{.image = "bullet.png", .layer = 2});
            world.emit(Fired{ship.player});
        }
    });
}

void spawn_alerts(pw::World& world) {
    Round& round = world.resource<Round>();
    if (--round.next_alert > 0) {
        return;
    }
    round.next_alert = round.gap;
    round.gap = std::max(round.gap - 10, 50);
    world.spawn(Alert{}, pw::Position{world.random().point_in(world.field().rect())}, pw::Lifetime{alert_ticks},
                pw::Wraps{}, pw::OnScreen{}, pw::Sprite{.image = "alert.png"});
    world.emit(Alerted{});
}

void blink_alerts(pw::World& world) {
    world.each([](const Alert&, const pw::Lifetime& left, pw::Sprite& sprite) {
        sprite.visible = (alert_ticks - left.ticks) / blink_ticks % 2 == 0;
    });
}

void turn_alert_into_asteroid(pw::World& world, const pw::Expired& alert) {
    add_asteroid(world, world.get<const pw::Position>(alert.entity), world.random().direction() * asteroid_speed);
}

void hit_asteroid(pw::World& world, const pw::Collided& hit) {
    world.destroy(hit.a);
    const pw::Vec2 at = world.get<const pw::Position>(hit.b);
    if (const int hits = ++world.get<Asteroid>(hit.b).hits; hits < hits_to_shatter) {
        world.get<pw::Sprite>(hit.b).frame = hits;
        world.emit(Chipped{at});
    } else {
        world.destroy(hit.b);
        world.resource<Score>().points += 1;
        world.emit(Shattered{at});
    }
}

void crash_ship(pw::World& world, const pw::Collided& hit) {
    const int player = world.get<const Ship>(hit.a).player;
    world.resource<Round>().crashed.at(static_cast<std::size_t>(player)) = true;
    world.destroy(hit.a);
    world.emit(Crashed{player});
}

void end_if_no_ships_remain(pw::World& world) {
    if (world.count<Ship>() == 0) {
        pw::go_to(world, "over");
    }
}

}  // namespace

pw::Entity add_asteroid(pw::World& world, pw::Vec2 at, pw::Vec2 velocity) {
    const pw::Name image = world.random().pick(std::array{"rock0.png", "rock1.png", "rock2.png"});
    const float spin = world.random().real(-0.02F, 0.02F);
    return world.spawn(Asteroid{}, pw::Position{at}, pw::Velocity{velocity}, pw::Heading{}, pw::Spin{spin}, pw::Wraps{},
                       pw::Collider::box({64, 64}).on(rock_face).against(shot),
                       pw::MoreColliders{pw::Collider::box({40, 40}).on(rock_core).against(hull)},
                       pw::Sprite{.image = image, .frame_size = {64, 64}, .layer = 1});
}

pw::Game make_game() {
    pw::Game game{"asteroids", {800, 600}};
    game.actions({"left", "right", "thrust", "fire", "start"});
    game.screens({"title", "play", "over"});
    game.setup([](pw::World& world) {
        world.resource<Score>() = {};
        world.resource<pw::Camera>().bounds = world.field().rect();
    });
    game.screen({"title", "over"}).on_press("start", [](pw::World& world) { pw::go_to(world, "play"); });

    const pw::ScreenRules play = game.screen("play");
    play.on_enter(begin_round);
    play.on<pw::Joined>([](pw::World& world, const pw::Joined& joined) { launch_ship(world, joined.player); });
    play.on<pw::Left>([](pw::World& world, const pw::Left& left) { world.destroy(ship_of(world, left.player)); });
    play.on<pw::Tick>(steer_ships);
    play.on<pw::Tick>(fire_bullets);
    game.use(pw::motion);
    // Timers come after motion, so that a new asteroid ends its first tick on its alert's centre.
    play.use(pw::timers);
    play.on<pw::With<Alert, pw::Expired>>(turn_alert_into_asteroid);
    play.on<pw::Tick>(spawn_alerts);
    play.on<pw::Tick>(blink_alerts);
    play.use(pw::collision);
    play.on<pw::Between<Bullet, Asteroid>>(hit_asteroid);
    play.on<pw::Between<Ship, Asteroid>>(crash_ship);
    play.on<pw::Tick>(end_if_no_ships_remain);
    return game;
}

}  // namespace asteroids
