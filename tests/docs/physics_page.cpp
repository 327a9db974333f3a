// The code of docs/physics.md.

#include <pinwheel/pinwheel.hpp>

namespace pw = pinwheel;

namespace physics_page {

struct Egg {};
PINWHEEL_DESCRIBE(Egg)

void add_physics(pw::Game& game) {
    game.use(pw::physics);
    game.setup([](pw::World& world) {
        world.resource<pw::PhysicsSettings>().gravity = {0, 0.25F};
        world.spawn(pw::Position{400, 590}, pw::Collider::box({800, 20}), pw::Solid{});
        world.spawn(pw::Position{400, 100}, pw::Collider::box({16, 16}), pw::RigidBody{.friction = 0.6F},
                    pw::Shape::box({16, 16}, pw::colors::orange));
    });

    game.on<pw::Between<Egg, void, pw::Impact>>([](pw::World& world, const pw::Impact& impact) {
        if (impact.impulse > 1000) {
            world.destroy(impact.a);
        }
    });
}

void push_crate(pw::World& world, pw::Entity crate) {
    const float mass = pw::get_mass_properties(world, crate).mass;
    pw::apply_impulse(world, crate, pw::Vec2{0, -5} * mass);
}

void add_joints(pw::World& world, pw::Entity wheel, pw::Entity arm, pw::Entity hand) {
    pw::spawn_joint(world, pw::RevoluteJoint{.b = wheel, .motor = pw::JointMotor{.speed = 0.05F}}, {200, 300});
    pw::spawn_joint(world, pw::RevoluteJoint{.a = arm, .b = hand, .limit = pw::JointLimit{-1, 1}}, {440, 300});
}

void add_debug_view(pw::App& app) {
    app.attach<pw::PhysicsDebugView>().shows_contacts = false;
}

}  // namespace physics_page
