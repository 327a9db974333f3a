#include "views/lighting/shadow_casters.hpp"
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/state/changes.hpp>

namespace pinwheel {
namespace {

detail::Transform get_caster_transform(const detail::EntityShape& shape, bool rotates_collider, Vec2 position,
                                       Vec2 rotation) {
    return {position, shape.collider == nullptr || rotates_collider ? rotation : Vec2{1, 0}};
}

bool is_shadow_caster(const Snapshot& world, Entity entity) {
    return world.has<Position>(entity) && (world.has<Solid>(entity) || world.has<RigidBody>(entity));
}

}  // namespace

template <class Marker, class... Components>
void ShadowCasters::apply_changes(const Snapshot& world) {
    const auto rebuild_all = [&](const EntityRange& entities) {
        for (const Entity entity : entities) {
            rebuild_caster(world, entity);
        }
    };
    const Changes moves = changes<Marker, Position>(world_, world);
    rebuild_all(moves.removed);
    rebuild_all(moves.added);
    for (const Changes& difference : {changes<Marker, Components>(world_, world)...}) {
        rebuild_all(difference.removed);
        rebuild_all(difference.added);
        rebuild_all(difference.changed);
    }
    const Changes rotations = changes<Marker, Heading>(world_, world);
    for (const EntityRange* entities : {&moves.changed, &rotations.removed, &rotations.added, &rotations.changed}) {
        for (const Entity entity : *entities) {
            if (is_shadow_caster(world, entity)) {
                move_caster(world, entity);
            }
        }
    }
}

void ShadowCasters::synchronize(const Snapshot& world) {
    if (&world.storage() == &world_.storage()) {
        return;
    }
    apply_changes<Solid, Collider, MoreColliders, ConvexCollider, CompoundCollider, ChainCollider, RotatesCollider,
                  Sensor, Wraps>(world);
    apply_changes<RigidBody, Collider, MoreColliders, ConvexCollider, CompoundCollider, ChainCollider, Sensor, Wraps>(
        world);
    world_ = world;
}

void ShadowCasters::rebuild_caster(const Snapshot& world, Entity entity) {
    if (!is_shadow_caster(world, entity)) {
        if (index_.erase(entity)) {
            casters_.erase(entity.slot);
        }
        return;
    }
    Caster& caster = casters_[entity.slot];
    detail::collect_entity_shapes(world, entity, caster.shapes);
    std::erase_if(caster.shapes, [](const detail::EntityShape& shape) { return shape.is_sensor; });
    caster.rotates_collider = world.has<RigidBody>(entity) || world.has<RotatesCollider>(entity);
    caster.wraps = world.has<Wraps>(entity) ? world.get<Wraps>(entity) : Wraps{false, false};
    move_caster(world, entity);
}

void ShadowCasters::move_caster(const Snapshot& world, Entity entity) {
    const Caster& caster = casters_[entity.slot];
    const Vec2 position = world.get<Position>(entity);
    const auto* heading = world.find<Heading>(entity);
    const Vec2 rotation = direction(heading != nullptr ? heading->angle : 0);
    detail::Aabb bounds{position, position};
    for (const detail::EntityShape& shape : caster.shapes) {
        bounds = bounds.merge(
            compute_aabb(shape.shape, get_caster_transform(shape, caster.rotates_collider, position, rotation)));
    }
    if (!bounds.is_valid()) {
        detail::throw_invalid_collider(world, entity);
    }
    index_.insert(entity, bounds);
}

void ShadowCasters::append_caster_edges(const Paint& paint, Entity entity, Vec2 origin, const ShadowQuery& query,
                                        std::vector<ShadowEdge>& edges) const {
    const Caster& caster = casters_.at(entity.slot);
    const Vec2 position = paint.position(entity) - origin;
    const Vec2 rotation = direction(paint.heading(entity));
    const detail::Aabb area = query.area.translate(-query.origin);
    for (const detail::EntityShape& shape : caster.shapes) {
        const detail::Transform transform = get_caster_transform(shape, caster.rotates_collider, position, rotation);
        if ((shape.layers & query.layers) != 0 && compute_aabb(shape.shape, transform).intersects(area)) {
            append_shape_edges(transform_shape(shape.shape, transform), edges);
        }
    }
}

std::vector<ShadowEdge> ShadowCasters::find_edges(const Paint& paint, const ShadowQuery& query) const {
    std::vector<ShadowEdge> edges;
    for (const Vec2 offset : get_wrap_offsets(Wraps{}, paint.size)) {
        const auto allows_offset = [&](Wraps wraps) {
            return (offset.x == 0 || wraps.x || query.wraps.x) && (offset.y == 0 || wraps.y || query.wraps.y);
        };
        const detail::Aabb area = query.area.translate(offset);
        if (allows_offset({false, false})) {
            append_tile_edges(paint.world, area, query.origin + offset, edges);
        } else if (paint.world.count<Wraps>() == 0) {
            continue;
        }
        for (const Entity entity : index_.find_entities(area.expand(light_query_margin))) {
            if (entity != query.ignored_entity && allows_offset(casters_.at(entity.slot).wraps)) {
                append_caster_edges(paint, entity, query.origin + offset, query, edges);
            }
        }
    }
    return edges;
}

std::vector<Vec2> get_wrap_offsets(Wraps wraps, Vec2 field_size) {
    std::vector<Vec2> offsets;
    for (const float row : {0.F, -1.F, 1.F}) {
        for (const float column : {0.F, -1.F, 1.F}) {
            if ((wraps.x || column == 0) && (wraps.y || row == 0)) {
                offsets.emplace_back(column * field_size.x, row * field_size.y);
            }
        }
    }
    return offsets;
}

}  // namespace pinwheel
