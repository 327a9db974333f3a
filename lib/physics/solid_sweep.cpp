#include "physics/solid_sweep.hpp"
#include <cmath>
#include <pinwheel/components/motion.hpp>
#include "physics/wrapping.hpp"

namespace pinwheel::detail {
namespace {

/// A solid that has already moved by `displacement`.
struct SweptSolid {
    Entity entity{};
    Vec2 displacement{};
};

/// Returns the push that puts one shape of `mover` ahead of one shape of a solid, if the solid ran into it and leaving
/// by the shortest way would be wrong.
std::optional<Vec2> compute_push(MoverSet& movers, const SweptSolid& solid, const ColliderProxy& solid_proxy,
                                 const Mover& mover, const PlacedShape& own) {
    const PlacedShape end = movers.get_collision_world().get_proxies().get_shape(solid_proxy);
    const PlacedShape start = end.translate(-solid.displacement);
    const float skin_width = compute_skin_width(mover.path.start);
    const ShapeCast stationary{own, -solid.displacement, skin_width};
    const Vec2 relative_translation = mover.path.translation - solid.displacement;
    const bool starts_inside = stationary.starts_inside(start);
    const std::optional<Contact> impact = starts_inside ? find_overlap(own, start) : stationary.sweep_core(start);
    if (!impact || impact->depth > max_touching_depth * skin_width || dot(solid.displacement, impact->normal) <= 0) {
        return {};
    }
    // A mover that leaves in time is not hit.
    if (starts_inside ? dot(relative_translation, impact->normal) >= 0
                      : !ShapeCast{own, relative_translation, skin_width}.sweep_core(start)) {
        return {};
    }
    const Vec2 normal = impact->normal;
    const std::optional<Contact> overlap = find_overlap(own, end);
    if (solid_proxy.is_one_way &&
        (normal.y >= -axis_normal_threshold || (overlap && own.is_upright() && end.is_upright()))) {
        return {};
    }
    if (overlap && !solid_proxy.is_one_way) {
        const Aabb own_bounds = own.get_bounds();
        const Aabb end_bounds = end.get_bounds();
        const bool is_ahead = dot(own_bounds.min + own_bounds.max - end_bounds.min - end_bounds.max, normal) > 0;
        const float alignment = dot(overlap->normal, normal);
        const CastFilter filter{.ignored_solid = solid.entity, .ignores_overlaps = true};
        if (alignment > axis_normal_threshold ||
            (is_ahead && alignment >= 0 &&
             !movers.cast(mover, mover.path.start, overlap->normal * overlap->depth, filter))) {
            return {};
        }
    }
    // The push leaves a slight overlap, so that the mover reports the contact when it is solved.
    const float depth =
        dot(solid.displacement, normal) * (1 - impact->time) + (starts_inside ? impact->depth : skin_width);
    const float distance = depth - dot(mover.position - mover.path.start, normal) - 2 * skin_width;
    return distance > 0 ? std::optional{normal * distance} : std::nullopt;
}

/// Pushes the movers that `solid` ran into, in slot order. `skips_solid_movers` leaves out those that are solid.
void sweep_solid(MoverSet& movers, const SweptSolid& solid, bool skips_solid_movers) {
    struct Push {
        Entity entity;
        float squared_length;
        Vec2 translation;
    };
    std::vector<Push> pushes;
    std::vector<std::pair<ColliderProxy, ColliderProxy>> pairs;
    ProxySet& proxies = movers.get_collision_world().get_proxies();
    for (ProxyId id = proxies.get_first_proxy(solid.entity.slot); id != no_proxy; id = proxies.get_proxy(id).next) {
        const ColliderProxy& proxy = proxies.get_proxy(id);
        const CollisionFilter filter = CollisionFilter::from_proxy(proxy, get_categories_with(blockable_role));
        proxies.get_index().search(
            proxies.get_index().get_bounds(id).sweep(-solid.displacement),
            [&](const CollisionFilter& other) { return filter.accepts(other); },
            [&](ProxyId other_id) {
                const ColliderProxy& other = proxies.get_proxy(other_id);
                if (proxy.has_role(solid_role) && other.has_role(blockable_role) && proxy.can_collide(other) &&
                    !(skips_solid_movers && other.has_role(solid_role))) {
                    pairs.emplace_back(proxy, other);
                }
            });
    }
    for (const auto& [proxy, other] : pairs) {
        const Mover& mover = *movers.find_mover(other.entity);
        if (mover.ground != solid.entity) {
            const PlacedShape own = proxies.get_shape(other).translate(mover.path.start - mover.position);
            if (const std::optional<Vec2> push = compute_push(movers, solid, proxy, mover, own)) {
                pushes.push_back({other.entity, dot(*push, *push), *push});
            }
        }
    }
    std::ranges::sort(pushes, {}, [](const Push& push) {
        return std::tuple{push.entity, -push.squared_length, push.translation.x, push.translation.y};
    });
    // Each push is measured from where its mover was before any of them, since one may move another's mover.
    std::vector<Vec2> origins;
    for (const Push& push : pushes) {
        origins.push_back(movers.find_mover(push.entity)->position);
    }
    for (std::size_t index = 0; index < pushes.size(); ++index) {
        const Push& push = pushes[index];
        Mover& mover = *movers.find_mover(push.entity);
        const float remaining = 1 - dot(mover.position - origins[index], push.translation) / push.squared_length;
        if (remaining > 0 && (index == 0 || pushes[index - 1].entity != push.entity)) {
            movers.push_mover(mover, push.translation * remaining, solid.entity);
            movers.get_collision_world().override_position(push.entity, mover.position);
        }
    }
}

/// Returns whether a displacement is a jump, as when a rule recycles a platform that has scrolled off the field.
bool is_discontinuous(const World& world, Entity solid, Vec2 displacement) {
    const auto* velocity = world.find<Velocity>(solid);
    if (has_teleported(world, solid)) {
        return true;
    }
    return (std::abs(displacement.x) > world.field().width / 2 ||
            std::abs(displacement.y) > world.field().height / 2) &&
           (velocity == nullptr || !(dot(*velocity, displacement) > 0));
}

/// Moves every mover's proxies to its current position, and returns their bounds.
std::optional<Aabb> place_mover_proxies(MoverSet& movers) {
    CollisionWorld& collision_world = movers.get_collision_world();
    std::optional<Aabb> bounds;
    for (const Mover* mover : movers.get_solve_order()) {
        collision_world.override_position(mover->path.entity, mover->position);
        for (ProxyId id = collision_world.get_first_proxy(mover->path.entity); id != no_proxy;
             id = collision_world.get_proxy(id).next) {
            bounds = collision_world.get_bounds(id).merge(bounds.value_or(collision_world.get_bounds(id)));
        }
    }
    return bounds;
}

}  // namespace

void sweep_moved_solids(MoverSet& movers) {
    const World& world = movers.get_world();
    CollisionWorld& collision_world = movers.get_collision_world();
    const std::optional<Aabb> mover_bounds =
        collision_world.get_moved_solids().empty() ? std::nullopt : place_mover_proxies(movers);
    if (!mover_bounds) {
        return;
    }
    std::vector<SweptSolid> solids;
    for (const auto& [entity, start] : collision_world.get_moved_solids()) {
        ProxyId id = collision_world.get_first_proxy(entity);
        if (id == no_proxy || world.has<Blockable>(entity) || world.get<Position>(entity) == start) {
            continue;
        }
        const Vec2 displacement = get_sweep_segment(world, entity, world.get<Position>(entity), {start}).translation;
        while (id != no_proxy && !collision_world.get_bounds(id).sweep(-displacement).intersects(*mover_bounds)) {
            id = collision_world.get_proxy(id).next;
        }
        if (id != no_proxy && displacement != Vec2{} && !is_discontinuous(world, entity, displacement)) {
            solids.push_back({entity, displacement});
        }
    }
    std::ranges::sort(solids, {}, &SweptSolid::entity);
    for (const SweptSolid& solid : solids) {
        sweep_solid(movers, solid, false);
    }
}

void sweep_solid_movers(MoverSet& movers) {
    const auto has_moved = [](const Mover* mover) { return mover->is_solid && mover->position != mover->path.start; };
    if (std::ranges::none_of(movers.get_solve_order(), has_moved) ||
        std::ranges::all_of(movers.get_solve_order(), &Mover::is_solid)) {
        return;
    }
    place_mover_proxies(movers);
    for (const Mover* mover : movers.get_solve_order()) {
        if (has_moved(mover)) {
            sweep_solid(movers, {mover->path.entity, mover->position - mover->path.start}, true);
        }
    }
}

}  // namespace pinwheel::detail
