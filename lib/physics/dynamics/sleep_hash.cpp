#include "physics/dynamics/sleep_hash.hpp"
#include <pinwheel/tiles/tile_shapes.hpp>
#include "physics/dynamics/joints.hpp"

namespace pinwheel::detail {
namespace {

/// An order-dependent hash that is the same on every machine.
class HashBuilder {
public:
    void add_bits(std::uint64_t bits) {
        value_ = (value_ ^ bits) * 0x9E37'79B9'7F4A'7C15;
        value_ ^= value_ >> 29;
    }
    void add_vector(Vec2 vector) { add_bits(std::bit_cast<std::uint64_t>(vector)); }
    void add_entity(Entity entity) { add_bits(std::uint64_t{entity.generation} << 32 | entity.slot); }

    template <class T>
    void add_value(const T& value) {
        add_bits(ValueRef{type_of<T>(), bytes_of(value)}.hash());
    }

    template <class... Components>
    void add_components(const World& world, Entity entity) {
        ((world.has<Components>(entity) ? add_value(world.get<Components>(entity)) : add_bits(1)), ...);
    }
    void add_motion(const World& world, Entity entity) {
        add_entity(entity);
        add_components<Position, Heading, Velocity, Spin, RigidBody>(world, entity);
    }

    void add_shape(const ConvexShape& shape) {
        add_vector({shape.radius, shape.is_chain_segment ? 1.0F : 0.0F});
        for (int index = 0; index < shape.vertex_count; ++index) {
            add_vector(shape.vertices[index]);
        }
    }
    void add_proxy(const CollisionWorld& collision, const ColliderProxy& proxy) {
        const Transform transform = collision.get_transform(proxy);
        add_shape(collision.get_local_shape(proxy));
        add_vector(transform.position);
        add_vector(transform.rotation);
        add_bits(std::uint64_t{proxy.layers} << 32 | proxy.hits);
        add_bits(std::uint64_t{proxy.shape_index} << 32 | proxy.roles << 1U | (proxy.is_one_way ? 1U : 0U));
    }

    [[nodiscard]] std::uint64_t get_value() const { return value_; }

private:
    std::uint64_t value_ = 0x243F'6A88'85A3'08D3;
};

}  // namespace

std::uint64_t SleepHasher::hash_surroundings(const World& world, CollisionWorld& collision, ProxyId id) {
    const Aabb area = collision.get_bounds(id).expand(sleep_dependency_margin);
    HashBuilder tiles;
    if (world.resource<TileMap>().width() > 0) {
        find_tile_edges(world, area, tile_edges_);
        for (const TileEdge& edge : tile_edges_) {
            tiles.add_shape(edge.shape);
            tiles.add_bits(edge.is_one_way ? 1 : 0);
        }
    }
    // A sum, because the order of the proxies is not defined.
    std::uint64_t sum = tiles.get_value();
    collision.find_proxies(area, proxies_);
    for (const ProxyId other_id : proxies_) {
        const ColliderProxy& other = collision.get_proxy(other_id);
        if (other.has_role(solid_role | blockable_role) && !other.is_wrapped_copy &&
            other.can_collide(collision.get_proxy(id)) && !is_dynamic_body(world, other.entity)) {
            HashBuilder hash;
            hash.add_motion(world, other.entity);
            hash.add_proxy(collision, other);
            sum += hash.get_value();
            dependencies_.push_back(other.entity.slot);
        }
    }
    return sum;
}

std::uint64_t SleepHasher::compute_hash(const World& world, CollisionWorld& collision, Entity entity) {
    dependencies_.clear();
    HashBuilder hash;
    for_each_joint_type([&]<class Joint> {
        if (const auto* joint = world.find<Joint>(entity)) {
            hash.add_value(*joint);
            for (const Entity end : get_joint_ends(*joint)) {
                if (end && !is_dynamic_body(world, end)) {
                    hash.add_motion(world, end);
                }
                if (end) {
                    dependencies_.push_back(end.slot);
                }
            }
        }
    });
    hash.add_motion(world, entity);
    hash.add_components<Acceleration, AppliedForce>(world, entity);
    if (is_dynamic_body(world, entity)) {
        hash.add_value(world.resource<PhysicsSettings>());
        for (ProxyId id = collision.get_first_proxy(entity); id != no_proxy; id = collision.get_proxy(id).next) {
            if (const ColliderProxy& proxy = collision.get_proxy(id);
                proxy.has_role(body_role) && !proxy.is_wrapped_copy) {
                hash.add_proxy(collision, proxy);
                hash.add_bits(hash_surroundings(world, collision, id));
            }
        }
    }
    return hash.get_value();
}

std::uint64_t hash_physics_resources(const World& world) {
    HashBuilder hash;
    hash.add_value(world.resource<PhysicsSettings>());
    hash.add_value(world.resource<TileMap>());
    hash.add_value(world.resource<TileShapes>());
    return hash.get_value();
}

}  // namespace pinwheel::detail
