#include <pinwheel/physics/dynamics.hpp>
#include "physics/dynamics/collision_hooks.hpp"
#include "physics/dynamics/mass.hpp"
#include "physics/dynamics/step_state.hpp"
#include "physics/entity_shapes.hpp"

namespace pinwheel {
namespace {

template <class T>
T read_or_default(const World& world, Entity entity) {
    const T* component = world.find<T>(entity);
    return component != nullptr ? *component : T{};
}

template <class T>
T& get_or_add(World& world, Entity entity) {
    T* component = world.find<T>(entity);
    return component != nullptr ? *component : world.add(entity, T{});
}

/// How a body responds to an impulse at one point.
struct ImpulseResponse {
    float inverse_mass = 0;
    float inverse_inertia = 0;
    Vec2 arm{};  ///< From the centre of mass to the point.
};

/// Returns nothing if `body` is not dynamic.
std::optional<ImpulseResponse> get_impulse_response(const World& world, Entity body, std::optional<Vec2> point) {
    const RigidBody& material = world.get<RigidBody>(body);
    detail::check_finite(body, "the point of a force or impulse", point.value_or(Vec2{}));
    if (material.type != BodyType::dynamic) {
        return {};
    }
    const MassProperties mass = get_mass_properties(world, body);
    const Vec2 centre =
        read_or_default<Position>(world, body) + rotated(mass.centre, read_or_default<Heading>(world, body).angle);
    return ImpulseResponse{1 / mass.mass, material.fixed_rotation || mass.inertia <= 0 ? 0 : 1 / mass.inertia,
                           point.value_or(centre) - centre};
}

void add_body_impulse(World& world, Entity body, const ImpulseResponse& response, Vec2 impulse) {
    get_or_add<Velocity>(world, body) += impulse * response.inverse_mass;
    get_or_add<Spin>(world, body).angle += detail::cross(response.arm, impulse) * response.inverse_inertia;
}

}  // namespace

MassProperties get_mass_properties(const World& world, Entity body) {
    const float density = world.get<RigidBody>(body).density;
    detail::check_positive(body, "RigidBody.density", density);
    std::vector<detail::EntityShape> shapes;
    detail::collect_entity_shapes(world, body, shapes);
    detail::AreaMoments moments;
    for (const detail::EntityShape& shape : shapes) {
        if (!shape.is_sensor) {
            moments.add_shape(shape.shape);
        }
    }
    return moments.get_mass_properties(density);
}

void apply_impulse(World& world, Entity body, Vec2 impulse, std::optional<Vec2> point) {
    detail::check_finite(body, "the impulse of apply_impulse", impulse);
    if (const auto response = get_impulse_response(world, body, point)) {
        add_body_impulse(world, body, *response, impulse);
    }
}

void apply_angular_impulse(World& world, Entity body, float impulse) {
    detail::check_finite(body, "the impulse of apply_angular_impulse", impulse);
    if (const auto response = get_impulse_response(world, body, {})) {
        get_or_add<Spin>(world, body).angle += impulse * response->inverse_inertia;
    }
}

void apply_force(World& world, Entity body, Vec2 force, std::optional<Vec2> point) {
    detail::check_finite(body, "the force of apply_force", force);
    if (const auto response = get_impulse_response(world, body, point); response && force != Vec2{}) {
        auto& applied = get_or_add<AppliedForce>(world, body);
        applied.force += force;
        applied.torque += detail::cross(response->arm, force);
    }
}

void apply_torque(World& world, Entity body, float torque) {
    detail::check_finite(body, "the torque of apply_torque", torque);
    if (world.get<const RigidBody>(body).type == BodyType::dynamic && torque != 0) {
        get_or_add<AppliedForce>(world, body).torque += torque;
    }
}

void detail::push_body(World& world, Entity body, Vec2 point, Vec2 direction, float speed, float max_impulse) {
    if (!is_dynamic_body(world, body)) {
        return;
    }
    const ImpulseResponse response = get_impulse_response(world, body, point).value();
    const float arm = cross(response.arm, direction);
    const float present_speed =
        dot(read_or_default<Velocity>(world, body), direction) + read_or_default<Spin>(world, body).angle * arm;
    const float impulse =
        std::min((speed - present_speed) / (response.inverse_mass + response.inverse_inertia * arm * arm), max_impulse);
    if (impulse > 0) {
        add_body_impulse(world, body, response, direction * impulse);
    }
}

}  // namespace pinwheel
