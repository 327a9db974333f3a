#pragma once

#include <pinwheel/events/paint.hpp>
#include "physics/entity_shapes.hpp"
#include "views/lighting/shadow_edges.hpp"
#include "views/lighting/spatial_hash.hpp"

namespace pinwheel {

/// The indexes hold the latest positions, and a frame draws interpolated ones. Queries are expanded by this distance.
inline constexpr float light_query_margin = 32;

/// What may block one light.
struct ShadowQuery {
    Vec2 origin{};        ///< The light's position.
    detail::Aabb area{};  ///< In world coordinates.
    Layers layers = all_layers;
    Entity ignored_entity{};
    Wraps wraps{false, false};  ///< The axes on which the light crosses the edges of the field.
};

/// A spatial index of the solids and rigid bodies of a Snapshot.
class ShadowCasters {
public:
    /// Applies the differences between `world` and the previous one. Throws `Error` if a collider is invalid.
    void synchronize(const Snapshot& world);
    /// Returns the edges of the casters and opaque tiles in `query.area`. `paint.world` must be the synchronized one.
    [[nodiscard]] std::vector<ShadowEdge> find_edges(const Paint& paint, const ShadowQuery& query) const;

private:
    struct Caster {
        std::vector<detail::EntityShape> shapes;
        bool rotates_collider = false;
        Wraps wraps{false, false};
    };

    template <class Marker, class... Components>
    void apply_changes(const Snapshot& world);
    void rebuild_caster(const Snapshot& world, Entity entity);
    void move_caster(const Snapshot& world, Entity entity);
    void append_caster_edges(const Paint& paint, Entity entity, Vec2 origin, const ShadowQuery& query,
                             std::vector<ShadowEdge>& edges) const;

    Snapshot world_;
    std::unordered_map<std::uint32_t, Caster> casters_;  // By slot.
    SpatialHash index_;
};

/// Returns {0, 0} and the translations to the adjacent repeats of the field on the axes of `wraps`.
std::vector<Vec2> get_wrap_offsets(Wraps wraps, Vec2 field_size);

}  // namespace pinwheel
