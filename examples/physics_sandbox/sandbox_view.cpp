#include "sandbox_view.hpp"
#include "rules.hpp"

namespace sandbox {
namespace {

constexpr pw::Color sky_top = pw::Color::hex(0x10142A);
constexpr pw::Color sky_bottom = pw::Color::hex(0x252B4D);

pw::Vec2 to_world(const pw::Paint& paint, pw::Entity entity, pw::Vec2 local) {
    return paint.world.has<pw::Position>(entity) ? paint.position(entity) + pw::rotated(local, paint.heading(entity))
                                                 : local;
}

void draw_convex(const pw::Paint& paint, pw::Entity entity, const pw::ConvexCollider& shape, pw::Color color) {
    const pw::Color edge = pw::lerp(color, sky_top, 0.4F);
    std::vector<pw::Vec2> vertices;
    for (const pw::Vec2 vertex : shape.vertices) {
        vertices.push_back(to_world(paint, entity, vertex));
    }
    if (vertices.size() > 2) {
        paint.scene.polygon(vertices, color);
        paint.scene.polygon(vertices, edge, 1.5F);
        return;
    }
    for (const auto& [radius, fill] : {std::pair{shape.radius, edge}, std::pair{shape.radius - 1.5F, color}}) {
        paint.scene.circle(vertices.front(), radius, fill);
        if (vertices.size() == 2) {
            paint.scene.circle(vertices.back(), radius, fill);
            paint.scene.line(vertices.front(), vertices.back(), fill, 2 * radius);
        }
    }
    if (vertices.size() == 1) {
        paint.scene.circle(vertices[0] + pw::direction(paint.heading(entity)) * shape.radius * 0.55F, shape.radius / 5,
                           edge);
    }
}

void draw_bodies(const pw::Paint& paint) {
    paint.world.each([&](pw::Entity entity, const Colored& colored, const pw::ConvexCollider& shape) {
        draw_convex(paint, entity, shape, colored.color);
    });
    paint.world.each([&](pw::Entity entity, const Colored& colored, const pw::CompoundCollider& shape) {
        for (const pw::ConvexCollider& part : shape.parts) {
            draw_convex(paint, entity, part, colored.color);
        }
    });
    paint.world.each([&](const Colored& colored, const pw::ChainCollider& chain) {
        std::vector<pw::Vec2> outline = chain.points;
        outline.insert(outline.end(), {field_size, {0, field_size.y}});
        paint.scene.polygon(outline, colored.color);
    });
    paint.world.each([&](pw::Entity entity, const Colored& colored, const Walker&, const pw::Collider& collider) {
        const pw::Vec2 centre = paint.position(entity);
        const float gaze = 3 * paint.world.input().axis("left", "right");
        paint.scene.rect(collider.bounds(centre), colored.color);
        for (const float eye : {-4.0F, 4.0F}) {
            paint.scene.rect(pw::Rect::around(centre + pw::Vec2{eye + gaze, -9}, {3, 6}), sky_top);
        }
    });
}

void draw_ropes(const pw::Paint& paint) {
    paint.world.each([&](const Colored& colored, const pw::DistanceJoint& joint) {
        const pw::Vec2 from = to_world(paint, joint.a, joint.anchor_a);
        const pw::Vec2 to = to_world(paint, joint.b, joint.anchor_b);
        constexpr int coil_count = 14;
        const pw::Vec2 across = pw::rotated(pw::normalized(to - from), pw::pi / 2) * 7;
        pw::Vec2 previous = from;
        for (int coil = 1; coil <= coil_count; ++coil) {
            const float side = coil == coil_count ? 0.0F : coil % 2 == 0 ? 1.0F : -1.0F;
            const pw::Vec2 next = pw::lerp(from, to, static_cast<float>(coil) / coil_count) + across * side;
            paint.scene.line(std::exchange(previous, next), next, colored.color, 2);
        }
        paint.scene.circle(from, 4, colored.color);
    });
    paint.world.each([&](const Grab& grab, const pw::MouseJoint& joint) {
        const pw::Color color = grab.player == paint.player ? pw::colors::white : pw::colors::orange;
        paint.scene.line(to_world(paint, joint.body, joint.anchor), joint.target, color, 2);
        paint.scene.ring(joint.target, 6, color, 2);
    });
}

}  // namespace

void draw_sandbox(const pw::Paint& paint) {
    paint.canvas.layer(-1).gradient(paint.screen(), sky_top, sky_bottom);
    draw_bodies(paint);
    draw_ropes(paint);
    paint.canvas.text({16, 14}, get_scenes()[paint.world.resource<CurrentScene>().index].title);
    paint.canvas.text({field_size.x / 2, 572},
                      "1-5 scene  Mouse drag  Right-click drop  E explode  Tab debug  Hold F6 rewind",
                      {.size = 16, .color = pw::Color::hex(0xC5CEE6), .align = pw::Align::centre});
}

}  // namespace sandbox
