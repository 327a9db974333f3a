#include "rules.hpp"

namespace sandbox {
namespace {

void start_scene(pw::World& world, int index) {
    world.destroy_all<Colored>();
    world.resource<CurrentScene>().index = index;
    get_scenes()[index].spawn(world);
}

void choose_scene(pw::World& world, const pw::Pressed& press) {
    for (int index = 0; index < std::ssize(get_scenes()); ++index) {
        if (press.action == get_scenes()[index].action) {
            start_scene(world, index);
        }
    }
}

void grab_body(pw::World& world, const pw::Pressed& press) {
    const pw::Vec2 pointer = world.input(press.player).pointer();
    for (const pw::Entity entity : pw::entities_near(world, pointer, 3)) {
        const auto* body = world.find<const pw::RigidBody>(entity);
        if (body != nullptr && body->type == pw::BodyType::dynamic) {
            const pw::Entity joint = pw::spawn_joint(world, pw::MouseJoint{.body = entity}, pointer);
            world.add(joint, Grab{press.player});
            return;
        }
    }
}

void release_body(pw::World& world, const pw::Released& release) {
    world.each([&](pw::Entity entity, const Grab& grab) {
        if (grab.player == release.player) {
            world.destroy(entity);
        }
    });
}

void drag_bodies(pw::World& world) {
    world.each([&](const Grab& grab, pw::MouseJoint& joint) { joint.target = world.input(grab.player).pointer(); });
}

void drop_body(pw::World& world, const pw::Pressed& press) {
    spawn_random_body(world, world.input(press.player).pointer());
}

/// Pushes the bodies near the pointer away from it.
void explode(pw::World& world, const pw::Pressed& press) {
    constexpr float radius = 140;
    const pw::Vec2 centre = world.input(press.player).pointer();
    for (const pw::Entity entity : pw::entities_near(world, centre, radius)) {
        if (world.has<pw::RigidBody>(entity)) {
            const pw::Vec2 offset = world.get<const pw::Position>(entity) - centre;
            const float speed = 14 * std::max(1 - pw::length(offset) / radius, 0.0F);
            pw::apply_impulse(world, entity,
                              pw::normalized(offset) * speed * pw::get_mass_properties(world, entity).mass);
        }
    }
}

void steer(pw::World& world) {
    const float axis = world.input().axis("left", "right");
    world.each([&](pw::WheelJoint& joint) { joint.motor = {.speed = 0.3F * axis, .max_force = 15'000}; });
    world.each([&](const Walker&, const pw::Blockable& blockable, pw::Velocity& velocity) {
        velocity.x = 2.5F * axis;
        if (blockable.blocked.below && world.input().pressed("jump")) {
            velocity.y = -6;
        }
    });
}

}  // namespace

pw::Game make_game() {
    pw::Game game{"physics_sandbox", field_size};
    game.actions(
        {"grab", "drop", "explode", "left", "right", "jump", "pyramid", "bridge", "machines", "car", "crates"});
    game.setup([](pw::World& world) { start_scene(world, 0); });
    game.on<pw::Pressed>(choose_scene);
    game.on_press("grab", grab_body);
    game.on_release("grab", release_body);
    game.on_press("drop", drop_body);
    game.on_press("explode", explode);
    game.on<pw::Tick>(drag_bodies);
    game.on<pw::Tick>(steer);
    game.use(pw::physics);
    return game;
}

}  // namespace sandbox
