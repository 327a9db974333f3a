#include "physics/dynamics/tunnelling_guard.hpp"
#include <cmath>
#include <pinwheel/tiles/tile_map.hpp>
#include <tuple>

namespace pinwheel::detail {
namespace {

/// Returns the radius of the largest circle around `centre` that is inside `shape`.
float get_inner_radius(const OrientedShape& shape, Vec2 centre) {
    float distance = shape.vertex_count > 2 ? std::numeric_limits<float>::infinity() : 0;
    for (int face = 0; face < shape.vertex_count && shape.vertex_count > 2; ++face) {
        distance = std::min(distance, dot(shape.get_vertex(face) - centre, shape.get_normal(face)));
    }
    return distance + shape.radius;
}

/// Returns whether `entity` is at rest and immovable, and no joint lets `body` pass through it.
bool is_static_obstacle(const World& world, const StepState& state, const StepBody& body, Entity entity) {
    const Quad& velocity = state.system.bodies[state.body_of_slot.find(entity.slot)].velocity;
    if (velocity.x != 0 || velocity.y != 0 || velocity.z != 0 || is_dynamic_body(world, entity)) {
        return false;
    }
    return !is_collision_excluded(state, body.frame.body, entity);
}

}  // namespace

void TunnellingGuard::sweep_core(const World& world, StepState& state, std::uint32_t shape, const CorePath& path,
                                 Contact& earliest) {
    const auto sweep_against = [&](const ConvexShape& obstacle, bool is_one_way) {
        if (is_one_way && path.shape_bottom > compute_aabb(obstacle).min.y + 1) {
            return;
        }
        // A core that starts in contact is replaced by a smaller one.
        ConvexShape core{.vertices = {path.start}, .vertex_count = 1};
        const float clearance = compute_separation(core, obstacle).distance;
        if (clearance <= 0) {
            return;
        }
        core.radius = std::min(path.radius, clearance * 0.9F);
        const std::optional<Contact> hit = sweep_shape(core, path.translation, obstacle);
        // The normal breaks ties, because the order of the obstacles is not defined.
        if (hit && (!is_one_way || hit->normal.y < -0.5F) &&
            std::tie(hit->time, hit->normal.x, hit->normal.y) <
                std::tie(earliest.time, earliest.normal.x, earliest.normal.y)) {
            earliest = *hit;
        }
    };
    const Aabb area = Aabb{path.start, path.start}.sweep(path.translation).expand(path.radius);
    const Aabb& searched = state.moving_proxies[shape - 1].bounds;
    if (!state.bodies[state.shapes[shape].body].is_near_obstacle && area.min.x >= searched.min.x &&
        area.min.y >= searched.min.y && area.max.x <= searched.max.x && area.max.y <= searched.max.y) {
        return;
    }
    const ColliderProxy& own_proxy = state.collision->get_proxy(state.shapes[shape].proxy);
    state.collision->find_proxies(area, proxies_);
    for (const ProxyId id : proxies_) {
        const ColliderProxy& proxy = state.collision->get_proxy(id);
        if (proxy.has_role(solid_role) && !proxy.is_wrapped_copy && proxy.can_collide(own_proxy) &&
            is_static_obstacle(world, state, state.bodies[state.shapes[shape].body], proxy.entity)) {
            sweep_against(
                transform_shape(state.collision->get_local_shape(proxy), state.collision->get_transform(proxy)),
                proxy.is_one_way);
        }
    }
    if (world.resource<TileMap>().width() > 0) {
        find_tile_edges(world, area, tile_edges_);
        for (const TileEdge& edge : tile_edges_) {
            sweep_against(edge.shape, edge.is_one_way);
        }
    }
}

void TunnellingGuard::clamp_displacements(const World& world, StepState& state) {
    for (std::uint32_t index = 1; index < state.end_rigid_body; ++index) {
        const StepBody& body = state.bodies[index];
        SolverBody& solved = state.system.bodies[index];
        const Vec2 displacement{solved.pose.x, solved.pose.y};
        // Away from obstacles, the path that the body's initial velocity gives is known to be free.
        const Vec2 deviation =
            displacement - (body.is_near_obstacle ? Vec2{} : Vec2{body.initial_velocity.x, body.initial_velocity.y});
        const float swing = body.end_shape - body.first_shape > 1 ? std::abs(solved.velocity.w) * body.reach : 0;
        if (!state.system.is_dynamic(index) ||
            (std::abs(deviation.x) + std::abs(deviation.y) + swing < contact_margin && !body.is_near_tunnelling)) {
            continue;
        }
        Contact earliest{.time = 1};
        for (std::uint32_t shape = body.first_shape; shape < body.end_shape; ++shape) {
            const OrientedShape& geometry = state.geometries[shape];
            const Vec2 centre = geometry.get_centre();
            const float inner_radius = get_inner_radius(geometry, centre);
            const Vec2 translation = Transform{displacement, {solved.pose.z, solved.pose.w}}.apply(centre) - centre;
            if (body.is_near_tunnelling || dot(translation, translation) > inner_radius * inner_radius / 4) {
                const float bottom = state.collision->get_bounds(state.shapes[shape].proxy).max.y;
                sweep_core(world, state, shape, {geometry.origin + centre, translation, inner_radius / 2, bottom},
                           earliest);
            }
        }
        if (earliest.time >= 1) {
            continue;
        }
        const float angle = solved.velocity.w * earliest.time;
        solved.pose = {displacement.x * earliest.time, displacement.y * earliest.time, cos(angle), sin(angle)};
        solved.velocity.w = angle;
        // The next tick's contact handles the impact, unless the body is already pressed in as far as it can go.
        const float approach = -dot({solved.velocity.x, solved.velocity.y}, earliest.normal);
        if (body.is_near_tunnelling && approach > 0) {
            solved.velocity.x += earliest.normal.x * approach;
            solved.velocity.y += earliest.normal.y * approach;
        }
    }
}

}  // namespace pinwheel::detail
