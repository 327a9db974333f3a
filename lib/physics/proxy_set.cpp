#include "physics/proxy_set.hpp"
#include <cmath>
#include <pinwheel/components/rigid_body.hpp>
#include <pinwheel/state/world.hpp>
#include <ranges>
#include "physics/wrapping.hpp"

namespace pinwheel::detail {
namespace {

/// Returns a proxy with the fields that all shapes of an entity share.
template <class Source>
ColliderProxy make_entity_proxy(const Source& world, Entity entity) {
    const auto* wraps = world.template find<Wraps>(entity);
    ColliderProxy proxy;
    proxy.entity = entity;
    proxy.roles = static_cast<std::uint8_t>((world.template has<Solid>(entity) ? solid_role : 0) |
                                            (world.template has<RigidBody>(entity) ? solid_role | body_role : 0) |
                                            (world.template has<Blockable>(entity) ? blockable_role : 0));
    proxy.is_one_way = world.template has<OneWay>(entity);
    proxy.is_swept = world.template has<Swept>(entity);
    proxy.wraps_x = wraps != nullptr && wraps->x;
    proxy.wraps_y = wraps != nullptr && wraps->y;
    return proxy;
}

}  // namespace

template <class Source>
void ProxySet::rebuild_entity(const Source& world, Entity entity) {
    remove_entity(entity.slot);
    const auto* position = world.template find<Position>(entity);
    if (position == nullptr) {
        return;
    }
    collect_entity_shapes(world, entity, shapes_);
    if (shapes_.empty()) {
        return;
    }
    records_.resize(std::max<std::size_t>(records_.size(), entity.slot + 1));
    EntityRecord& record = records_[entity.slot];
    const ColliderProxy shared = make_entity_proxy(world, entity);
    const bool rotates_collider = shared.has_role(body_role) || world.template has<RotatesCollider>(entity);
    for (const auto& shape : std::views::reverse(shapes_)) {
        ColliderProxy proxy = shared;
        if (shape.collider != nullptr) {
            proxy.box = RoundedBox::from_collider(*shape.collider, *position);
            proxy.offset = shape.collider->offset;
            if (!proxy.box.get_bounds().is_valid()) {
                throw_invalid_collider(world, entity);
            }
        }
        if (shape.collider == nullptr || rotates_collider) {
            proxy.box = {};
            proxy.offset = {};
            proxy.geometry_index = add_geometry(shape.shape);
            record.has_rotating_shape = true;
        }
        proxy.layers = shape.layers;
        proxy.hits = shape.hits;
        proxy.shape_index = shape.shape_index;
        proxy.roles = shape.is_sensor ? std::uint8_t{0} : shared.roles;
        proxy.next = record.first_proxy;
        record.first_proxy = index_.create_proxy(proxy, {});
    }
    record.is_single_upright_shape =
        shapes_.size() == 1 && !record.has_rotating_shape && !shared.wraps_x && !shared.wraps_y;
    if (const auto* heading = world.template find<Heading>(entity); heading != nullptr && record.has_rotating_shape) {
        rotate_entity(entity.slot, heading->angle);
    }
    if (!move_entity(entity.slot, *position)) {
        throw_invalid_collider(world, entity);
    }
}

template void ProxySet::rebuild_entity(const World&, Entity);
template void ProxySet::rebuild_entity(const Snapshot&, Entity);

void ProxySet::remove_entity(std::uint32_t slot) {
    for (ProxyId id = get_first_proxy(slot); id != no_proxy; id = get_proxy(id).next) {
        if (const ColliderProxy& proxy = get_proxy(id); !proxy.is_upright() && !proxy.is_wrapped_copy) {
            free_geometries_.push_back(proxy.geometry_index);
        }
        index_.destroy_proxy(id);
    }
    if (slot < records_.size()) {
        records_[slot] = {};
    }
}

std::uint32_t ProxySet::add_geometry(const ConvexShape& shape) {
    if (free_geometries_.empty()) {
        free_geometries_.push_back(static_cast<std::uint32_t>(geometries_.size()));
        geometries_.emplace_back();
    }
    const std::uint32_t index = free_geometries_.back();
    free_geometries_.pop_back();
    geometries_[index] = {.shape = shape};
    return index;
}

void ProxySet::rotate_entity(std::uint32_t slot, float angle) {
    // A non-finite rotation makes the bounds invalid, which move_entity reports.
    const Vec2 rotation = std::isfinite(angle) ? direction(angle) : Vec2{angle, angle};
    for_each_shape(slot, [&](const ColliderProxy& proxy) {
        if (!proxy.is_upright()) {
            geometries_[proxy.geometry_index].rotation = rotation;
        }
    });
}

bool ProxySet::move_proxies(const EntityRecord& record) {
    for (ProxyId id = record.first_proxy; id != no_proxy; id = get_proxy(id).next) {
        ColliderProxy& proxy = index_.get_proxy(id);
        proxy.box.centre = record.position + proxy.offset;
        const Aabb bounds = get_shape(proxy).get_bounds();
        if (!bounds.is_valid()) {
            return false;
        }
        if (proxy.wraps_x || proxy.wraps_y) {
            id = wrap_proxy(id, bounds);
        } else {
            index_.set_bounds(id, bounds);
        }
    }
    return true;
}

ProxyId ProxySet::wrap_proxy(ProxyId id, const Aabb& bounds) {
    ColliderProxy original = get_proxy(id);
    for (; original.next != no_proxy && get_proxy(original.next).is_wrapped_copy;
         original.next = get_proxy(original.next).next) {
        index_.destroy_proxy(original.next);
    }
    ProxyId last = no_proxy;
    for_each_wrap_offset(bounds, get_period(original), [&](Vec2 offset) {
        ColliderProxy image = original;
        image.box.centre += offset;
        image.is_wrapped_copy = last != no_proxy;
        if (image.is_wrapped_copy) {
            const ProxyId copy = index_.create_proxy(image, bounds.translate(offset));
            index_.get_proxy(last).next = copy;
            last = copy;
        } else {
            index_.get_proxy(id) = image;
            index_.set_bounds(id, bounds.translate(offset));
            last = id;
        }
    });
    return last;
}

}  // namespace pinwheel::detail
