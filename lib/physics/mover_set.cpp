#include "physics/mover_set.hpp"
#include <pinwheel/components/rigid_body.hpp>
#include "physics/wrapping.hpp"

namespace pinwheel::detail {
namespace {

// These bound the work of one chain of pushes, which would otherwise be exponential in a jammed pyramid.
constexpr int max_chain_depth = 512;
constexpr std::uint32_t max_pushes_per_chain = 4;
constexpr int max_push_slides = 4;

/// Returns what remains of `distance` once `covered` has been travelled along the same axis.
float subtract_covered(float distance, float covered) {
    return distance - std::clamp(covered, std::min(distance, 0.0F), std::max(distance, 0.0F));
}

}  // namespace

Vec2 get_translation_to_surface(const ShapeCastHit& hit, Vec2 translation) {
    const Vec2 travelled = translation * hit.contact.time;
    const std::optional<Contact> overlap = find_overlap(hit.own.translate(travelled), hit.other);
    return overlap ? travelled + overlap->normal * overlap->depth : travelled;
}

void MoverSet::begin_tick(World& world) {
    world_ = &world;
    collision_world_ = &synchronize_collision_world(world);
    static_cast<void>(world.resource<const TileMap>());  // This creates the resource, which released hashes include.
    tiles_ = &synchronize_tile_colliders(world);
    chain_id_ = 0;
    chain_depth_ = 0;
    has_pushed_solved_mover_ = false;
    movers_.clear();
    world.each([&](Entity entity, const Position& position, const Swept& swept, const Blockable& blockable,
                   const Solid* solid, const Wraps* wraps) {
        const SweepSegment path = get_sweep_segment(world, entity, position, swept);
        movers_.push_back({.path = path,
                           .position = path.start,
                           .period = wraps != nullptr ? get_wrap_period(wraps, world.field()) : Field{},
                           .ground = blockable.ground,
                           .is_solid = solid != nullptr});
        set_position(movers_.back(), path.start);
    });
    order_movers();
}

void MoverSet::order_movers() {
    solve_order_.clear();
    const std::uint32_t visited = ++chain_id_;
    for (Mover& top : movers_) {
        const std::size_t first = solve_order_.size();
        Entity root{};
        Mover* next = &top;
        for (; next != nullptr && next->chain_id != visited; next = find_mover(next->ground)) {
            next->chain_id = visited;
            solve_order_.push_back(next);
            root = next->ground ? next->ground : next->path.entity;
        }
        root = next != nullptr ? next->root_ground : root;
        const std::span<Mover*> stack = std::span{solve_order_}.subspan(first);
        std::ranges::reverse(stack);
        for (Mover* mover : stack) {
            mover->root_ground = root;
        }
    }
}

Mover* MoverSet::find_mover(Entity entity) {
    if (!world_->has<Blockable>(entity)) {
        return nullptr;
    }
    const auto found =
        std::ranges::lower_bound(movers_, entity, {}, [](const Mover& mover) { return mover.path.entity; });
    return found != movers_.end() && found->path.entity == entity ? &*found : nullptr;
}

Vec2 MoverSet::get_solid_position(Entity solid) {
    const Mover* mover = find_mover(solid);
    return mover != nullptr ? mover->position : Vec2{world_->get<const Position>(solid)};
}

void MoverSet::set_position(Mover& mover, Vec2 position) {
    mover.position = position;
    if (mover.is_solid) {
        collision_world_->override_position(mover.path.entity, position);
    }
}

Vec2 MoverSet::take_ground_displacement(Mover& mover, Entity ground, Vec2 ground_position) {
    const World& world = *world_;
    const Vec2 pushed_by = std::exchange(mover.pushed_by, {});
    if (!ground || !(world.has<Solid>(ground) || world.has<RigidBody>(ground)) || !world.has<Position>(ground) ||
        has_teleported(world, ground)) {
        return {};
    }
    Vec2 displacement = wrapped_step(ground_position, get_solid_position(ground), get_wrap_period(world, ground));
    const ProxySet& proxies = collision_world_->get_proxies();
    const auto* spin = mover.is_solved ? nullptr : world.find<Spin>(ground);
    if (spin != nullptr && collision_world_->get_first_proxy(ground) != no_proxy &&
        proxies.has_rotating_shape(ground.slot)) {
        // The point that rotates with the ground is the mover's lowest, since the mover itself stays upright.
        const auto* gravity = world.find<Acceleration>(mover.path.entity);
        const Vec2 down = gravity != nullptr ? normalized(*gravity) : Vec2{};
        float foot_distance = 0;
        proxies.for_each_shape(mover.path.entity.slot, [&](const ColliderProxy& proxy) {
            const Aabb bounds = proxies.get_shape_at(proxy, {}).get_bounds();
            foot_distance = std::max({foot_distance, dot(bounds.min, down), dot(bounds.max, down)});
        });
        const Vec2 arm = mover.path.start + down * foot_distance - ground_position;
        displacement += rotated(arm, spin->angle) - arm;
    }
    return {subtract_covered(displacement.x, pushed_by.x), subtract_covered(displacement.y, pushed_by.y)};
}

std::optional<ShapeCastHit> MoverSet::cast(const Mover& mover, Vec2 start, Vec2 translation, const CastFilter& filter) {
    ProxySet& proxies = collision_world_->get_proxies();
    const float skin_width = compute_skin_width(start);
    std::optional<ShapeCastHit> first;
    const auto cast_against_proxy = [&](const ShapeCast& shape_cast, const PlacedShape& own,
                                        const ColliderProxy& solid) {
        const PlacedShape other = proxies.get_shape(solid);
        const bool is_mover = solid.has_role(blockable_role);
        if (chain_depth_ > 0 && (solid.entity == chain_source_ || (is_mover && find_mover(solid.entity)->is_pushing))) {
            return;
        }
        std::optional<Contact> contact;
        if (solid.is_one_way) {
            const float rise =
                is_mover ? 0
                         : world_->get<const Swept>(solid.entity).from->y - proxies.get_position(solid.entity.slot).y;
            contact = shape_cast.cast_against_one_way(other, std::max(rise, 0.0F));
        } else {
            contact = shape_cast.cast_against_solid(other);
        }
        if (contact && !(filter.ignores_overlaps &&
                         (shape_cast.is_leaving(*contact) || contact->depth > max_touching_depth * skin_width))) {
            keep_first_hit(first, {*contact, own, other, solid.entity, solid.shape_index});
        }
    };
    proxies.for_each_shape(mover.path.entity.slot, [&](const ColliderProxy& proxy) {
        if (!proxy.has_role(blockable_role)) {
            return;
        }
        PlacedShape shape = proxies.get_shape_at(proxy, start);
        if (shape.is_upright()) {
            shape.box = resize_box(shape.box, 0, 2 * skin_width);
        }
        const Aabb bounds = shape.get_bounds().sweep(translation);
        if (!bounds.is_valid()) {
            throw_invalid_collider(*world_, proxy.entity);
        }
        const CollisionFilter own_filter = CollisionFilter::from_proxy(proxy, get_categories_with(solid_role));
        for_each_wrap_offset(bounds, mover.period, [&](Vec2 offset) {
            const PlacedShape own = shape.translate(offset);
            const ShapeCast shape_cast{own, translation, skin_width};
            proxies.get_index().search(
                bounds.translate(offset), [&](const CollisionFilter& other) { return own_filter.accepts(other); },
                [&](ProxyId id) {
                    const ColliderProxy& solid = proxies.get_proxy(id);
                    if (solid.has_role(solid_role) && proxy.can_collide(solid) &&
                        solid.entity != filter.ignored_solid) {
                        cast_against_proxy(shape_cast, own, solid);
                    }
                });
            if (tiles_->has_map() && !filter.ignores_tiles &&
                get_shape_source(proxy.shape_index) != ShapeSource::more_colliders) {
                shape_cast.cast_against_tiles(*tiles_, first, filter.ignores_overlaps);
            }
        });
    });
    return first;
}

Vec2 MoverSet::resolve_push(Mover& mover, Vec2 start, Vec2 translation, const CastFilter& filter) {
    if (chain_depth_++ == 0) {
        ++chain_id_;
        chain_source_ = filter.ignored_solid;
    }
    mover.is_pushing = true;
    Vec2 travelled{};
    Entity last_pushed{};
    for (int slide_count = 0;;) {
        const std::optional<ShapeCastHit> hit = cast(mover, start + travelled, translation, filter);
        if (!hit) {
            travelled += translation;
            break;
        }
        if (std::exchange(last_pushed, hit->entity) != hit->entity && push_obstacle(mover, *hit, translation)) {
            continue;
        }
        const Vec2 step = get_translation_to_surface(*hit, translation);
        travelled += step;
        translation = deflect(translation - step, hit->contact.normal, 0);
        if (++slide_count == max_push_slides) {
            break;
        }
    }
    mover.is_pushing = false;
    --chain_depth_;
    return travelled;
}

bool MoverSet::push_obstacle(Mover& pusher, const ShapeCastHit& hit, Vec2 translation) {
    Mover* obstacle = pusher.is_solid && chain_depth_ < max_chain_depth ? find_mover(hit.entity) : nullptr;
    if (obstacle == nullptr) {
        return false;
    }
    if (chain_depth_ > 0) {
        obstacle->push_count = std::exchange(obstacle->chain_id, chain_id_) == chain_id_ ? obstacle->push_count + 1 : 0;
        if (obstacle->push_count >= max_pushes_per_chain) {
            return false;
        }
    }
    const Vec2 normal = hit.contact.normal;
    const Vec2 before = obstacle->position;
    push_mover(*obstacle, normal * dot(translation - get_translation_to_surface(hit, translation), normal),
               pusher.path.entity);
    return dot(before - obstacle->position, normal) > 0;
}

void MoverSet::push_mover(Mover& mover, Vec2 translation, Entity pusher) {
    const Vec2 travelled =
        resolve_push(mover, mover.position, translation, {.ignored_solid = pusher, .ignores_overlaps = true});
    if (travelled != Vec2{}) {
        set_position(mover, mover.position + travelled);
        mover.pushed_by += travelled;
        mover.is_displaced = true;
        has_pushed_solved_mover_ |= mover.is_solved;
    }
}

}  // namespace pinwheel::detail
