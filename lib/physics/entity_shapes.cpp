#include "physics/entity_shapes.hpp"
#include <cmath>
#include <pinwheel/components/motion.hpp>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/world.hpp>
#include "core/format.hpp"
#include "physics/rounded_box.hpp"

namespace pinwheel::detail {
namespace {

/// Appends the shapes of one entity to a list.
struct ShapeCollector {
    void add(const ConvexShape& shape, ShapeSource source, std::size_t index, Layers layers, Layers hits) const {
        const auto shape_index =
            static_cast<std::uint32_t>(std::size_t{std::to_underlying(source)} << shape_source_shift | index);
        shapes.push_back({shape, shape_index, layers, hits, (layers & sensor_layers) != 0});
    }

    void add(const Collider& collider, ShapeSource source, std::size_t index) const {
        add(make_convex_shape(collider), source, index, collider.layers, collider.hits);
        shapes.back().collider = &collider;
    }

    void add(const ConvexCollider& collider, ShapeSource source, std::size_t index) const {
        if (const char* defect = find_shape_defect(collider.vertices, collider.radius)) {
            throw Error{format_text(
                "entity {}: {} with vertices {} and radius {} is invalid: {}", to_string(entity),
                source == ShapeSource::convex ? "ConvexCollider" : format_text("CompoundCollider part {}", index),
                format_vertices(collider.vertices), collider.radius, defect)};
        }
        add(make_convex_shape(collider.vertices, collider.radius), source, index, collider.layers, collider.hits);
        shapes.back().is_sensor |= collider.is_sensor;
    }

    void add(const ChainCollider& chain) const {
        const std::size_t count = chain.points.size();
        if (const std::size_t min_count = chain.is_loop ? 3 : 2; count < min_count) {
            throw Error{format_text("entity {}: ChainCollider needs at least {} points, and has {}", to_string(entity),
                                    min_count, count)};
        }
        for (std::size_t index = 0; index < (chain.is_loop ? count : count - 1); ++index) {
            const Vec2 start = chain.points[index];
            const Vec2 end = chain.points[(index + 1) % count];
            if (const float segment_length = length(end - start);
                !std::isfinite(segment_length) || segment_length == 0) {
                throw Error{format_text(
                    "entity {}: ChainCollider points {} and {} are {}; they must be finite and differ",
                    to_string(entity), index, (index + 1) % count, format_vertices(std::array{start, end}))};
            }
            const Vec2 previous = chain.is_loop || index > 0 ? chain.points[(index + count - 1) % count] : end;
            const Vec2 next = chain.is_loop || index + 2 < count ? chain.points[(index + 2) % count] : start;
            add(make_chain_segment(previous, start, end, next), ShapeSource::chain, index, chain.layers, chain.hits);
        }
    }

    Entity entity;
    Layers sensor_layers;
    std::vector<EntityShape>& shapes;
};

template <class Source>
void collect_shapes_from(const Source& world, Entity entity, std::vector<EntityShape>& shapes) {
    shapes.clear();
    const auto* sensor = world.template find<Sensor>(entity);
    const ShapeCollector collector{entity, sensor != nullptr ? sensor->layers : 0, shapes};
    if (const auto* collider = world.template find<Collider>(entity)) {
        collector.add(*collider, ShapeSource::collider, 0);
    }
    if (const auto* more = world.template find<MoreColliders>(entity)) {
        for (std::size_t index = 0; index < more->list.size(); ++index) {
            collector.add(more->list[index], ShapeSource::more_colliders, index);
        }
    }
    if (const auto* convex = world.template find<ConvexCollider>(entity)) {
        collector.add(*convex, ShapeSource::convex, 0);
    }
    if (const auto* compound = world.template find<CompoundCollider>(entity)) {
        for (std::size_t index = 0; index < compound->parts.size(); ++index) {
            collector.add(compound->parts[index], ShapeSource::compound, index);
        }
    }
    if (const auto* chain = world.template find<ChainCollider>(entity)) {
        collector.add(*chain);
    }
}

template <class Source>
std::string describe_invalid_collider(const Source& world, Entity entity) {
    std::string causes;
    const auto add_vector = [&](const char* name, const Vec2* vector) {
        if (vector != nullptr && !(std::isfinite(vector->x) && std::isfinite(vector->y))) {
            causes += format_text("; its {} is ({}, {})", name, vector->x, vector->y);
        }
    };
    const auto add_angle = [&](const char* name, const auto* component) {
        if (component != nullptr && !std::isfinite(component->angle)) {
            causes += format_text("; its {} is {}", name, component->angle);
        }
    };
    add_vector("Velocity", world.template find<Velocity>(entity));
    add_vector("Acceleration", world.template find<Acceleration>(entity));
    add_angle("Heading", world.template find<Heading>(entity));
    add_angle("Spin", world.template find<Spin>(entity));
    if (const auto* swept = world.template find<Swept>(entity); swept != nullptr && swept->from) {
        add_vector("Swept::from", &*swept->from);
    }

    const Vec2 position = world.template get<Position>(entity);
    std::vector<EntityShape> shapes;
    collect_shapes_from(world, entity, shapes);
    const auto invalid = std::ranges::find_if(shapes, [&](const EntityShape& shape) {
        return shape.collider != nullptr &&
               !RoundedBox::from_collider(*shape.collider, position).get_bounds().is_valid();
    });
    const Collider* collider = invalid != shapes.end() ? invalid->collider : nullptr;
    const Vec2 centre = collider != nullptr ? position + collider->offset : position;
    return format_text(
        "entity {} has a collider{} at ({}, {}){}; sizes must not be negative, and sizes, positions, angles and "
        "velocities must be finite",
        to_string(entity),
        collider != nullptr ? format_text(" of size ({}, {})", collider->size.x, collider->size.y) : "", centre.x,
        centre.y, causes);
}

}  // namespace

void collect_entity_shapes(const World& world, Entity entity, std::vector<EntityShape>& shapes) {
    collect_shapes_from(world, entity, shapes);
}

void collect_entity_shapes(const Snapshot& world, Entity entity, std::vector<EntityShape>& shapes) {
    collect_shapes_from(world, entity, shapes);
}

void throw_invalid_collider(const World& world, Entity entity) {
    throw Error{describe_invalid_collider(world, entity)};
}

void throw_invalid_collider(const Snapshot& world, Entity entity) {
    throw Error{describe_invalid_collider(world, entity)};
}

}  // namespace pinwheel::detail
