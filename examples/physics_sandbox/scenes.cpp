#include "rules.hpp"

namespace sandbox {
namespace {

using pw::ConvexCollider;

constexpr float floor_y = 540;
constexpr pw::Color ground_color = pw::Color::hex(0x39456B);
constexpr pw::Color steel = pw::Color::hex(0xAEB9D4);
constexpr pw::Color wood = pw::Color::hex(0xD9A066);
constexpr std::array palette{pw::Color::hex(0xEF476F), pw::Color::hex(0xF78C6B), pw::Color::hex(0xFFD166),
                             pw::Color::hex(0x06D6A0), pw::Color::hex(0x3BB5E8), pw::Color::hex(0x9B7EDE)};

template <class Shape>
pw::Entity spawn_body(pw::World& world, pw::Vec2 position, Shape shape, pw::Color color, pw::RigidBody body = {}) {
    return world.spawn(pw::Position{position}, std::move(shape), body, Colored{color}, pw::DiesOffField{400});
}

pw::Entity spawn_solid(pw::World& world, pw::Vec2 position, ConvexCollider shape) {
    return world.spawn(pw::Position{position}, std::move(shape), pw::Solid{}, Colored{ground_color});
}

void spawn_walls(pw::World& world) {
    spawn_solid(world, {-50, 0}, ConvexCollider::box({100, 1400}));
    spawn_solid(world, {field_size.x + 50, 0}, ConvexCollider::box({100, 1400}));
    spawn_solid(world, {field_size.x / 2, floor_y + 50}, ConvexCollider::box({field_size.x, 100}));
}

void spawn_rope(pw::World& world, const pw::DistanceJoint& joint, pw::Vec2 from, pw::Vec2 to) {
    world.add(pw::spawn_joint(world, joint, from, to), Colored{steel});
}

/// Spawns a row of hinged capsules that hangs from the world at `start`, and returns the last.
pw::Entity spawn_chain(pw::World& world, pw::Vec2 start, pw::Vec2 step, int link_count, float radius, pw::Color color) {
    pw::Entity previous;
    for (int index = 0; index < link_count; ++index) {
        const pw::Vec2 hinge = start + step * static_cast<float>(index);
        const pw::Entity link =
            spawn_body(world, hinge + step / 2, ConvexCollider::capsule(step * -0.4F, step * 0.4F, radius), color,
                       {.density = 6, .angular_damping = 0.05F});
        pw::spawn_joint(world, pw::RevoluteJoint{.a = previous, .b = link}, hinge);
        previous = link;
    }
    return previous;
}

void spawn_stack(pw::World& world, pw::Vec2 base, int row_count, float size, float density) {
    for (int row = 0; row < row_count; ++row) {
        const float height = static_cast<float>(row) / static_cast<float>(row_count) * (palette.size() - 1);
        const auto band = static_cast<std::size_t>(height);
        const pw::Color color = pw::lerp(palette[band], palette[band + 1], height - static_cast<float>(band));
        for (int column = 0; column < row_count - row; ++column) {
            const pw::Vec2 cell{static_cast<float>(2 * column + row - row_count + 1) * 0.55F,
                                -0.5F - static_cast<float>(row)};
            spawn_body(world, base + cell * size, ConvexCollider::box({size, size}), color, {.density = density});
        }
    }
}

void spawn_pyramid(pw::World& world) {
    spawn_walls(world);
    spawn_stack(world, {620, floor_y}, 16, 22, 1);
    const pw::Vec2 pivot{400, 70};
    const pw::Vec2 step{-19, 0};
    const pw::Entity last_link = spawn_chain(world, pivot, step, 17, 3, steel);
    const pw::Entity ball =
        spawn_body(world, pivot + step * 17 - pw::Vec2{34, 0}, ConvexCollider::circle(34), steel, {.density = 5});
    pw::spawn_joint(world, pw::RevoluteJoint{.a = last_link, .b = ball}, pivot + step * 17);
}

void spawn_ragdoll(pw::World& world, pw::Vec2 hip, pw::Color color) {
    const auto attach = [&](pw::Entity parent, pw::Vec2 from, pw::Vec2 to, pw::JointLimit limit) {
        const pw::Entity limb = spawn_body(world, hip + from, ConvexCollider::capsule({}, to - from, 4), color);
        pw::spawn_joint(world,
                        pw::RevoluteJoint{.a = parent, .b = limb, .limit = limit, .motor = pw::JointMotor{0, 20}},
                        hip + from);
        return limb;
    };
    const pw::Entity torso = spawn_body(world, hip, ConvexCollider::capsule({0, -4}, {0, -28}, 7), color);
    const pw::Entity head = spawn_body(world, hip + pw::Vec2{0, -44}, ConvexCollider::circle(9), wood);
    pw::spawn_joint(world, pw::WeldJoint{.a = torso, .b = head, .spring = pw::JointSpring{12}}, hip + pw::Vec2{0, -35});
    for (const float side : {-1.0F, 1.0F}) {
        const pw::Entity arm = attach(torso, {8 * side, -28}, {23 * side, -22}, {-1.5F, 1.5F});
        attach(arm, {23 * side, -22}, {38 * side, -16}, {-1.2F, 1.2F});
        const pw::Entity thigh = attach(torso, {5 * side, 2}, {9 * side, 21}, {-1, 1});
        attach(thigh, {9 * side, 21}, {11 * side, 41}, {0, 2});
    }
}

void spawn_bridge(pw::World& world) {
    spawn_walls(world);
    spawn_solid(world, {60, 430}, ConvexCollider::box({120, 220}));
    spawn_solid(world, {900, 430}, ConvexCollider::box({120, 220}));
    const pw::Entity left_half = spawn_chain(world, {126, 326}, {23.6F, 4}, 15, 5, wood);
    const pw::Entity right_half = spawn_chain(world, {834, 326}, {-23.6F, 4}, 15, 5, wood);
    pw::spawn_joint(world, pw::RevoluteJoint{.a = left_half, .b = right_half}, {480, 386});
    for (int index = 0; index < 30; ++index) {
        const int row = index / 15;
        spawn_random_body(world, {200 + 40 * static_cast<float>(index % 15), 260 - 44 * static_cast<float>(row)});
    }
    for (int index = 0; index < 4; ++index) {
        spawn_ragdoll(world, {270 + 140 * static_cast<float>(index), 130}, palette[index + 2]);
    }
}

void spawn_drum(pw::World& world, pw::Vec2 centre) {
    pw::CompoundCollider drum;
    for (int side = 0; side < 6; ++side) {
        const float angle = static_cast<float>(side) * pw::pi / 3;
        drum.parts.push_back(ConvexCollider::box({10, 162}, pw::direction(angle) * 135, angle));
        drum.parts.push_back(ConvexCollider::box({30, 6}, pw::direction(angle) * 116, angle));
    }
    const pw::Entity body = spawn_body(world, centre, drum, steel, {.density = 4});
    pw::spawn_joint(world, pw::RevoluteJoint{.b = body, .motor = pw::JointMotor{.speed = 0.012F}}, centre);
    for (int index = 0; index < 25; ++index) {
        const int row = index / 5;
        spawn_random_body(world,
                          centre + pw::Vec2{static_cast<float>(index % 5 - 2), static_cast<float>(row - 2)} * 32);
    }
}

void spawn_piston(pw::World& world, pw::Vec2 axle) {
    const pw::Vec2 pin = axle + pw::Vec2{0, 38};
    const pw::Vec2 top = axle - pw::Vec2{0, 110};
    const pw::Entity crank = spawn_body(world, axle, ConvexCollider::circle(48), palette[4]);
    const pw::Entity rod = spawn_body(world, pin, ConvexCollider::capsule({}, top - pin, 6), steel, {.density = 3});
    const pw::Entity tray =
        spawn_body(world, top,
                   pw::CompoundCollider{ConvexCollider::box({130, 12}), ConvexCollider::box({8, 30}, {-61, -21}),
                                        ConvexCollider::box({8, 30}, {61, -21})},
                   palette[3]);
    pw::spawn_joint(world, pw::RevoluteJoint{.b = crank, .motor = pw::JointMotor{.speed = 0.06F}}, axle);
    pw::spawn_joint(world, pw::RevoluteJoint{.a = crank, .b = rod}, pin);
    pw::spawn_joint(world, pw::RevoluteJoint{.a = rod, .b = tray}, top);
    pw::spawn_joint(world, pw::PrismaticJoint{.b = tray, .axis = {0, 1}}, top);
    spawn_stack(world, top - pw::Vec2{0, 6}, 4, 22, 1);
}

void spawn_machines(pw::World& world) {
    spawn_walls(world);
    spawn_drum(world, {200, 330});
    spawn_piston(world, {490, 470});
    for (int index = 0; index < 4; ++index) {
        const pw::Vec2 hook{650 + 75 * static_cast<float>(index), 90};
        const pw::Vec2 end = hook + pw::Vec2{index == 0 ? -60.0F : 0.0F, 100};
        const pw::Entity weight =
            spawn_body(world, end + pw::Vec2{0, 18}, ConvexCollider::box({36, 36}), palette[index]);
        const pw::JointSpring spring{.period = 50 + 15 * static_cast<float>(index), .damping_ratio = 0.01F};
        spawn_rope(world, {.b = weight, .spring = spring}, hook, end);
        spawn_body(world, {hook.x, 330}, ConvexCollider::circle(14), palette[index + 2],
                   {.restitution = 1 - 0.1F * static_cast<float>(index)});
    }
}

float get_hill_height(float x) {
    return 450 - 34 * pw::sin(x / 85) - 22 * pw::sin(x / 190 + 2);
}

void spawn_car(pw::World& world) {
    spawn_walls(world);
    pw::ChainCollider hills;
    for (int x = 0; x <= 960; x += 16) {
        hills.points.emplace_back(static_cast<float>(x), get_hill_height(static_cast<float>(x)));
    }
    world.spawn(pw::Position{}, hills, pw::Solid{}, Colored{pw::Color::hex(0x2E7D6B)});
    const pw::Vec2 start{130, 330};
    const pw::Entity chassis =
        spawn_body(world, start,
                   pw::CompoundCollider{ConvexCollider::polygon({{-52, -8}, {36, -8}, {54, 0}, {54, 10}, {-52, 10}}),
                                        ConvexCollider::polygon({{-26, -26}, {6, -26}, {24, -8}, {-38, -8}})},
                   palette[0]);
    for (const float x : {-36.0F, 36.0F}) {
        const pw::Vec2 hub = start + pw::Vec2{x, 22};
        const pw::Entity wheel =
            spawn_body(world, hub, ConvexCollider::circle(16), steel, {.density = 2, .friction = 2});
        pw::spawn_joint(world, pw::WheelJoint{.a = chassis, .b = wheel, .limit = pw::JointLimit{-10, 6}}, hub);
    }
    spawn_stack(world, {668, get_hill_height(668) - 12}, 5, 16, 0.2F);
    for (int index = 0; index < 5; ++index) {
        spawn_random_body(world, {340 + 36 * static_cast<float>(index), 300});
    }
}

void spawn_crates(pw::World& world) {
    spawn_walls(world);
    spawn_solid(world, {0, floor_y}, ConvexCollider::polygon({{200, 0}, {380, -100}, {560, -100}, {640, 0}}));
    spawn_solid(world, {720, floor_y}, ConvexCollider::polygon({{40, 0}, {70, -30}, {100, 0}}));
    const pw::Entity seesaw = spawn_body(world, {790, floor_y - 36}, ConvexCollider::box({220, 8}), steel);
    pw::spawn_joint(world, pw::RevoluteJoint{.b = seesaw}, {790, floor_y - 36});
    spawn_body(world, {870, floor_y - 56}, ConvexCollider::circle(14), palette[4],
               {.density = 0.3F, .restitution = 0.4F});
    spawn_body(world, {140, floor_y - 15}, ConvexCollider::box({30, 30}), wood, {.density = 0.3F, .friction = 0.3F});
    spawn_stack(world, {490, floor_y - 100}, 3, 28, 0.2F);
    world.spawn(pw::Position{60, floor_y - 18}, pw::Collider::box({20, 36}), pw::Blockable{},
                pw::Character{.step_height = 8}, pw::Velocity{}, pw::Acceleration{0, 0.25F}, Walker{},
                Colored{palette[3]});
}

}  // namespace

pw::Entity spawn_random_body(pw::World& world, pw::Vec2 position) {
    const float size = world.random().real(9, 14);
    const int kind = world.random().integer(1, 6);
    const pw::Color color = world.random().pick(palette);
    ConvexCollider shape =
        kind == 1 ? ConvexCollider::circle(size) : ConvexCollider::capsule({-7, 0}, {7, 0}, size / 2);
    if (kind > 2) {
        shape = {};
        for (int vertex = 0; vertex < kind; ++vertex) {
            shape.vertices.push_back(pw::direction(2 * pw::pi * static_cast<float>(vertex) / static_cast<float>(kind)) *
                                     (size + 2));
        }
    }
    return spawn_body(world, position, shape, color, {.restitution = 0.1F, .angular_damping = 0.02F});
}

std::span<const Scene> get_scenes() {
    static constexpr std::array scenes{Scene{"pyramid", "Wrecking ball", spawn_pyramid},
                                       Scene{"bridge", "Bridge and ragdolls", spawn_bridge},
                                       Scene{"machines", "Motors and springs", spawn_machines},
                                       Scene{"car", "Car: drive with the arrow keys", spawn_car},
                                       Scene{"crates", "Crates: walk and jump with the arrow keys", spawn_crates}};
    return scenes;
}

}  // namespace sandbox
