// What follows from solved contacts: bounces, the stored contacts, and events.

#include <cmath>
#include <pinwheel/physics/contact_events.hpp>
#include "physics/dynamics/contacts.hpp"

namespace pinwheel::detail {
namespace {

/// Shapes that are closer than this many pixels are touching.
constexpr float touch_tolerance = 0.05F;
/// Enough for the two points of a flat impact to bounce evenly.
constexpr int restitution_iteration_count = 8;

Vec2 get_contact_normal(const ContactConstraint& constraint) {
    return {constraint.geometry.x, constraint.geometry.y};
}

float get_least_separation(const ContactConstraint& constraint) {
    return std::min(constraint.geometry.z, constraint.geometry.w);
}

/// Returns the deeper point, or the middle of a flat contact.
inline Vec2 get_contact_point(const StepState& state, std::size_t index) {
    const ContactConstraint& constraint = state.system.contacts[index];
    const Quad& anchors = constraint.anchors_b;
    const float weight = std::min(std::max(0.5F + (constraint.geometry.z - constraint.geometry.w), 0.0F), 1.0F);
    return state.shapes[state.contacts[index].shapes.shape_b].origin +
           lerp({anchors.x, anchors.y}, {anchors.z, anchors.w}, weight);
}

Vec2 get_anchor(const Quad& anchors, int point) {
    return point == 0 ? Vec2{anchors.x, anchors.y} : Vec2{anchors.z, anchors.w};
}

/// Returns the approach speed of `point` at the time of impact, with what the bodies gain while they close the gap.
float get_impact_speed(const StepState& state, std::size_t index, int point) {
    const ContactConstraint& constraint = state.system.contacts[index];
    const BodyPair pair = state.system.contacts.pairs[index];
    const Vec2 normal = get_contact_normal(constraint);
    const Quad& velocity_a = state.bodies[pair.a].initial_velocity;
    const Quad& velocity_b = state.bodies[pair.b].initial_velocity;
    const float speed = dot({velocity_a.x - velocity_b.x, velocity_a.y - velocity_b.y}, normal) +
                        (velocity_a.z * cross(get_anchor(constraint.anchors_a, point), normal) -
                         velocity_b.z * cross(get_anchor(constraint.anchors_b, point), normal));
    const float gap = point == 0 ? constraint.geometry.z : constraint.geometry.w;
    if (speed <= 0 || gap >= absent_point_separation) {
        return 0;
    }
    const Quad& a = state.system.parameters[pair.a].acceleration;
    const Quad& b = state.system.parameters[pair.b].acceleration;
    const float acceleration = dot({a.x - b.x, a.y - b.y}, normal);
    // A point that is too far away to land in this tick does not bounce.
    if (gap > speed + std::max(acceleration, 0.0F) + contact_margin) {
        return 0;
    }
    return std::sqrt(std::max(speed * speed + 2 * acceleration * std::max(gap, 0.0F), 0.0F));
}

void bounce_contact(StepState& state, std::size_t index) {
    ContactConstraint& constraint = state.system.contacts[index];
    const Vec2 normal = get_contact_normal(constraint);
    const std::array speeds{get_impact_speed(state, index, 0), get_impact_speed(state, index, 1)};
    const BodyPair pair = state.system.contacts.pairs[index];
    const ShapePair shapes = state.contacts[index].shapes;
    const float restitution =
        std::max(state.shapes[shapes.shape_a].restitution, state.shapes[shapes.shape_b].restitution);
    const Quad& response_a = state.system.parameters[pair.a].response;
    const Quad& response_b = state.system.parameters[pair.b].response;
    Quad& a = state.system.bodies[pair.a].velocity;
    Quad& b = state.system.bodies[pair.b].velocity;
    std::array<float, 2> impulses{};
    for (int iteration = 0; iteration < 2 * restitution_iteration_count; ++iteration) {
        const int point = iteration % 2;
        if (speeds[point] <= state.settings.restitution_threshold) {
            continue;
        }
        const float arm_a = cross(get_anchor(constraint.anchors_a, point), normal);
        const float arm_b = cross(get_anchor(constraint.anchors_b, point), normal);
        const float error =
            restitution * speeds[point] - (dot({b.x - a.x, b.y - a.y}, normal) + b.z * arm_b - a.z * arm_a);
        const float inverse_mass =
            response_a.x + response_b.x + response_a.y * arm_a * arm_a + response_b.y * arm_b * arm_b;
        const float change = std::max(error / inverse_mass, -impulses[point]);
        impulses[point] += change;
        a = {a.x - response_a.x * change * normal.x, a.y - response_a.x * change * normal.y,
             a.z - response_a.y * change * arm_a, a.w};
        b = {b.x + response_b.x * change * normal.x, b.y + response_b.x * change * normal.y,
             b.z + response_b.y * change * arm_b, b.w};
    }
    if (const float impulse = impulses[0] + impulses[1]; impulse > 0) {
        constraint.forces = {0, 0, 0, constraint.forces.w + impulse};
    }
}

bool is_touching(const StepState& state, std::size_t index) {
    const ContactConstraint& constraint = state.system.contacts[index];
    return constraint.forces.w > 0 || get_least_separation(constraint) <
                                          (state.contacts[index].was_touching ? contact_margin / 2 : touch_tolerance);
}

/// Emits the events for the contacts from `first` to before `end`, which belong to one pair of entities.
void emit_impact(World& world, const StepState& state, std::size_t first, std::size_t end) {
    std::size_t strongest = 0;
    float impulse = 0;
    float speed = 0;
    for (std::size_t index = first; index < end; ++index) {
        if (is_touching(state, index)) {
            const float contact_impulse = state.system.contacts[index].forces.w;
            strongest =
                strongest == 0 || contact_impulse > state.system.contacts[strongest].forces.w ? index : strongest;
            impulse += contact_impulse;
            speed = std::max({speed, get_impact_speed(state, index, 0), get_impact_speed(state, index, 1)});
        }
    }
    const StepContact& contact = state.contacts[strongest];
    const bool is_rebound = impulse > 0 && speed > state.settings.restitution_threshold;
    if (strongest == 0 || (contact.was_pair_touching && !is_rebound)) {
        return;
    }
    const ContactConstraint& constraint = state.system.contacts[strongest];
    const Entity a = state.shapes[contact.shapes.shape_a].entity;
    const Entity b = state.shapes[contact.shapes.shape_b].entity;
    const Impact impact{a, b, -get_contact_normal(constraint), get_contact_point(state, strongest), impulse, speed};
    if (b) {
        const Collided collided{a, b, impact.normal, impact.point, std::max(-get_least_separation(constraint), 0.0F)};
        world.emit(a < b ? collided : collided.swapped());
    }
    world.emit(impact);
}

}  // namespace

void apply_restitution(StepState& state) {
    for (std::size_t index = 1; index < state.contacts.size(); ++index) {
        if (state.contacts[index].has_restitution && state.system.contacts[index].forces.w > 0) {
            bounce_contact(state, index);
        }
    }
}

void store_contacts(World& world, const StepState& state) {
    if (state.contacts.size() == 1 && world.resource<const AwakeContacts>().contacts.empty()) {
        return;
    }
    std::vector<BodyContact>& stored = world.resource<AwakeContacts>().contacts;
    stored.clear();
    const auto get_entity = [&](std::uint32_t shape) { return state.shapes[shape].entity; };
    std::size_t emitted_end = 1;
    for (std::size_t index = 1; index < state.contacts.size(); ++index) {
        if (!is_touching(state, index)) {
            continue;
        }
        const StepContact& contact = state.contacts[index];
        const StepShape& a = state.shapes[contact.shapes.shape_a];
        const StepShape& b = state.shapes[contact.shapes.shape_b];
        const ContactConstraint& constraint = state.system.contacts[index];
        const Quad& forces = constraint.forces;
        stored.emplace_back(a.entity, b.entity, a.shape_index, b.shape_index, -get_contact_normal(constraint),
                            get_contact_point(state, index), forces.w, std::array{forces.x, forces.y, forces.z});
        if (!contact.was_pair_pressed && (forces.w > 0 || !contact.was_pair_touching) && index >= emitted_end) {
            emitted_end = index + 1;
            while (emitted_end < state.contacts.size() &&
                   get_entity(state.contacts[emitted_end].shapes.shape_a) == a.entity &&
                   get_entity(state.contacts[emitted_end].shapes.shape_b) == b.entity) {
                ++emitted_end;
            }
            emit_impact(world, state, index, emitted_end);
        }
    }
}

}  // namespace pinwheel::detail
