#include <algorithm>
#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/state/changes.hpp>
#include <pinwheel/views/lighting.hpp>
#include "core/format.hpp"
#include "views/lighting/light_mesh.hpp"
#include "views/lighting/shadow_casters.hpp"
#include "views/screen_filter.hpp"

namespace pinwheel {
namespace {

void validate_light(Entity entity, Vec2 position, const Light& light) {
    const auto validate = [&](const char* name, float value, bool may_be_negative) {
        if (!std::isfinite(value) || (value < 0 && !may_be_negative)) {
            throw Error{format_text("{} has {} {}; it must be finite{}",
                                    entity ? format_text("the Light of entity {}", to_string(entity)) : "a Light", name,
                                    value, may_be_negative ? "" : " and at least 0")};
        }
    };
    validate("radius", light.radius, false);
    validate("intensity", light.intensity, false);
    validate("spread", light.spread, false);
    validate("angle", light.angle, true);
    validate("offset.x", light.offset.x, true);
    validate("offset.y", light.offset.y, true);
    validate("position.x", position.x, true);
    validate("position.y", position.y, true);
}

detail::Aabb convert_rect_to_aabb(const Rect& rect) {
    return {rect.corner(), rect.corner() + rect.size()};
}

}  // namespace

class Lighting::Impl {
public:
    Impl(Bus& bus, LightingOptions options)
        : options_{std::move(options)}, subscription_{bus.on<Paint>([this](const Paint& paint) { draw(paint); })} {
        if (!(options_.scale > 0 && options_.scale <= 1)) {
            throw Error{format_text("LightingOptions::scale must be above 0 and at most 1, but is {}", options_.scale)};
        }
    }

    void set_ambient(Color ambient) { options_.ambient = ambient; }

    void draw_entity_light(const Paint& paint, Entity entity, Light light) {
        const float heading = paint.heading(entity);
        const auto* wraps = paint.world.find<Wraps>(entity);
        light.angle += heading;
        draw_light(paint, entity, paint.position(entity), light, heading,
                   wraps != nullptr ? *wraps : Wraps{false, false});
    }

    /// `entity` may be null. `heading` rotates `light.offset`.
    void draw_light(const Paint& paint, Entity entity, Vec2 position, const Light& light, float heading, Wraps wraps) {
        validate_light(entity, position, light);
        if (light.radius == 0 || light.spread == 0 || light.intensity == 0) {
            return;
        }
        const Vec2 origin = position + rotated(light.offset, heading);
        wraps = std::ranges::any_of(paint.panes, &Pane::wraps) ? Wraps{} : wraps;
        std::vector<Vec2> offsets = get_wrap_offsets(wraps, paint.size);
        std::erase_if(offsets, [&](Vec2 offset) {
            const Rect bounds = Rect::around(origin + offset, Vec2{2, 2} * light.radius);
            return !paint.lights.sees(bounds) || (offset != Vec2{} && !bounds.overlaps(paint.screen()));
        });
        if (offsets.empty()) {
            return;
        }
        std::vector<ShadowEdge> edges;
        if (light.casts_shadows) {
            casters_.synchronize(paint.world);
            edges = casters_.find_edges(paint, {origin, get_shadow_area(paint, origin, light.radius, offsets),
                                                light.shadow_layers, entity, wraps});
        }
        const std::vector<MeshVertex> mesh = build_light_mesh(light, edges);
        const Name image = define_light_falloff_image(paint.lights);
        for (const Vec2 offset : offsets) {
            std::vector<MeshVertex> vertices = mesh;
            for (MeshVertex& vertex : vertices) {
                vertex.position += origin + offset;
            }
            paint.lights.mesh(vertices, {}, image);
        }
    }

private:
    /// Only what is within `radius`, and between the light and the visible area, can cast a visible shadow.
    static detail::Aabb get_shadow_area(const Paint& paint, Vec2 origin, float radius, std::span<const Vec2> offsets) {
        detail::Aabb area{origin, origin};
        for (const Vec2 offset : offsets) {
            area = area.merge(convert_rect_to_aabb(paint.visible).translate(-offset));
        }
        return {{std::max(area.min.x, origin.x - radius), std::max(area.min.y, origin.y - radius)},
                {std::min(area.max.x, origin.x + radius), std::min(area.max.y, origin.y + radius)}};
    }

    void draw(const Paint& paint) {
        if (!matches_screen_filter(paint.world, options_.screens)) {
            return;
        }
        paint.passes.lights = LightPass{.ambient = convert_to_light_map_color(options_.ambient, 1),
                                        .scale = options_.scale,
                                        .layer = options_.layer,
                                        .overbright = true};
        synchronize_lights(paint.world);
        std::vector<Entity> entities;
        for (const Pane& pane : paint.panes) {
            const bool may_wrap = pane.wraps || paint.world.count<Wraps>() > 0;
            const detail::Aabb area = convert_rect_to_aabb(pane.world).expand(light_query_margin);
            for (const Vec2 offset : get_wrap_offsets({may_wrap, may_wrap}, paint.size)) {
                const std::vector<Entity> found = lights_.find_entities(area.translate(offset));
                entities.insert(entities.end(), found.begin(), found.end());
            }
        }
        std::ranges::sort(entities, {}, &Entity::slot);
        entities.erase(std::ranges::unique(entities).begin(), entities.end());
        for (const Entity entity : entities) {
            draw_entity_light(paint, entity, paint.world.get<Light>(entity));
        }
    }

    void synchronize_lights(const Snapshot& world) {
        const Changes difference = changes<Light, Position>(world_, world);
        for (const Entity entity : difference.removed) {
            lights_.erase(entity);
        }
        for (const EntityRange* entities : {&difference.added, &difference.changed}) {
            for (const Entity entity : *entities) {
                const Vec2 position = world.get<Position>(entity);
                const auto& light = world.get<Light>(entity);
                validate_light(entity, position, light);
                lights_.insert(entity, detail::Aabb{position, position}.expand(light.radius + length(light.offset)));
            }
        }
        world_ = world;
    }

    LightingOptions options_;
    Snapshot world_;  // The one that `lights_` indexes.
    SpatialHash lights_;
    ShadowCasters casters_;
    Subscription subscription_;
};

Lighting::Lighting(Bus& bus, LightingOptions options) : impl_{std::make_unique<Impl>(bus, std::move(options))} {}

Lighting::~Lighting() = default;

void Lighting::set_ambient(Color ambient) {
    impl_->set_ambient(ambient);
}

void Lighting::draw_light(const Paint& paint, Vec2 position, const Light& light, Wraps wraps) {
    impl_->draw_light(paint, {}, position, light, 0, wraps);
}

void Lighting::draw_entity_light(const Paint& paint, Entity entity, const Light& light) {
    impl_->draw_entity_light(paint, entity, light);
}

}  // namespace pinwheel
