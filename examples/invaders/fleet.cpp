#include "fleet.hpp"
#include <cmath>

namespace invaders {
namespace {

constexpr float spacing = 16;
constexpr float stride = 2;
constexpr float drop = 8;
constexpr float margin = 12;  // From the edge of the field to the centre of an invader that must turn.
constexpr int bomb_interval = 36;
constexpr std::size_t max_bombs = 3;
constexpr int saucer_interval = 1536;
constexpr std::size_t small_fleet_size = 8;

struct Species {
    const char* image;
    int points;
    pw::Color color;
};
constexpr Species jelly{"jelly.png", 10, pw::Color::hex(0x45C8F0)};
constexpr Species moth{"moth.png", 20, pw::Color::hex(0xFF63B0)};
constexpr Species watcher{"watcher.png", 30, pw::Color::hex(0xFFC53D)};
constexpr std::array<float, 9> wave_heights{120, 96, 80, 72, 72, 72, 64, 64, 64};

// Returns the invader with the minimum `cost`, or a null entity. `cost` returns nothing for an ineligible invader.
template <class Cost>
pw::Entity find_minimum(const pw::World& world, Cost cost) {
    pw::Entity found;
    decltype(cost(Invader{}, pw::Vec2{})) min_cost;
    world.each([&](pw::Entity entity, const Invader& invader, const pw::Position& at) {
        if (const auto value = cost(invader, at); value && (!min_cost || *value < *min_cost)) {
            min_cost = value;
            found = entity;
        }
    });
    return found;
}

pw::Entity find_next_by_rank(const pw::World& world, int rank) {
    return find_minimum(world, [rank](const Invader& invader, pw::Vec2) {
        return invader.rank >= rank ? std::optional{invader.rank} : std::nullopt;
    });
}

// Returns the lowest invader of the column that is nearest to `x`.
pw::Entity find_bomber(const pw::World& world, float x) {
    const pw::Entity nearest =
        find_minimum(world, [x](const Invader&, pw::Vec2 at) { return std::optional{std::abs(at.x - x)}; });
    return find_minimum(world, [column = world.get<Invader>(nearest).column](const Invader& invader, pw::Vec2) {
        return invader.column == column ? std::optional{invader.rank} : std::nullopt;
    });
}

void begin_sweep(pw::World& world, Fleet& fleet) {
    const float edge = fleet.direction > 0 ? world.field().width - margin : margin;
    fleet.dropping = false;
    world.each([&](const Invader&, const pw::Position& at) { fleet.dropping |= (at.x - edge) * fleet.direction >= 0; });
    if (fleet.dropping) {
        fleet.direction = -fleet.direction;
    }
    fleet.next_rank = 0;
    world.emit(Marched{});
}

}  // namespace

void form_fleet(pw::World& world) {
    const int columns = world.resource<const Formation>().columns;
    const auto wave = static_cast<std::size_t>(world.resource<const Battle>().wave);
    const float left = world.field().centre().x - spacing * static_cast<float>(columns - 1) / 2;
    float y = world.field().height - wave_heights[wave % wave_heights.size()];
    int rank = 0;
    for (const Species& species : {jelly, jelly, moth, moth, watcher}) {
        for (int column = 0; column < columns; ++column) {
            world.spawn(Invader{species.points, rank++, column, species.color}, pw::Collider::box({12, 8}),
                        pw::Position{left + spacing * static_cast<float>(column), y},
                        pw::Sprite{.image = species.image, .frame_size = {12, 8}});
        }
        y -= spacing;
    }
    world.resource<Fleet>() = {};
}

void march_fleet(pw::World& world) {
    if (world.count<Invader>() == 0) {
        return;
    }
    Fleet& fleet = world.resource<Fleet>();
    if (!find_next_by_rank(world, fleet.next_rank)) {
        begin_sweep(world, fleet);
    }
    const pw::Entity mover = find_next_by_rank(world, fleet.next_rank);
    world.get<pw::Position>(mover) += fleet.dropping ? pw::Vec2{0, drop} : pw::Vec2{stride * fleet.direction, 0};
    world.get<pw::Sprite>(mover).frame ^= 1;
    fleet.next_rank = world.get<const Invader>(mover).rank + 1;
}

pw::Entity add_bomb(pw::World& world, pw::Vec2 at, bool aimed) {
    return world.spawn(Bomb{aimed}, pw::Position{at}, pw::Collider::box({4, 8}), pw::OnScreen{},
                       pw::Sprite{.image = aimed ? "dart.png" : "bomb.png", .frame_size = {4, 8}});
}

void drop_bombs(pw::World& world) {
    if (world.resource<const Battle>().ticks % bomb_interval != 0 || world.count<Invader>() == 0 ||
        world.count<Bomb>() == max_bombs) {
        return;
    }
    bool aimed = true;
    world.each([&](const Bomb& falling) { aimed &= !falling.aimed; });
    const float x =
        aimed ? world.get<const pw::Position>(world.single<Cannon>()).x : world.random().real(0, world.field().width);
    add_bomb(world, world.get<const pw::Position>(find_bomber(world, x)) + pw::Vec2{0, 8}, aimed);
}

void lower_bombs(pw::World& world) {
    if (world.resource<const Battle>().ticks % 3 != 0) {
        return;
    }
    const float fall = world.count<Invader>() <= small_fleet_size ? 5 : 4;
    world.each([fall](const Bomb&, pw::Position& at, pw::Sprite& sprite) {
        at.y += fall;
        sprite.frame ^= 1;
    });
}

void launch_saucer(pw::World& world) {
    const Battle& battle = world.resource<const Battle>();
    if (battle.ticks % saucer_interval != 0 || world.count<Invader>() < small_fleet_size) {
        return;
    }
    const bool from_left = battle.shots % 2 == 0;
    world.spawn(Saucer{}, pw::Position{from_left ? -8 : world.field().width + 8, 36}, pw::Collider::box({16, 8}),
                pw::Velocity{from_left ? 1.0F : -1.0F, 0}, pw::DiesOffField{}, pw::OnScreen{},
                pw::Animation{.frames = 2, .ticks_per_frame = 6},
                pw::Sprite{.image = "saucer.png", .frame_size = {16, 8}});
}

}  // namespace invaders
