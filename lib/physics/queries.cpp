#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/physics/queries.hpp>
#include <tuple>
#include "core/format.hpp"
#include "physics/collision_world.hpp"
#include "physics/shape_cast.hpp"

namespace pinwheel {
namespace detail {
namespace {

const ProxySet& prepare_query(const World& world, Layers layers) {
    ProxySet& proxies = synchronize_collision_world(world).get_proxies();
    proxies.get_index().prepare_query([&](const CollisionFilter& filter) { return (filter.layers & layers) != 0; });
    return proxies;
}

/// Calls `visit(proxy)` for each proxy on `layers` whose bounds intersect `area`.
template <class F>
void query_layers(const ProxySet& proxies, const Aabb& area, Layers layers, F visit) {
    proxies.get_index().query(
        area, [&](const CollisionFilter& filter) { return (filter.layers & layers) != 0; },
        [&](ProxyId id) {
            if (const ColliderProxy& proxy = proxies.get_proxy(id); (proxy.layers & layers) != 0) {
                visit(proxy);
            }
        });
}

template <class Predicate>
std::vector<Entity> find_matching_entities(const ProxySet& proxies, const Aabb& area, Layers layers,
                                           Predicate matches) {
    thread_local std::vector<Entity> buffer;  // With this, the result needs only one allocation.
    std::vector<Entity>& found = buffer;
    found.clear();
    query_layers(proxies, area, layers, [&](const ColliderProxy& proxy) {
        if (matches(proxy)) {
            found.push_back(proxy.entity);
        }
    });
    std::ranges::sort(found, {}, &Entity::slot);
    return {found.begin(), std::unique(found.begin(), found.end())};
}

std::vector<Entity> find_containing(const ProxySet& proxies, Vec2 point, Layers layers) {
    return find_matching_entities(proxies, {point, point}, layers, [&](const ColliderProxy& proxy) {
        return contains_point(proxies.get_shape(proxy), point);
    });
}

std::vector<Entity> find_overlapping(const ProxySet& proxies, const PlacedShape& shape, Layers layers) {
    return find_matching_entities(proxies, shape.get_bounds(), layers, [&](const ColliderProxy& proxy) {
        return shape.is_upright() && proxy.is_upright()
                   ? overlaps(shape.box, proxy.box)
                   : find_convex_overlap(shape, proxies.get_shape(proxy)).has_value();
    });
}

PlacedShape place_rectangle(const Rect& area) {
    return {{area.centre(), {std::abs(area.width) / 2, std::abs(area.height) / 2}}};
}

void validate_point(const char* name, Vec2 point) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
        throw Error{format_text("{} is ({}, {}); it must be finite", name, point.x, point.y)};
    }
}

ConvexShape make_query_shape(const ConvexCollider& shape) {
    if (const char* defect = find_shape_defect(shape.vertices, shape.radius)) {
        throw Error{format_text("the query shape with vertices {} and radius {} is invalid: {}",
                                format_vertices(shape.vertices), shape.radius, defect)};
    }
    return make_convex_shape(shape.vertices, shape.radius);
}

/// Returns the cells of the map for which `matches(cell, shape)` is true of any shape, among those in `area`.
template <class Predicate>
std::vector<Cell> find_matching_tiles(const TileColliders& tiles, const Aabb& area, Predicate matches) {
    const TileMap& map = tiles.get_map();
    const Cell first = map.cell_at(area.min);
    const Cell last = map.cell_at(area.max);
    std::vector<Cell> cells;
    for (Cell cell{0, std::max(first.y, 0)}; cell.y <= std::min(last.y, map.height() - 1); ++cell.y) {
        for (cell.x = std::max(first.x, 0); cell.x <= std::min(last.x, map.width() - 1); ++cell.x) {
            bool is_match = false;
            if (map.blocks(cell, downward_cell)) {
                tiles.for_each_shape(cell,
                                     [&](const PlacedShape& shape) { is_match = is_match || matches(cell, shape); });
            }
            if (is_match) {
                cells.push_back(cell);
            }
        }
    }
    return cells;
}

std::vector<Cell> find_overlapping_tiles(const World& world, const PlacedShape& shape) {
    return find_matching_tiles(synchronize_tile_colliders(world), shape.get_bounds(),
                               [&](Cell, const PlacedShape& tile) { return find_overlap(shape, tile).has_value(); });
}

/// Finds the first hit of a shape, or of a point, along a Ray.
class CastQuery {
public:
    CastQuery(const PlacedShape& shape, const Ray& ray) : shape_{shape}, ray_{ray}, translation_{ray.to - ray.from} {
        validate_point("Ray::from", ray.from);
        validate_point("Ray::to", ray.to);
        length_ = length(translation_);
        if (std::isinf(length_)) {
            // The square of this length still fits a float. It is a power of two, so scaling by it is exact.
            constexpr double max_length = 0x1p60;
            const double x = double{ray.to.x} - ray.from.x;
            const double y = double{ray.to.y} - ray.from.y;
            const double exact_length = std::sqrt(x * x + y * y);
            translation_ = {static_cast<float>(x / exact_length * max_length),
                            static_cast<float>(y / exact_length * max_length)};
            length_ = length(translation_);
        }
    }

    /// Searches intervals of doubling length, so the cost follows the distance to the hit and not the length of the
    /// ray.
    void cast_against_entities(const ProxySet& proxies) {
        constexpr float first_interval_length = 128;
        const Aabb bounds = shape_.get_bounds();
        const float magnitude = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
        float begin = 0;
        for (float end = first_interval_length;
             begin == 0 || (begin < length_ && !(first_ && first_->distance < begin)); end *= 2) {
            const float begin_time = begin > 0 ? begin / length_ : 0;
            const float end_time = end < length_ ? end / length_ : 1;
            const Aabb area = bounds.translate(translation_ * begin_time).sweep(translation_ * (end_time - begin_time));
            query_layers(proxies, area.expand((magnitude + end) * 1e-5F), ray_.layers, [&](const ColliderProxy& proxy) {
                if (proxy.entity != ray_.ignore) {
                    cast_against_shape(proxies.get_shape(proxy), proxy.entity);
                }
            });
            begin = end;
        }
    }

    void cast_against_tiles(const TileColliders& tiles) {
        if (!tiles.has_map()) {
            return;
        }
        const std::vector<Cell> overlapped =
            find_matching_tiles(tiles, shape_.get_bounds(), [&](Cell cell, const PlacedShape& tile) {
                return tiles.get_map().blocks(cell) && find_overlap(shape_, tile);
            });
        std::optional<ShapeCastHit> hit;
        if (!overlapped.empty()) {
            keep_first({{}, overlapped.front(), ray_.from, -normalized(translation_), 0});
        } else if (ShapeCast{shape_, translation_, 0}.cast_against_tiles(tiles, hit); hit) {
            keep_first(make_hit(hit->contact, hit->other, {}, hit->tile));
        }
    }

    [[nodiscard]] const std::optional<CastHit>& get_first_hit() const { return first_; }

private:
    void cast_against_shape(const PlacedShape& other, Entity entity) {
        if (find_overlap(shape_, other)) {
            keep_first({entity, {}, ray_.from, -normalized(translation_), 0});
        } else if (const std::optional<Contact> contact = sweep_shape(shape_, translation_, other)) {
            keep_first(make_hit(*contact, other, entity, {}));
        }
    }

    [[nodiscard]] CastHit make_hit(const Contact& contact, const PlacedShape& other, Entity entity,
                                   std::optional<Cell> tile) const {
        const PlacedShape moved = shape_.translate(translation_ * contact.time);
        const bool is_point = shape_.is_upright() && shape_.box.get_extent() == Vec2{};
        return {entity, tile, is_point ? moved.box.centre : compute_contact_point(moved, other, contact.normal),
                contact.normal, length_ * contact.time};
    }

    void keep_first(const CastHit& hit) {
        const auto get_rank = [](const CastHit& any) {
            return std::tuple{any.distance,
                              any.entity,
                              any.normal.x,
                              any.normal.y,
                              any.point.x,
                              any.point.y,
                              std::signbit(any.distance),
                              std::signbit(any.normal.x),
                              std::signbit(any.normal.y)};
        };
        if (!first_ || get_rank(hit) < get_rank(*first_)) {
            first_ = hit;
        }
    }

    PlacedShape shape_;
    Ray ray_;
    Vec2 translation_;
    float length_ = 0;
    std::optional<CastHit> first_;
};

std::optional<RayHit> cast_ray_against_proxies(const ProxySet& proxies, const Ray& ray) {
    CastQuery query{{{ray.from}}, ray};
    query.cast_against_entities(proxies);
    return query.get_first_hit().transform(
        [](const CastHit& hit) { return RayHit{hit.entity, hit.point, hit.normal, hit.distance}; });
}

std::optional<CastHit> cast_against_targets(const World& world, const PlacedShape& shape, const Ray& ray,
                                            CastTargets targets) {
    CastQuery query{shape, ray};
    if (targets != CastTargets::entities) {
        query.cast_against_tiles(synchronize_tile_colliders(world));
    }
    if (targets != CastTargets::tiles) {
        query.cast_against_entities(prepare_query(world, ray.layers));
    }
    return query.get_first_hit();
}

template <class Source>
ProxySet build_proxy_set(const Source& world) {
    SlotSet slots;
    ProxySet proxies;
    proxies.set_field(world.field());
    const auto add_entities = [&]<class Shape>(Tag<Shape>) {
        world.each([&](Entity entity, const Shape&) {
            if (!slots.contains(entity.slot)) {
                slots.insert(entity.slot);
                proxies.rebuild_entity(world, entity);
            }
        });
    };
    add_entities(Tag<Collider>{});
    add_entities(Tag<MoreColliders>{});
    add_entities(Tag<ConvexCollider>{});
    add_entities(Tag<CompoundCollider>{});
    add_entities(Tag<ChainCollider>{});
    proxies.get_index().flush();
    return proxies;
}

}  // namespace
}  // namespace detail

std::vector<Entity> entities_at(const World& world, Vec2 point, Layers layers) {
    return detail::find_containing(detail::prepare_query(world, layers), point, layers);
}

std::vector<Entity> entities_in(const World& world, const Rect& area, Layers layers) {
    return detail::find_overlapping(detail::prepare_query(world, layers), detail::place_rectangle(area), layers);
}

std::vector<Entity> entities_near(const World& world, Vec2 centre, float radius, Layers layers) {
    return detail::find_overlapping(detail::prepare_query(world, layers), {{.centre = centre, .radius = radius}},
                                    layers);
}

std::vector<Entity> find_entities(const World& world, const ConvexCollider& shape, Vec2 position, Layers layers) {
    detail::validate_point("the position of the query shape", position);
    const detail::ConvexShape convex = detail::make_query_shape(shape);
    return detail::find_overlapping(detail::prepare_query(world, layers), {{position}, &convex}, layers);
}

std::optional<Cell> find_tile(const World& world, Vec2 point) {
    const std::vector<Cell> cells = detail::find_matching_tiles(
        detail::synchronize_tile_colliders(world), {point, point},
        [&](Cell, const detail::PlacedShape& tile) { return tile.is_upright() || contains_point(tile, point); });
    return cells.empty() ? std::nullopt : std::optional{cells.front()};
}

std::vector<Cell> find_tiles(const World& world, const Rect& area) {
    return detail::find_overlapping_tiles(world, detail::place_rectangle(area));
}

std::vector<Cell> find_tiles(const World& world, const ConvexCollider& shape, Vec2 position) {
    detail::validate_point("the position of the query shape", position);
    const detail::ConvexShape convex = detail::make_query_shape(shape);
    return detail::find_overlapping_tiles(world, {{position}, &convex});
}

std::optional<RayHit> cast_ray(const World& world, const Ray& ray) {
    return detail::cast_ray_against_proxies(detail::prepare_query(world, ray.layers), ray);
}

std::optional<CastHit> cast_ray(const World& world, const Ray& ray, CastTargets targets) {
    return detail::cast_against_targets(world, {{ray.from}}, ray, targets);
}

std::optional<CastHit> cast_shape(const World& world, const ConvexCollider& shape, const Ray& path,
                                  CastTargets targets) {
    const detail::ConvexShape convex = detail::make_query_shape(shape);
    return detail::cast_against_targets(world, {{path.from}, &convex}, path, targets);
}

std::optional<CastHit> cast_shape(const World& world, const Collider& shape, const Ray& path, CastTargets targets) {
    if (!detail::RoundedBox::from_collider(shape, {}).get_bounds().is_valid()) {
        throw Error{
            format_text("the query shape has size ({}, {}) and offset ({}, {}); both must be finite, and the size must "
                        "not be negative",
                        shape.size.x, shape.size.y, shape.offset.x, shape.offset.y)};
    }
    return detail::cast_against_targets(world, {detail::RoundedBox::from_collider(shape, path.from)}, path, targets);
}

struct ColliderIndex::Impl {
    detail::ProxySet proxies;
};

ColliderIndex::ColliderIndex(const World& world) : impl_{std::make_shared<Impl>(detail::build_proxy_set(world))} {}

ColliderIndex::ColliderIndex(const Snapshot& world) : impl_{std::make_shared<Impl>(detail::build_proxy_set(world))} {}

std::vector<Entity> ColliderIndex::entities_at(Vec2 point, Layers layers) const {
    return detail::find_containing(impl_->proxies, point, layers);
}

std::vector<Entity> ColliderIndex::entities_in(const Rect& area, Layers layers) const {
    return detail::find_overlapping(impl_->proxies, detail::place_rectangle(area), layers);
}

std::vector<Entity> ColliderIndex::entities_near(Vec2 centre, float radius, Layers layers) const {
    return detail::find_overlapping(impl_->proxies, {{.centre = centre, .radius = radius}}, layers);
}

std::optional<RayHit> ColliderIndex::cast_ray(const Ray& ray) const {
    return detail::cast_ray_against_proxies(impl_->proxies, ray);
}

}  // namespace pinwheel
