// Breaks each kind of joint down into point and row constraints.

#include "physics/dynamics/joints.hpp"
#include <limits>
#include <pinwheel/core/error.hpp>
#include "core/format.hpp"
#include "physics/dynamics/bodies.hpp"

namespace pinwheel::detail {
namespace {

constexpr float unbounded_force = std::numeric_limits<float>::max();

/// The floats of JointForces, in order. A joint adds its rows in this order.
enum class JointRow : std::uint8_t { across_axis, rotation, spring, motor, lower_limit, upper_limit };
using JointForceArray = std::array<float, 6>;

/// A joint's length, translation or angle. See RowConstraint.
struct JointCoordinate {
    Vec2 axis{};
    float distance_factor = 0;
    float angle_factor = 0;
    float offset = 0;

    /// Returns `sign` * (this - `origin`).
    [[nodiscard]] JointCoordinate measure_from(float origin, float sign = 1) const {
        return {axis * sign, distance_factor * sign, angle_factor * sign, (offset - origin) * sign};
    }
};

/// Appends the constraints of one joint.
class JointBuilder {
public:
    JointBuilder(StepState& state, StepJoint& joint, const BodyFrame& a, const BodyFrame& b, const JointForces& forces)
        : state_{state}, joint_{joint}, a_{a}, b_{b}, forces_{std::bit_cast<JointForceArray>(forces)} {}

    void add(const DistanceJoint& joint) {
        set_anchors(joint.anchor_a, joint.anchor_b);
        check_non_negative(joint_.entity, "DistanceJoint.length", joint.length);
        const JointCoordinate distance{.distance_factor = 1};
        if (!joint.spring && !joint.limit && !joint.motor) {
            add_row(JointRow::spring, distance.measure_from(joint.length), row_mode::rigid);
        }
        add_spring(distance.measure_from(joint.length), joint.spring);
        add_motor(distance, joint.motor);
        add_limit(distance, joint.limit);
    }

    void add(const RevoluteJoint& joint) {
        set_anchors(joint.anchor_a, joint.anchor_b);
        add_point();
        if (joint.spring || joint.motor || joint.limit) {
            const JointCoordinate angle = get_angle(joint.reference_angle, joint.limit);
            add_spring(angle, joint.spring);
            add_motor(angle, joint.motor);
            add_limit(angle, joint.limit);
        }
    }

    void add(const PrismaticJoint& joint) {
        set_anchors(joint.anchor_a, joint.anchor_b);
        const JointCoordinate translation = add_axis(joint.axis);
        add_row(JointRow::rotation, get_angle(joint.reference_angle), row_mode::rigid);
        add_spring(translation, joint.spring);
        add_motor(translation, joint.motor);
        add_limit(translation, joint.limit);
    }

    void add(const WeldJoint& joint) {
        set_anchors(joint.anchor_a, joint.anchor_b);
        add_point();
        if (joint.spring) {
            add_spring(get_angle(joint.reference_angle), joint.spring);
        } else {
            add_row(JointRow::spring, get_angle(joint.reference_angle), row_mode::rigid);
        }
    }

    void add(const WheelJoint& joint) {
        set_anchors(joint.anchor_a, joint.anchor_b);
        const JointCoordinate translation = add_axis(joint.axis);
        add_spring(translation, joint.spring);
        add_motor({.angle_factor = 1}, joint.motor);
        add_limit(translation, joint.limit);
    }

    void add(const MouseJoint& joint) {
        check_finite(joint_.entity, "MouseJoint.target", joint.target);
        check_non_negative(joint_.entity, "MouseJoint.max_acceleration", joint.max_acceleration);
        set_anchors(joint.target, joint.anchor);
        PointConstraint& point = add_point();
        point.frame.z = get_angular_frequency(joint.spring);
        point.frame.w = joint.spring.damping_ratio;
        point.forces.z = joint.max_acceleration / state_.system.parameters[b_.body].response.x;
    }

private:
    void set_anchors(Vec2 anchor_a, Vec2 anchor_b) {
        check_finite(joint_.entity, "the joint's anchor_a", anchor_a);
        check_finite(joint_.entity, "the joint's anchor_b", anchor_b);
        const Vec2 on_a = a_.rotate(anchor_a) - a_.centre_offset;
        const Vec2 on_b = b_.rotate(anchor_b) - b_.centre_offset;
        anchors_ = {on_a.x, on_a.y, on_b.x, on_b.y};
        centre_difference_ = (b_.position - a_.position) + (b_.centre_offset - a_.centre_offset);
    }

    /// The angle wraps opposite the middle of `limit`, so that it cannot jump from one bound to the other.
    [[nodiscard]] JointCoordinate get_angle(float reference_angle, const std::optional<JointLimit>& limit = {}) const {
        check_finite(joint_.entity, "the joint's reference_angle", reference_angle);
        const float middle = limit ? (limit->lower + limit->upper) / 2 : 0;
        return {.angle_factor = 1, .offset = wrap_angle(b_.angle - a_.angle - reference_angle - middle) + middle};
    }

    [[nodiscard]] float get_angular_frequency(const JointSpring& spring) const {
        check_positive(joint_.entity, "JointSpring.period", spring.period);
        check_non_negative(joint_.entity, "JointSpring.damping_ratio", spring.damping_ratio);
        return 2 * pi / std::max(spring.period, 1e-3F);
    }

    PointConstraint& add_point() {
        joint_.point = state_.system.points.size();
        return state_.system.points.add({a_.body, b_.body},
                                        {.anchors = anchors_,
                                         .frame = {centre_difference_.x, centre_difference_.y, 0, 0},
                                         .forces = {forces_[0], forces_[1], unbounded_force, 0}});
    }

    RowConstraint& add_row(JointRow row, const JointCoordinate& coordinate, float mode) {
        joint_.row_mask |= 1U << std::to_underlying(row);
        const float lower_bound = mode == row_mode::limit ? 0 : -unbounded_force;
        return state_.system.rows.add(
            {a_.body, b_.body},
            {.anchors = anchors_,
             .frame = {centre_difference_.x, centre_difference_.y, coordinate.axis.x, coordinate.axis.y},
             .terms = {coordinate.distance_factor, coordinate.angle_factor, coordinate.offset, 0},
             .behaviour = {mode, 0, 0, 0},
             .forces = {forces_[std::to_underlying(row)], lower_bound, unbounded_force, 0}});
    }

    /// Keeps b's anchor on the line through a's along `local_axis`, and returns its translation along that line.
    JointCoordinate add_axis(Vec2 local_axis) {
        const float axis_length = length(local_axis);
        check_positive(joint_.entity, "the length of the joint's axis", axis_length);
        const Vec2 axis = a_.rotate(local_axis / axis_length);
        add_row(JointRow::across_axis, {.axis = {-axis.y, axis.x}}, row_mode::rigid);
        return {.axis = axis};
    }

    void add_spring(const JointCoordinate& coordinate, const std::optional<JointSpring>& spring) {
        if (spring) {
            const float angular_frequency = get_angular_frequency(*spring);
            add_row(JointRow::spring, coordinate, row_mode::spring).behaviour = {row_mode::spring, angular_frequency,
                                                                                 spring->damping_ratio, 0};
        }
    }

    void add_motor(const JointCoordinate& coordinate, const std::optional<JointMotor>& motor) {
        if (motor) {
            check_finite(joint_.entity, "JointMotor.speed", motor->speed);
            check_non_negative(joint_.entity, "JointMotor.max_force", motor->max_force);
            RowConstraint& row = add_row(JointRow::motor, coordinate, row_mode::motor);
            row.terms.w = motor->speed;
            row.forces.y = -motor->max_force;
            row.forces.z = motor->max_force;
            if (motor->speed != 0) {
                state_.bodies[joint_.body].can_sleep = false;
            }
        }
    }

    void add_limit(const JointCoordinate& coordinate, const std::optional<JointLimit>& limit) {
        if (limit) {
            check_finite(joint_.entity, "JointLimit.lower", limit->lower);
            check_non_negative(joint_.entity, "JointLimit.upper minus JointLimit.lower", limit->upper - limit->lower);
            add_row(JointRow::lower_limit, coordinate.measure_from(limit->lower), row_mode::limit);
            add_row(JointRow::upper_limit, coordinate.measure_from(limit->upper, -1), row_mode::limit);
        }
    }

    StepState& state_;
    StepJoint& joint_;
    const BodyFrame& a_;
    const BodyFrame& b_;
    JointForceArray forces_;
    Quad anchors_{};
    Vec2 centre_difference_{};
};

/// Sets `frame` for one end of `joint`, or returns false if `end` is dead.
bool load_joint_end(const World& world, StepState& state, Entity joint, Entity end, BodyFrame& frame) {
    if (const StepBody& body = state.bodies[state.body_of_slot.find(end.slot)]; body.entity == end) {
        frame = body.frame;
        return true;
    }
    if (!end || !world.alive(end)) {
        return !end;
    }
    if (!world.has<Position>(end)) {
        throw Error{
            format_text("joint {} connects entity {}, which has no Position", to_string(joint), to_string(end))};
    }
    if (is_dynamic_body(world, end)) {
        state.bodies_to_wake.push_back(end);
    }
    frame = load_frame(world, state, end);
    return true;
}

void add_exclusion(StepState& state, std::uint32_t body, Entity other) {
    if (body != 0 && other) {
        state.exclusions.push_back({other.slot, state.bodies[body].first_exclusion});
        state.bodies[body].first_exclusion = static_cast<std::uint32_t>(state.exclusions.size() - 1);
    }
}

template <class Joint>
void load_joint(World& world, StepState& state, Entity entity, const Joint& joint, const JointForces& forces) {
    const auto [a, b] = get_joint_ends(joint);
    if (a == b) {
        throw Error{format_text("joint {}: both ends of the {} are {}, but they must differ", to_string(entity),
                                type_of<Joint>().name, to_string(a))};
    }
    if (state.joint_of_slot.find(entity.slot) != 0) {
        throw Error{format_text("entity {} has a {} and another joint, but each joint needs an entity of its own",
                                to_string(entity), type_of<Joint>().name)};
    }
    BodyFrame frame_a;
    BodyFrame frame_b;
    if (!load_joint_end(world, state, entity, a, frame_a) || !load_joint_end(world, state, entity, b, frame_b)) {
        return world.destroy(entity);
    }
    StepJoint& loaded = state.joints.emplace_back();
    state.joint_of_slot.insert(entity.slot, static_cast<std::uint32_t>(state.joints.size()));
    loaded.entity = entity;
    loaded.first_row = state.system.rows.size();
    loaded.body = state.system.is_dynamic(frame_b.body)   ? frame_b.body
                  : state.system.is_dynamic(frame_a.body) ? frame_a.body
                                                          : 0;
    if (loaded.body == 0) {
        return;
    }
    JointBuilder{state, loaded, frame_a, frame_b, forces}.add(joint);
    if constexpr (requires { joint.collide_connected; }) {
        if (!joint.collide_connected) {
            add_exclusion(state, frame_a.body, b);
            add_exclusion(state, frame_b.body, a);
        }
    }
}

}  // namespace

void load_joints(World& world, StepState& state) {
    for_each_joint_type([&]<class Joint> {
        if (world.count<Joint>() == 0) {
            return;
        }
        world.each([](Entity entity, const Joint&, const RigidBody&) {
            throw Error{format_text("entity {} has a {} and a RigidBody, but each joint needs an entity of its own",
                                    to_string(entity), type_of<Joint>().name)};
        });
        world.each([&](Entity entity, const Joint&, Without<JointForces>) { world.add(entity, JointForces{}); });
        world.each([&](Entity entity, const Joint& joint, const JointForces& forces, Without<Asleep>) {
            load_joint(world, state, entity, joint, forces);
        });
    });
}

void store_joints(World& world, const StepState& state) {
    for (const StepJoint& joint : state.joints) {
        if (joint.body == 0) {
            continue;
        }
        JointForceArray forces{};
        if (joint.point != 0) {
            forces[0] = state.system.points[joint.point].forces.x;
            forces[1] = state.system.points[joint.point].forces.y;
        }
        std::uint32_t row = joint.first_row;
        for (unsigned mask = joint.row_mask; mask != 0; mask &= mask - 1) {
            forces[std::countr_zero(mask)] = state.system.rows[row++].forces.x;
        }
        world.get<JointForces>(joint.entity) = {{forces[0], forces[1]}, forces[2], forces[3], forces[4], forces[5]};
    }
}

}  // namespace pinwheel::detail
