#include <cmath>
#include <pinwheel/core/error.hpp>
#include <pinwheel/physics/contact_events.hpp>
#include <pinwheel/tiles/tile_map.hpp>
#include "core/format.hpp"
#include "physics/dynamics/bodies.hpp"
#include "physics/dynamics/contacts.hpp"

namespace pinwheel::detail {
namespace {

/// A body that starts more than this many pixels inside a one-way shape passes through it.
constexpr float one_way_tolerance = 1;
/// The manifolds of this many pairs fit in the level 1 cache.
constexpr std::size_t chunk_size = 128;
constexpr std::uint32_t max_insertion_sort_size = 16;

/// The index of a tile edge is unique among those near one body.
std::uint32_t get_tile_shape_index(const TileEdge& edge) {
    return static_cast<std::uint32_t>(edge.cell.y) << 20 | (static_cast<std::uint32_t>(edge.cell.x) & 0xFFF) << 8 |
           (edge.edge_index & 0xFF);
}

/// Walks the last step's contacts in step with the sorted pairs.
class PreviousContacts {
public:
    explicit PreviousContacts(std::span<const BodyContact> contacts)
        : next_{contacts.data()}, end_{contacts.data() + contacts.size()} {}

    /// Sets the history flags of `contact` between `a` and `b`, and returns their previous contact or null.
    const BodyContact* match(StepContact& contact, const StepShape& a, const StepShape& b) {
        const std::uint64_t key = get_key(a.entity, b.entity);
        while (next_ != end_ && get_key(next_->a, next_->b) < key) {
            ++next_;
        }
        const BodyContact* same_shapes = nullptr;
        for (const BodyContact* previous = next_; previous != end_ && get_key(previous->a, previous->b) == key;
             ++previous) {
            if (previous->a == a.entity && previous->b == b.entity) {
                contact.was_pair_touching = true;
                contact.was_pair_pressed |= previous->impulse > 0;
                same_shapes =
                    previous->shape_a == a.shape_index && previous->shape_b == b.shape_index ? previous : same_shapes;
            }
        }
        contact.was_touching = same_shapes != nullptr;
        return same_shapes;
    }

private:
    static std::uint64_t get_key(Entity a, Entity b) { return std::uint64_t{a.slot} << 32 | b.slot; }

    const BodyContact* next_;
    const BodyContact* end_;
};

/// Returns whether `platform` lets the other shape through. `normal` points from that shape to `platform`.
bool passes_one_way(const StepShape& platform, Vec2 normal, float separation, bool was_touching) {
    return platform.is_one_way && (normal.y < 0.5F || (separation < -one_way_tolerance && !was_touching));
}

float get_margin(const StepShape& a, const StepShape& b) {
    return contact_margin + a.rotation_margin + b.rotation_margin;
}

/// Sets the geometry and anchors of `constraint`, or returns false if the shapes stay apart in this tick.
bool collide_pair(const StepState& state, ShapePair pair, ContactConstraint& constraint) {
    const StepShape& a = state.shapes[pair.shape_a];
    const StepShape& b = state.shapes[pair.shape_b];
    Manifold manifold;
    if (!compute_manifold(state.geometries[pair.shape_a], state.geometries[pair.shape_b], a.translation - b.translation,
                          get_margin(a, b), manifold)) {
        return false;
    }
    const bool has_two_points = manifold.point_count == 2;
    const Manifold::Point& first = manifold.points[0];
    const Manifold::Point& second = manifold.points[has_two_points ? 1 : 0];
    constraint.geometry = {manifold.normal.x, manifold.normal.y, first.separation,
                           has_two_points ? second.separation : absent_point_separation};
    constraint.anchors_a = {first.anchor_a.x, first.anchor_a.y, second.anchor_a.x, second.anchor_a.y};
    constraint.anchors_b = {first.anchor_b.x, first.anchor_b.y, second.anchor_b.x, second.anchor_b.y};
    return true;
}

/// As `collide_pair`, for two quadrilaterals whose `constraint` the kernel has computed where they stand.
bool confirm_pair(const StepState& state, ShapePair pair, ContactConstraint& constraint) {
    const StepShape& a = state.shapes[pair.shape_a];
    const StepShape& b = state.shapes[pair.shape_b];
    const float gap = constraint.forces.x - get_margin(a, b);
    if (gap <= 0 && constraint.forces.y > 0) {
        return true;
    }
    const Vec2 translation = a.translation - b.translation;
    const bool stays_apart = gap > 0 ? gap > dot(translation, {constraint.geometry.x, constraint.geometry.y})
                                     : dot(translation, translation) < contact_margin * contact_margin;
    return !stays_apart && collide_pair(state, pair, constraint);
}

void add_contact(StepState& state, ShapePair pair, const ContactConstraint& manifold,
                 PreviousContacts& previous_contacts) {
    const StepShape& a = state.shapes[pair.shape_a];
    const StepShape& b = state.shapes[pair.shape_b];
    if (b.kind == ShapeKind::sleeping) {
        return state.bodies_to_wake.push_back(b.entity);
    }
    const Vec2 normal{manifold.geometry.x, manifold.geometry.y};
    const float separation = std::min(manifold.geometry.z, manifold.geometry.w);
    StepContact& contact = state.contacts.emplace_back(pair, a.restitution + b.restitution > 0);
    const BodyContact* previous = previous_contacts.match(contact, a, b);
    if (passes_one_way(b, normal, separation, contact.was_touching) ||
        passes_one_way(a, -normal, separation, contact.was_touching)) {
        return state.contacts.pop_back();
    }
    std::array<float, 3> forces = previous != nullptr ? previous->forces : std::array<float, 3>{};
    if (manifold.geometry.w == absent_point_separation) {
        forces = {forces[0] + forces[1], 0, forces[2]};
    }
    const float friction = b.friction < 0 || a.friction == b.friction ? a.friction : std::sqrt(a.friction * b.friction);
    state.system.contacts.add({a.body, b.body}, manifold).forces = {forces[0], forces[1], forces[2], friction};
    if (b.kind != ShapeKind::dynamic && separation < -contact_margin) {
        state.bodies[a.body].is_near_tunnelling = true;
    }
}

/// Adds the contacts of up to `chunk_size` pairs. `manifolds` is working space for one more than that.
void add_contacts(StepState& state, std::span<const ShapePair> pairs, std::span<ContactConstraint> manifolds,
                  PreviousContacts& previous_contacts) {
    const auto are_quadrilaterals = [&](ShapePair pair) {
        return state.shapes[pair.shape_a].is_quadrilateral && state.shapes[pair.shape_b].is_quadrilateral;
    };
    std::array<std::uint32_t, chunk_size> indices_a{};
    std::array<std::uint32_t, chunk_size> indices_b{};
    std::size_t count = 0;
    for (const ShapePair pair : pairs) {
        if (are_quadrilaterals(pair)) {
            indices_a[count] = pair.shape_a;
            indices_b[count++] = pair.shape_b;
        }
    }
    state.kernels->collide_quadrilaterals(state.geometries.data(), std::span{indices_a}.first(round_up_to_batch(count)),
                                          std::span{indices_b}.first(round_up_to_batch(count)), manifolds.data());
    ContactConstraint* next_computed = manifolds.data();
    for (const ShapePair pair : pairs) {
        const bool is_computed = are_quadrilaterals(pair);
        ContactConstraint& manifold = is_computed ? *next_computed++ : manifolds[chunk_size];
        if (is_computed ? confirm_pair(state, pair, manifold) : collide_pair(state, pair, manifold)) {
            add_contact(state, pair, manifold, previous_contacts);
        }
    }
}

}  // namespace

void NarrowPhase::find_entity_pairs(const World& world, StepState& state) {
    state.collision->find_body_pairs(state.moving_proxies, proxy_pairs_);
    for (const ProxyPair& pair : proxy_pairs_) {
        std::uint32_t first = state.shape_of_proxy.find(pair.first);
        std::uint32_t second = state.shape_of_proxy.find(pair.second);
        second = second != 0 ? second : load_shape(world, state, pair.second);
        const auto is_movable = [&](std::uint32_t shape) { return state.shapes[shape].kind == ShapeKind::dynamic; };
        // The shapes of awake bodies are in slot order.
        if (is_movable(second) && (second < first || !is_movable(first))) {
            std::swap(first, second);
        }
        const StepShape& a = state.shapes[first];
        const StepShape& b = state.shapes[second];
        if (a.kind == ShapeKind::dynamic) {
            // A body carries the character that stands on it, so that character is no obstacle.
            const bool is_carried = b.kind == ShapeKind::character && world.get<Blockable>(b.entity).ground == a.entity;
            if (!is_carried && !is_collision_excluded(state, a.body, b.entity)) {
                unsorted_pairs_.push_back({first, second});
                if (b.kind == ShapeKind::immovable && b.translation == Vec2{} && b.rotation_margin == 0) {
                    state.bodies[a.body].is_near_obstacle = true;
                }
            }
        } else if (b.kind == ShapeKind::sleeping && (a.translation != Vec2{} || a.rotation_margin > 0)) {
            if (ContactConstraint manifold; collide_pair(state, {second, first}, manifold)) {
                state.bodies_to_wake.push_back(b.entity);
            }
        }
    }
}

void NarrowPhase::find_tile_pairs(const World& world, StepState& state) {
    if (world.resource<TileMap>().width() == 0) {
        return;
    }
    for (std::uint32_t shape = 1; shape <= state.moving_proxies.size(); ++shape) {
        if (state.shapes[shape].kind != ShapeKind::dynamic) {
            continue;
        }
        find_tile_edges(world, state.moving_proxies[shape - 1].bounds, tile_edges_);
        for (const TileEdge& edge : tile_edges_) {
            unsorted_pairs_.push_back({shape, state.get_shape_count()});
            const Vec2 origin = edge.shape.vertices[0];
            StepShape& tile =
                state.add_shape({}, get_tile_shape_index(edge), edge.shape, {.position = -origin}, origin);
            tile.is_one_way = edge.is_one_way;
            state.bodies[state.shapes[shape].body].is_near_obstacle = true;
        }
    }
}

// A counting sort by the first body, and then a comparison sort of each body's few pairs.
void NarrowPhase::sort_pairs(const StepState& state) {
    bucket_ends_.assign(std::size_t{state.end_rigid_body} + 1, 0);
    for (const ShapePair& pair : unsorted_pairs_) {
        ++bucket_ends_[state.shapes[pair.shape_a].body + 1];
    }
    for (std::size_t body = 1; body < bucket_ends_.size(); ++body) {
        bucket_ends_[body] += bucket_ends_[body - 1];
    }
    pairs_.resize(unsorted_pairs_.size());
    for (const ShapePair& pair : unsorted_pairs_) {
        pairs_[bucket_ends_[state.shapes[pair.shape_a].body]++] = pair;
    }
    const auto is_before = [&](const ShapePair& first, const ShapePair& second) {
        const StepShape& first_b = state.shapes[first.shape_b];
        const StepShape& second_b = state.shapes[second.shape_b];
        return std::tie(first_b.entity.slot, first.shape_a, first_b.shape_index) <
               std::tie(second_b.entity.slot, second.shape_a, second_b.shape_index);
    };
    for (std::size_t body = 1; body < state.end_rigid_body; ++body) {
        // Both sorts are stable. Only tile edges can tie, and they arrive in a defined order.
        if (bucket_ends_[body] - bucket_ends_[body - 1] > max_insertion_sort_size) {
            std::stable_sort(pairs_.begin() + bucket_ends_[body - 1], pairs_.begin() + bucket_ends_[body], is_before);
            continue;
        }
        for (std::uint32_t next = bucket_ends_[body - 1] + 1; next < bucket_ends_[body]; ++next) {
            const ShapePair pair = pairs_[next];
            std::uint32_t index = next;
            for (; index > bucket_ends_[body - 1] && is_before(pair, pairs_[index - 1]); --index) {
                pairs_[index] = pairs_[index - 1];
            }
            pairs_[index] = pair;
        }
    }
}

void NarrowPhase::load_contacts(const World& world, StepState& state) {
    unsorted_pairs_.clear();
    find_entity_pairs(world, state);
    find_tile_pairs(world, state);
    sort_pairs(state);
    PreviousContacts previous_contacts{world.resource<AwakeContacts>().contacts};
    manifolds_.resize(chunk_size + 1);
    for (std::size_t first = 0; first < pairs_.size(); first += chunk_size) {
        add_contacts(state, std::span{pairs_}.subspan(first, std::min(chunk_size, pairs_.size() - first)), manifolds_,
                     previous_contacts);
    }
}

}  // namespace pinwheel::detail
