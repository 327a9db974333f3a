#pragma once

#include "physics/convex_shape.hpp"
#include "physics/rounded_box.hpp"

namespace pinwheel::detail {

/// An index into a ProxySet. Its value depends on the cache's history, so no result may depend on it.
using ProxyId = std::uint32_t;
inline constexpr ProxyId no_proxy = 0xFFFF'FFFF;

/// The bits of `ColliderProxy::roles`. A sensor has none of them.
inline constexpr std::uint8_t solid_role = 1;      // The entity has a Solid or a RigidBody.
inline constexpr std::uint8_t body_role = 2;       // It has a RigidBody.
inline constexpr std::uint8_t blockable_role = 4;  // It has a Blockable.

/// One shape of one entity, at one position.
struct alignas(64) ColliderProxy {
    static constexpr std::uint32_t no_geometry = 0xFFFF'FFFF;

    /// The shape in world coordinates if it is upright. Otherwise only `centre` is set, to the entity's position.
    RoundedBox box;
    Vec2 offset{};  ///< From the entity's position to `box.centre`.
    Entity entity{};
    Layers layers = 0;
    Layers hits = 0;
    std::uint32_t shape_index = 0;               ///< See EntityShape.
    std::uint32_t geometry_index = no_geometry;  ///< For a shape that rotates, its index in the ProxySet's geometry.
    ProxyId next = no_proxy;                     ///< The entity's next proxy.
    std::uint8_t roles = 0;
    bool is_one_way : 1 = false;
    bool is_swept : 1 = false;
    bool wraps_x : 1 = false;
    bool wraps_y : 1 = false;
    bool is_wrapped_copy : 1 = false;  ///< A second image of the shape, on the other side of a wrapping field.

    [[nodiscard]] bool is_upright() const { return geometry_index == no_geometry; }
    [[nodiscard]] bool has_role(std::uint8_t role) const { return (roles & role) != 0; }
    /// Returns whether the two belong to different entities, and each hits a layer of the other.
    [[nodiscard]] bool can_collide(const ColliderProxy& other) const {
        return (hits & other.layers) != 0 && (other.hits & layers) != 0 && entity != other.entity;
    }
};

/// A set of role combinations, with bit `1 << roles` for each.
using Categories = std::uint8_t;
inline constexpr Categories all_categories = 0xFF;

/// Returns the combinations that include any of `roles`.
constexpr Categories get_categories_with(std::uint8_t roles) {
    unsigned categories = 0;
    for (unsigned combination = 0; combination < 8; ++combination) {
        categories |= (combination & roles) != 0 ? 1U << combination : 0;
    }
    return static_cast<Categories>(categories);
}

/// What a proxy may be paired with. The union of several filters matches whatever one of them matches.
struct CollisionFilter {
    Layers layers = 0;
    Layers hits = 0;
    Categories categories = 0;
    Categories accepted_categories = 0;

    static CollisionFilter from_proxy(const ColliderProxy& proxy, Categories accepted = all_categories) {
        return {proxy.layers, proxy.hits, static_cast<Categories>(1U << proxy.roles), accepted};
    }
    [[nodiscard]] bool accepts(const CollisionFilter& other) const {
        return (hits & other.layers) != 0 && (other.hits & layers) != 0 &&
               (accepted_categories & other.categories) != 0;
    }
    void include(const CollisionFilter& other) {
        layers |= other.layers;
        hits |= other.hits;
        categories |= other.categories;
        accepted_categories |= other.accepted_categories;
    }
    friend bool operator==(const CollisionFilter&, const CollisionFilter&) = default;
};

}  // namespace pinwheel::detail
