#include <pinwheel/events/paint.hpp>
#include <pinwheel/views/tools/physics_debug_view.hpp>
#include "physics/dynamics/joints.hpp"
#include "physics/entity_shapes.hpp"
#include "views/tool_style.hpp"

namespace pinwheel {
namespace {

/// Draws one frame of a PhysicsDebugView.
class PhysicsPainter {
public:
    explicit PhysicsPainter(const Paint& paint)
        : paint_{paint},
          canvas_{paint.scene.layer(tool_style::layer)},
          pixel_{paint.panes.empty() ? 1 : 1 / paint.panes.front().zoom} {}

    void draw_shapes() const {
        std::vector<detail::EntityShape> shapes;
        paint_.world.each([&](Entity entity, const Position&) {
            detail::collect_entity_shapes(paint_.world, entity, shapes);
            for (const detail::EntityShape& shape : shapes) {
                const bool rotates = shape.collider == nullptr || paint_.world.has<RigidBody>(entity) ||
                                     paint_.world.has<RotatesCollider>(entity);
                const detail::Transform transform{paint_.position(entity),
                                                  direction(rotates ? paint_.heading(entity) : 0)};
                draw_outline(shape.shape, transform, shape.is_sensor ? sensor_color : get_color(entity));
            }
        });
    }

    void draw_contacts() const {
        for (const BodyContact& contact : paint_.world.resource<AwakeContacts>().contacts) {
            canvas_.line(contact.point, contact.point + contact.normal * (6 * pixel_), contact_color, pixel_);
            canvas_.rect(Rect::around(contact.point, {3 * pixel_, 3 * pixel_}), contact_color);
        }
    }

    void draw_joints() const {
        detail::for_each_joint_type([&]<class Joint> {
            paint_.world.each([&](const Joint& joint) {
                if constexpr (std::is_same_v<Joint, MouseJoint>) {
                    draw_joint({}, joint.target, joint.body, joint.anchor);
                } else {
                    draw_joint(joint.a, joint.anchor_a, joint.b, joint.anchor_b);
                }
            });
        });
    }

private:
    static constexpr Color contact_color = Color::hex(0xFF5060);
    static constexpr Color sensor_color = Color::hex(0xC080FF);

    [[nodiscard]] Color get_color(Entity entity) const {
        const auto* body = paint_.world.find<RigidBody>(entity);
        if (body == nullptr || body->type == BodyType::fixed) {
            const bool blocks =
                body != nullptr || paint_.world.has<Solid>(entity) || paint_.world.has<Blockable>(entity);
            return blocks ? colors::white : sensor_color;
        }
        if (body->type == BodyType::kinematic) {
            return Color::hex(0x60A8FF);
        }
        return paint_.world.has<Asleep>(entity) ? tool_style::dim_text : tool_style::hit_box;
    }

    void draw_outline(const detail::ConvexShape& local_shape, const detail::Transform& transform, Color color) const {
        const detail::ConvexShape shape = detail::transform_shape(local_shape, transform);
        if (shape.vertex_count == 1) {
            canvas_.ring(shape.vertices[0], shape.radius, color, pixel_);
            canvas_.line(shape.vertices[0], shape.vertices[0] + transform.rotation * shape.radius, color, pixel_);
            return;
        }
        for (int index = 0; index < (shape.is_chain_segment ? 1 : shape.vertex_count); ++index) {
            const int next = (index + 1) % shape.vertex_count;
            const Vec2 offset = shape.normals[index] * shape.radius;
            canvas_.line(shape.vertices[index] + offset, shape.vertices[next] + offset, color, pixel_);
            if (shape.radius > 0) {
                const float from = angle_of(shape.normals[index]);
                const float to = angle_of(shape.normals[next]);
                canvas_.arc(shape.vertices[next], shape.radius, from, to < from ? to + 2 * pi : to, color, pixel_);
            }
        }
    }

    /// Draws an anchor and the line to its entity, and returns it in world coordinates.
    [[nodiscard]] Vec2 draw_anchor(Entity entity, Vec2 anchor) const {
        if (entity) {
            anchor = paint_.position(entity) + rotated(anchor, paint_.heading(entity));
            canvas_.line(paint_.position(entity), anchor, tool_style::accent.faded(0.5F), pixel_);
        }
        canvas_.ring(anchor, 3 * pixel_, tool_style::accent, pixel_);
        return anchor;
    }

    void draw_joint(Entity a, Vec2 anchor_a, Entity b, Vec2 anchor_b) const {
        if ((!a || paint_.world.has<Position>(a)) && (!b || paint_.world.has<Position>(b))) {
            const Vec2 from = draw_anchor(a, anchor_a);
            canvas_.line(from, draw_anchor(b, anchor_b), tool_style::accent, pixel_);
        }
    }

    const Paint& paint_;
    Canvas canvas_;
    float pixel_;  // The size of a logical screen pixel in world units.
};

}  // namespace

PhysicsDebugView::PhysicsDebugView(Bus& bus)
    : paint_{bus.on<Paint>([this](const Paint& paint) {
          const PhysicsPainter painter{paint};
          if (is_visible && shows_shapes) {
              painter.draw_shapes();
          }
          if (is_visible && shows_joints) {
              painter.draw_joints();
          }
          if (is_visible && shows_contacts) {
              painter.draw_contacts();
          }
      })} {}

}  // namespace pinwheel
