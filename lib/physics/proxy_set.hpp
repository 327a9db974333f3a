#pragma once

#include "physics/entity_shapes.hpp"
#include "physics/placed_shape.hpp"
#include "physics/proxy_index.hpp"

namespace pinwheel::detail {

/// The proxies of each entity, with their shapes and their spatial index. It holds no reference to a world.
class ProxySet {
public:
    /// Sets the field in which entities wrap. Entities that were added earlier must then be moved.
    void set_field(const Field& field) { field_ = field; }
    [[nodiscard]] const Field& get_field() const { return field_; }

    /// Replaces the proxies in the entity's slot with those of its components in `world`, a World or a Snapshot.
    /// Throws `Error` if a shape or its position is invalid.
    template <class Source>
    void rebuild_entity(const Source& world, Entity entity);
    /// Moves the proxies in `slot`. Returns false, and may have moved only some, if their bounds would be invalid.
    bool move_entity(std::uint32_t slot, Vec2 position) {
        EntityRecord& record = records_[slot];
        record.position = position;
        if (!record.is_single_upright_shape) {
            return move_proxies(record);
        }
        ColliderProxy& proxy = index_.get_proxy(record.first_proxy);
        proxy.box.centre = position + proxy.offset;
        const Aabb bounds = proxy.box.get_bounds();
        index_.set_bounds(record.first_proxy, bounds);
        return bounds.is_valid();
    }
    /// Sets the rotation of the shapes in `slot` that rotate. `move_entity` must follow.
    void rotate_entity(std::uint32_t slot, float angle);

    /// Returns the first proxy in `slot`, or `no_proxy`. `ColliderProxy::next` links the rest in order of shape index.
    [[nodiscard]] ProxyId get_first_proxy(std::uint32_t slot) const {
        return slot < records_.size() ? records_[slot].first_proxy : no_proxy;
    }
    /// Calls `visit(proxy)` for each shape in `slot`, without its wrapped copies.
    template <class F>
    void for_each_shape(std::uint32_t slot, F visit) const {
        for (ProxyId id = get_first_proxy(slot); id != no_proxy; id = get_proxy(id).next) {
            if (!get_proxy(id).is_wrapped_copy) {
                visit(get_proxy(id));
            }
        }
    }
    // These two need a slot that has proxies.
    [[nodiscard]] Vec2 get_position(std::uint32_t slot) const { return records_[slot].position; }
    [[nodiscard]] bool has_rotating_shape(std::uint32_t slot) const { return records_[slot].has_rotating_shape; }
    [[nodiscard]] bool has_any_rotating_shape() const { return geometries_.size() > free_geometries_.size(); }

    [[nodiscard]] const ColliderProxy& get_proxy(ProxyId id) const { return index_.get_proxy(id); }
    /// Returns the shape of `proxy` in world coordinates. It is valid until the next `rebuild_entity`.
    [[nodiscard]] PlacedShape get_shape(const ColliderProxy& proxy) const {
        if (proxy.is_upright()) {
            return {proxy.box};
        }
        const Geometry& geometry = geometries_[proxy.geometry_index];
        return {proxy.box, &geometry.shape, geometry.rotation};
    }
    /// Returns the shape that `proxy` would have if its entity were at `position`.
    [[nodiscard]] PlacedShape get_shape_at(const ColliderProxy& proxy, Vec2 position) const {
        PlacedShape shape = get_shape(proxy);
        shape.box.centre = position + proxy.offset;
        return shape;
    }
    [[nodiscard]] Field get_period(const ColliderProxy& proxy) const {
        return {proxy.wraps_x ? field_.width : 0, proxy.wraps_y ? field_.height : 0};
    }

    [[nodiscard]] ProxyIndex& get_index() { return index_; }
    [[nodiscard]] const ProxyIndex& get_index() const { return index_; }

private:
    struct EntityRecord {
        Vec2 position{};
        ProxyId first_proxy = no_proxy;
        bool is_single_upright_shape = false;  // It also does not wrap.
        bool has_rotating_shape = false;
    };
    /// A shape that rotates, which its wrapped copies share.
    struct Geometry {
        Vec2 rotation{1, 0};
        ConvexShape shape;
    };

    void remove_entity(std::uint32_t slot);
    std::uint32_t add_geometry(const ConvexShape& shape);
    bool move_proxies(const EntityRecord& record);
    /// Replaces the wrapped copies that follow `id`, and returns the last of them, or `id`.
    ProxyId wrap_proxy(ProxyId id, const Aabb& bounds);

    ProxyIndex index_;
    Field field_{};
    std::vector<EntityRecord> records_;  // By slot.
    std::vector<Geometry> geometries_;
    std::vector<std::uint32_t> free_geometries_;
    std::vector<EntityShape> shapes_;
};

}  // namespace pinwheel::detail
