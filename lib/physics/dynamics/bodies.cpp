#include "physics/dynamics/bodies.hpp"
#include <cmath>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "physics/dynamics/mass.hpp"

namespace pinwheel::detail {
namespace {

template <class T>
void add_to_bodies(World& world) {
    world.each([&](Entity entity, const RigidBody&, Without<T>) { world.add(entity, T{}); });
}

void check_material(Entity entity, const RigidBody& body) {
    check_positive(entity, "RigidBody.density", body.density);
    check_non_negative(entity, "RigidBody.friction", body.friction);
    check_non_negative(entity, "RigidBody.restitution", body.restitution);
    check_non_negative(entity, "RigidBody.linear_damping", body.linear_damping);
    check_non_negative(entity, "RigidBody.angular_damping", body.angular_damping);
    check_finite(entity, "RigidBody.gravity_scale", body.gravity_scale);
}

// Adding 0 turns -0 into 0. The solver could otherwise change that sign, in an order that depends on the SIMD width.
Quad make_velocity(Vec2 velocity, float spin) {
    return {velocity.x + 0.0F, velocity.y + 0.0F, std::clamp(spin, -max_body_spin, max_body_spin) + 0.0F, 0};
}

StepBody& add_body(StepState& state, Entity entity, const BodyFrame& frame, const Quad& velocity) {
    const auto index = static_cast<std::uint32_t>(state.bodies.size());
    state.body_of_slot.insert(entity.slot, index);
    state.system.bodies.emplace_back().velocity = velocity;
    state.system.parameters.emplace_back();
    state.system.dynamic_flags.push_back(0);
    StepBody& body = state.bodies.emplace_back();
    body.entity = entity;
    body.frame = frame;
    body.frame.body = index;
    body.initial_velocity = velocity;
    body.first_shape = body.end_shape = state.get_shape_count();
    return body;
}

/// Calls `visit(id, proxy)` for each shape of `entity` that the solver uses.
template <class F>
void for_each_body_proxy(const CollisionWorld& collision, Entity entity, F visit) {
    for (ProxyId id = collision.get_first_proxy(entity); id != no_proxy;) {
        const ColliderProxy& proxy = collision.get_proxy(id);
        if (proxy.has_role(body_role) && !proxy.is_wrapped_copy) {
            visit(id, proxy);
        }
        id = proxy.next;
    }
}

float get_furthest_vertex_distance(const OrientedShape& shape) {
    float squared_distance = 0;
    for (int first = 0; first < shape.vertex_count; first += 4) {
        const OrientedShape::EdgeGroup& group = shape.groups[first / 4];
        const OrientedShape::Lanes squares = group.x * group.x + group.y * group.y;
        squared_distance =
            std::max(squared_distance, std::max(std::max(squares[0], squares[1]), std::max(squares[2], squares[3])));
    }
    return std::sqrt(squared_distance);
}

void load_body_shapes(StepState& state, StepBody& body, const RigidBody& material) {
    const Quad& velocity = state.system.bodies[body.frame.body].velocity;
    const Quad& acceleration = state.system.parameters[body.frame.body].acceleration;
    const Vec2 translation{velocity.x, velocity.y};
    const Vec2 accelerated_translation{velocity.x + acceleration.x, velocity.y + acceleration.y};
    for_each_body_proxy(*state.collision, body.entity, [&](ProxyId id, const ColliderProxy& proxy) {
        state.shape_of_proxy.insert(id, state.get_shape_count());
        StepShape& shape = state.add_shape(body.entity, proxy.shape_index, state.collision->get_rotating_shape(proxy),
                                           {-body.frame.centre_offset, body.frame.rotation}, body.frame.get_centre());
        const OrientedShape& geometry = state.geometries[state.shapes.size() - 1];
        const float vertex_distance = get_furthest_vertex_distance(geometry);
        body.reach = std::max(body.reach, vertex_distance + geometry.radius);
        shape.body = body.frame.body;
        shape.proxy = id;
        shape.translation = translation;
        shape.rotation_margin = std::min(std::abs(velocity.z), 1.0F) * vertex_distance;
        shape.friction = material.friction;
        shape.restitution = material.restitution;
        shape.kind = material.type == BodyType::dynamic ? ShapeKind::dynamic : ShapeKind::immovable;
        shape.is_one_way = proxy.is_one_way;
        const Aabb swept_bounds = state.collision->get_bounds(id).sweep(accelerated_translation);
        state.moving_proxies.push_back({swept_bounds.expand(contact_margin + shape.rotation_margin), id});
    });
    body.end_shape = state.get_shape_count();
}

/// Computes the masses of bodies, and reuses the last if the next has the same single shape and density.
class MassCalculator {
public:
    const MassProperties& compute(const CollisionWorld& collision, Entity entity, float density) {
        const ConvexShape* only_shape = nullptr;
        int shape_count = 0;
        for_each_body_proxy(collision, entity, [&](ProxyId, const ColliderProxy& proxy) {
            only_shape = ++shape_count == 1 ? &collision.get_rotating_shape(proxy) : nullptr;
        });
        if (only_shape != nullptr && last_shape_ != nullptr && density == last_density_ &&
            is_same_shape(*only_shape, *last_shape_)) {
            return mass_;
        }
        AreaMoments moments;
        for_each_body_proxy(collision, entity, [&](ProxyId, const ColliderProxy& proxy) {
            if (collision.get_rotating_shape(proxy).is_chain_segment) {
                throw Error{format_text("entity {}: a dynamic RigidBody cannot have a ChainCollider, which has no area",
                                        to_string(entity))};
            }
            moments.add_shape(collision.get_rotating_shape(proxy));
        });
        mass_ = moments.get_mass_properties(density);
        if (!(mass_.mass >= 1e-12F && mass_.mass <= 1e15F)) {
            throw_invalid_field(entity, "the mass (RigidBody.density times area)", mass_.mass, "from 1e-12 to 1e15");
        }
        last_shape_ = only_shape;
        last_density_ = density;
        return mass_;
    }

private:
    static bool is_same_shape(const ConvexShape& first, const ConvexShape& second) {
        return first.vertex_count == second.vertex_count && first.radius == second.radius &&
               std::equal(first.vertices.begin(), first.vertices.begin() + first.vertex_count, second.vertices.begin());
    }

    const ConvexShape* last_shape_ = nullptr;
    float last_density_ = 0;
    MassProperties mass_;
};

/// Sets the mass, the centre of mass and the acceleration of a dynamic body.
void load_dynamics(StepState& state, StepBody& body, const RigidBody& material, const MassProperties& mass,
                   Vec2 acceleration, const AppliedForce& applied) {
    const float inverse_mass = 1 / mass.mass;
    const float inverse_inertia = material.fixed_rotation || mass.inertia <= 0 ? 0 : 1 / mass.inertia;
    state.system.dynamic_flags[body.frame.body] = 1;
    const Vec2 total = state.settings.gravity * material.gravity_scale + acceleration + applied.force * inverse_mass;
    body.frame.centre_offset = body.frame.rotate(mass.centre);
    state.system.parameters[body.frame.body] = {
        .response = {inverse_mass, inverse_inertia, material.linear_damping, material.angular_damping},
        .acceleration = {total.x, total.y, applied.torque * inverse_inertia, 0}};
}

void reset_step_state(StepState& state) {
    state.system.bodies.assign(1, {});
    state.system.parameters.assign(1, {});
    state.system.dynamic_flags.assign(1, 0);
    state.system.rows.reset();
    state.system.points.reset();
    state.system.contacts.reset();
    state.bodies.assign(1, {});
    state.contacts.assign(1, {});
    state.exclusions.assign(1, {});
    state.shapes.assign(1, {});
    state.moving_proxies.clear();
    state.joints.clear();
    state.bodies_to_wake.clear();
    state.body_of_slot.clear();
    state.joint_of_slot.clear();
    state.shape_of_proxy.clear();
}

}  // namespace

void add_missing_body_state(World& world) {
    add_to_bodies<Position>(world);
    add_to_bodies<Heading>(world);
    add_to_bodies<Velocity>(world);
    add_to_bodies<Spin>(world);
    add_to_bodies<SleepTimer>(world);
    world.each([](Entity entity, const RigidBody&, const Blockable&) {
        throw Error{format_text("entity {} has both a RigidBody and a Blockable, but only one of them can move it",
                                to_string(entity))};
    });
}

void load_bodies(const World& world, StepState& state) {
    reset_step_state(state);
    state.collision = &synchronize_collision_world(world);
    MassCalculator masses;
    world.each([&](Entity entity, const RigidBody& material, const Position& position, const Heading& heading,
                   const Velocity& velocity, const Spin& spin, const SleepTimer& timer,
                   const Acceleration* acceleration, const AppliedForce* applied, Without<Asleep>) {
        check_material(entity, material);
        check_finite(entity, "Position", position);
        check_finite(entity, "Heading.angle", heading.angle);
        check_finite(entity, "Velocity", velocity);
        check_finite(entity, "Spin.angle", spin.angle);
        const ProxyId proxy = state.collision->get_first_proxy(entity);
        const Vec2 rotation = proxy != no_proxy
                                  ? state.collision->get_transform(state.collision->get_proxy(proxy)).rotation
                                  : direction(heading.angle);
        StepBody& body = add_body(state, entity, {.angle = heading.angle, .rotation = rotation, .position = position},
                                  material.type == BodyType::fixed ? Quad{} : make_velocity(velocity, spin.angle));
        body.sleep_ticks = timer.ticks;
        body.can_sleep = material.can_sleep && applied == nullptr;
        if (material.type == BodyType::dynamic) {
            const Vec2 own_acceleration = acceleration != nullptr ? Vec2{*acceleration} : Vec2{};
            const AppliedForce force = applied != nullptr ? *applied : AppliedForce{};
            check_finite(entity, "Acceleration", own_acceleration);
            check_finite(entity, "AppliedForce.force", force.force);
            check_finite(entity, "AppliedForce.torque", force.torque);
            load_dynamics(state, body, material, masses.compute(*state.collision, entity, material.density),
                          own_acceleration, force);
        }
        load_body_shapes(state, body, material);
    });
    state.end_rigid_body = static_cast<std::uint32_t>(state.bodies.size());
}

BodyFrame load_frame(const World& world, StepState& state, Entity entity) {
    if (const std::uint32_t body = state.body_of_slot.find(entity.slot)) {
        return state.bodies[body].frame;
    }
    const auto* heading = world.find<Heading>(entity);
    BodyFrame frame{.angle = heading != nullptr ? heading->angle : 0, .position = world.get<Position>(entity)};
    Vec2 velocity;
    float spin = 0;
    if (!world.has<RigidBody>(entity) && !world.has<Blockable>(entity)) {
        velocity = world.has<Velocity>(entity) ? Vec2{world.get<Velocity>(entity)} : Vec2{};
        const ProxyId proxy = state.collision->get_first_proxy(entity);
        const bool rotates =
            heading != nullptr && (proxy == no_proxy || !state.collision->get_proxy(proxy).is_upright());
        spin = rotates && world.has<Spin>(entity) ? world.get<Spin>(entity).angle : 0;
    }
    check_finite(entity, "Velocity", velocity);
    check_finite(entity, "Spin.angle", spin);
    check_finite(entity, "Position", frame.position);
    check_finite(entity, "Heading.angle", frame.angle);
    frame.position -= velocity;
    frame.angle -= spin;
    frame.rotation = frame.angle != 0 ? direction(frame.angle) : Vec2{1, 0};
    return velocity == Vec2{} && spin == 0 ? frame
                                           : add_body(state, entity, frame, make_velocity(velocity, spin)).frame;
}

std::uint32_t load_shape(const World& world, StepState& state, ProxyId id) {
    if (const std::uint32_t index = state.shape_of_proxy.find(id)) {
        return index;
    }
    const ColliderProxy& proxy = state.collision->get_proxy(id);
    const BodyFrame frame = load_frame(world, state, proxy.entity);
    const Vec2 position = world.get<Position>(proxy.entity);
    Transform transform = state.collision->get_transform(proxy);
    transform.position -= position;
    transform.rotation = proxy.is_upright() ? transform.rotation : frame.rotation;
    // `pw::collision` has not yet stopped a character's move in this tick, which may have taken it into a body.
    const auto* swept = proxy.has_role(blockable_role) ? world.find<Swept>(proxy.entity) : nullptr;
    const Vec2 origin = swept != nullptr ? swept->from.value_or(frame.position) : frame.position;

    const std::uint32_t index = state.get_shape_count();
    state.shape_of_proxy.insert(id, index);
    StepShape& shape =
        state.add_shape(proxy.entity, proxy.shape_index, state.collision->get_local_shape(proxy), transform, origin);
    shape.body = frame.body;
    shape.proxy = id;
    shape.is_one_way = proxy.is_one_way;
    if (const auto* material = world.find<RigidBody>(proxy.entity)) {
        shape.friction = material->friction;
        shape.restitution = material->restitution;
        shape.kind = material->type == BodyType::dynamic ? ShapeKind::sleeping : ShapeKind::immovable;
    } else if (proxy.has_role(blockable_role)) {
        shape.friction = 0;
        shape.kind = ShapeKind::character;
    }
    const Quad& velocity = state.system.bodies[frame.body].velocity;
    shape.translation = {velocity.x, velocity.y};
    shape.rotation_margin =
        std::min(std::abs(velocity.z), 1.0F) * get_furthest_vertex_distance(state.geometries[index]);
    return index;
}

void store_bodies(World& world, const StepState& state) {
    world.each([&](Entity entity, const RigidBody& material, Position& position, Heading& heading, Velocity& velocity,
                   Spin& spin, SleepTimer& timer, Without<Asleep>) {
        const std::uint32_t index = state.body_of_slot.find(entity.slot);
        const StepBody& body = state.bodies[index];
        const SolverBody& solved = state.system.bodies[index];
        if (material.type == BodyType::dynamic) {
            const Vec2 offset = body.frame.centre_offset;
            const Vec2 rotated_offset = Transform{{}, {solved.pose.z, solved.pose.w}}.rotate(offset);
            position += Vec2{solved.pose.x, solved.pose.y} + (offset - rotated_offset);
            heading.angle = wrap_angle(heading.angle + solved.velocity.w);
            velocity = body.falls_asleep ? Vec2{} : Vec2{solved.velocity.x, solved.velocity.y};
            spin.angle = body.falls_asleep ? 0 : std::clamp(solved.velocity.z, -max_body_spin, max_body_spin);
            timer.ticks = body.falls_asleep ? 0 : body.sleep_ticks;
        } else if (material.type == BodyType::kinematic) {
            position += velocity;
            heading.angle = wrap_angle(heading.angle + solved.velocity.z);
        }
    });
    world.each([&](Entity entity, const AppliedForce&, const RigidBody&) { world.remove<AppliedForce>(entity); });
}

}  // namespace pinwheel::detail
