#include <cmath>
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/model/plugins/motion.hpp>
#include "model/plugins/hierarchy.hpp"
#include "physics/partial_writes.hpp"
#include "physics/restitution.hpp"
#include "physics/rounded_box.hpp"
#include "physics/sweep_segments.hpp"
#include "physics/wrapping.hpp"

namespace pinwheel {
namespace {

constexpr std::array axes{&Vec2::x, &Vec2::y};

detail::Aabb get_collider_bounds(Vec2 position, const Collider* collider) {
    return collider != nullptr ? detail::RoundedBox::from_collider(*collider, position).get_bounds()
                               : detail::Aabb{position, position};
}

void confine_to_field(Position& position, Velocity* velocity, const detail::Aabb& bounds, Vec2 field, Vec2 period,
                      float bounce, Vec2 gravity) {
    for (const auto axis : axes) {
        if (period.*axis > 0) {
            continue;
        }
        const float correction =
            bounds.min.*axis < 0 ? -(bounds.min.*axis) : std::min(field.*axis - bounds.max.*axis, 0.0F);
        position.*axis += correction;
        if (velocity != nullptr && velocity->*axis * correction < 0) {
            const float outward = correction < 0 ? 1.0F : -1.0F;
            const float restitution =
                detail::compute_restitution(bounce, velocity->*axis * outward, gravity.*axis * outward);
            velocity->*axis -= velocity->*axis * (1 + restitution);
        }
    }
}

void step_motion(World& world) {
    const Field field = world.field();
    detail::remove_inherited_wraps(world);
    detail::begin_sweeps(world);
    // `pw::physics` integrates rigid bodies.
    world.each(
        [](Velocity& velocity, const Acceleration& acceleration, Without<RigidBody>) { velocity += acceleration; });
    detail::update_components<Position, const Velocity&, Without<RigidBody>>(
        world, [](Position& position, const Velocity& velocity, Without<RigidBody>) { position += velocity; });
    // An angle that grew without end would lose its precision.
    world.each([](Heading& heading, const Spin& spin, Without<RigidBody>) {
        heading.angle = std::remainder(heading.angle + spin.angle, 2 * pi);
    });
    world.each([&](Position& position, const Wraps& wraps) {
        position = wrapped(position, detail::get_wrap_period(&wraps, field));
    });
    world.each([&](Position& position, const Confined& confined, Velocity* velocity, const Collider* collider,
                   const Acceleration* gravity, const Wraps* wraps) {
        confine_to_field(position, velocity, get_collider_bounds(position, collider), field.size(),
                         detail::get_wrap_period(wraps, field).size(), confined.bounce,
                         gravity != nullptr ? Vec2{*gravity} : Vec2{});
    });
    detail::follow_parents(world);
}

template <class F>
void for_each_off_field(World& world, F visit) {
    const Vec2 field = world.field().size();
    world.each([&](Entity entity, const Position& position, const DiesOffField& dies, const Velocity* velocity,
                   const Collider* collider) {
        const detail::Aabb bounds = get_collider_bounds(position, collider).expand(dies.margin);
        const Vec2 step = velocity != nullptr ? Vec2{*velocity} : Vec2{};
        if (std::any_of(axes.begin(), axes.end(), [&](auto axis) {
                return (bounds.max.*axis < 0 && step.*axis <= 0) || (bounds.min.*axis > field.*axis && step.*axis >= 0);
            })) {
            visit(entity);
        }
    });
}

void emit_left_field(World& world) {
    for_each_off_field(world, [&](Entity entity) { world.emit(LeftField{entity}); });
}

void destroy_off_field(World& world) {
    for_each_off_field(world, [&](Entity entity) { world.destroy(entity); });
}

}  // namespace

void motion(Game& game) {
    game.on<Tick>(step_motion);
    // These run after collision: a fast bullet may hit something as it leaves, and a parent may be stopped or killed.
    game.on<AfterTick>(emit_left_field);
    game.on<AfterTick>(destroy_off_field);
    game.on<AfterTick>(detail::follow_parents);
}

}  // namespace pinwheel
