#pragma once

// The working data of one rigid-body step. Every step rebuilds it from the world, so only its capacity persists.

#include <cmath>
#include <pinwheel/physics/dynamics.hpp>
#include "physics/collision_world.hpp"
#include "physics/dynamics/simd_kernels.hpp"

namespace pinwheel::detail {

/// The pose of an entity at the start of the step, and the solver body that stands for it.
struct BodyFrame {
    std::uint32_t body = 0;  ///< 0 if it does not move.
    float angle = 0;
    Vec2 rotation{1, 0};
    Vec2 position{};
    Vec2 centre_offset{};  ///< From `position` to the centre of mass, in world orientation.

    [[nodiscard]] Vec2 get_centre() const { return position + centre_offset; }
    [[nodiscard]] Vec2 rotate(Vec2 vector) const { return Transform{{}, rotation}.rotate(vector); }
};

/// An awake RigidBody, or another entity that moves. Its index is the same in the ConstraintSystem.
struct StepBody {
    Entity entity{};
    BodyFrame frame{};
    Quad initial_velocity{};
    float reach = 0;  ///< The greatest distance of its shapes from its centre of mass.
    std::uint32_t first_shape = 0;
    std::uint32_t end_shape = 0;
    std::uint32_t first_exclusion = 0;  ///< Into `StepState::exclusions`, or 0.
    std::uint32_t island = 0;           ///< The lowest body index in its island.
    int sleep_ticks = 0;
    bool can_sleep = false;
    bool is_constrained = false;
    bool is_near_obstacle = false;    ///< Its swept bounds meet those of a static shape.
    bool is_near_tunnelling = false;  ///< It started deep inside an immovable shape.
    bool falls_asleep = false;
};

enum class ShapeKind : std::uint8_t { dynamic, immovable, sleeping, character };

struct StepShape {
    Entity entity{};  ///< None for a tile.
    std::uint32_t shape_index = 0;
    std::uint32_t body = 0;
    ProxyId proxy = no_proxy;
    Vec2 origin{};              ///< That of its geometry.
    Vec2 translation{};         ///< The displacement in this tick at its present velocity.
    float rotation_margin = 0;  ///< The most that rotation is expected to move its surface in this tick.
    float friction = -1;        ///< Negative if it has no material, and takes that of the body that it touches.
    float restitution = 0;
    ShapeKind kind = ShapeKind::immovable;
    bool is_one_way = false;
    bool is_quadrilateral = false;  ///< With no radius.
};

/// Two shapes that may touch. The first is dynamic, and of two dynamic ones it is the one in the lower slot.
struct ShapePair {
    std::uint32_t shape_a = 0;
    std::uint32_t shape_b = 0;
};

/// What the step remembers of a ContactConstraint with the same index.
struct StepContact {
    ShapePair shapes;
    bool has_restitution = false;
    bool was_touching = false;       ///< These two shapes.
    bool was_pair_touching = false;  ///< Any shapes of the two entities.
    bool was_pair_pressed = false;   ///< With a positive impulse.
};

/// An awake joint and its constraints.
struct StepJoint {
    Entity entity{};
    std::uint32_t body = 0;   ///< One of its dynamic ends, or 0 if it has none.
    std::uint32_t point = 0;  ///< Its PointConstraint, or 0.
    std::uint32_t first_row = 0;
    std::uint8_t row_mask = 0;  ///< A bit for each float of JointForces that has a RowConstraint, in order.
};

/// A node of a body's linked list of the entities that a joint keeps it from colliding with.
struct Exclusion {
    std::uint32_t slot = 0;
    std::uint32_t next = 0;
};

/// Maps small integers to indices, and is cleared in constant time.
class IndexTable {
public:
    void clear() { ++epoch_; }
    /// Returns the index for `key`, or 0.
    [[nodiscard]] std::uint32_t find(std::uint32_t key) const {
        return key < entries_.size() && entries_[key].epoch == epoch_ ? entries_[key].index : 0;
    }
    void insert(std::uint32_t key, std::uint32_t index) {
        if (key >= entries_.size()) {
            entries_.resize(std::size_t{key} + 1);
        }
        entries_[key] = {epoch_, index};
    }

private:
    struct Entry {
        std::uint32_t epoch = 0;
        std::uint32_t index = 0;
    };

    std::vector<Entry> entries_;
    std::uint32_t epoch_ = 1;
};

/// Element 0 of `bodies`, `shapes`, `contacts` and `exclusions` is a placeholder, so that index 0 means none.
struct StepState {
    const SimdKernels* kernels = &get_simd_kernels(get_widest_simd_width());
    PhysicsSettings settings;
    CollisionWorld* collision = nullptr;
    ConstraintSystem system;
    std::vector<StepBody> bodies;
    std::uint32_t end_rigid_body = 0;  ///< Bodies before this are the awake RigidBody entities, in slot order.
    std::vector<StepShape> shapes;
    /// By shape; any more are left over from earlier steps. The origin of a body's shape is its centre of mass.
    std::vector<OrientedShape> geometries;
    std::vector<MovingProxy> moving_proxies;  ///< Element i belongs to shape i + 1.
    std::vector<StepContact> contacts;
    std::vector<StepJoint> joints;
    std::vector<Exclusion> exclusions;
    IndexTable body_of_slot;
    IndexTable joint_of_slot;
    IndexTable shape_of_proxy;
    std::vector<Entity> bodies_to_wake;  ///< Sleeping bodies that a new contact or joint acts on.

    [[nodiscard]] std::uint32_t get_shape_count() const { return static_cast<std::uint32_t>(shapes.size()); }
    /// Appends a shape. The arguments after `shape_index` are those of `OrientedShape::assign`.
    StepShape& add_shape(Entity entity, std::uint32_t shape_index, const ConvexShape& shape, const Transform& transform,
                         Vec2 origin);
};

/// Returns whether a joint keeps the body with index `body` from colliding with `other`.
inline bool is_collision_excluded(const StepState& state, std::uint32_t body, Entity other) {
    for (std::uint32_t node = state.bodies[body].first_exclusion; node != 0; node = state.exclusions[node].next) {
        if (state.exclusions[node].slot == other.slot) {
            return true;
        }
    }
    return false;
}

/// Throws `Error` with a message that names `entity`, `field`, its `value` and what is `expected`.
[[noreturn]] void throw_invalid_field(Entity entity, const char* field, float value, const char* expected);

inline void check_finite(Entity entity, const char* field, float value) {
    if (!std::isfinite(value)) [[unlikely]] {
        throw_invalid_field(entity, field, value, "a finite number");
    }
}
inline void check_finite(Entity entity, const char* field, Vec2 value) {
    check_finite(entity, field, value.x);
    check_finite(entity, field, value.y);
}
inline void check_non_negative(Entity entity, const char* field, float value) {
    if (!(value >= 0 && std::isfinite(value))) [[unlikely]] {
        throw_invalid_field(entity, field, value, "a finite number that is at least 0");
    }
}
inline void check_positive(Entity entity, const char* field, float value) {
    if (!(value > 0 && std::isfinite(value))) [[unlikely]] {
        throw_invalid_field(entity, field, value, "a finite number above 0");
    }
}

/// Returns whether `entity` has a dynamic RigidBody.
inline bool is_dynamic_body(const World& world, Entity entity) {
    const auto* body = world.find<RigidBody>(entity);
    return body != nullptr && body->type == BodyType::dynamic;
}

/// Returns the equivalent angle from -pi to pi.
float wrap_angle(float angle);

}  // namespace pinwheel::detail
