#pragma once

#include <tuple>
#include "physics/dynamics/step_state.hpp"
#include "physics/tile_edges.hpp"

namespace pinwheel::detail {

/// The order of `AwakeContacts::contacts`.
inline bool is_contact_before(const BodyContact& first, const BodyContact& second) {
    return std::tie(first.a.slot, first.b.slot, first.shape_a, first.shape_b) <
           std::tie(second.a.slot, second.b.slot, second.shape_a, second.shape_b);
}

/// Turns the shapes of a StepState into contact constraints, in an order that depends only on entity ids.
class NarrowPhase {
public:
    /// Adds the contacts, warm-started from the world's AwakeContacts. A sleeping body that would have one is added
    /// to `state.bodies_to_wake` instead.
    void load_contacts(const World& world, StepState& state);

private:
    void find_entity_pairs(const World& world, StepState& state);
    void find_tile_pairs(const World& world, StepState& state);
    void sort_pairs(const StepState& state);

    std::vector<ProxyPair> proxy_pairs_;
    std::vector<TileEdge> tile_edges_;
    std::vector<ShapePair> unsorted_pairs_;
    std::vector<ShapePair> pairs_;
    std::vector<std::uint32_t> bucket_ends_;
    std::vector<ContactConstraint> manifolds_;
};

/// Makes the bodies of each fast impact separate at the speed that its restitution gives.
void apply_restitution(StepState& state);

/// Replaces the world's AwakeContacts with the contacts that touch, and emits Collided and Impact for new ones.
void store_contacts(World& world, const StepState& state);

}  // namespace pinwheel::detail
