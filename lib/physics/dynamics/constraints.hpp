#pragma once

// The input and output of the constraint solver. Values come in groups of four floats, so that a kernel can load one
// group for each SIMD lane and transpose them. Forces are impulses per tick, and so independent of the substep count.

#include <cstdint>
#include <vector>

namespace pinwheel::detail {

struct alignas(16) Quad {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;
};

/// The part of a body that the solver changes. Displacements are from the start of the tick.
struct SolverBody {
    Quad velocity{};        ///< Linear x and y, angular, and the angular displacement.
    Quad pose{0, 0, 1, 0};  ///< The displacement in x and y, and the cosine and sine of the angular displacement.
};

/// The part of a body that the solver only reads. All of it is 0 unless the body is dynamic.
struct BodyParameters {
    Quad response{};      ///< Inverse mass, inverse inertia, linear damping and angular damping.
    Quad acceleration{};  ///< Linear x and y, and angular.
};

/// The separation of the second point of a manifold that has only one.
inline constexpr float absent_point_separation = 1e6F;

/// Keeps two shapes apart at up to two points, with friction. Anchors are relative to the centres of mass.
struct ContactConstraint {
    Quad geometry{};   ///< The normal from a to b, and the separation at each point.
    Quad anchors_a{};  ///< x and y of each point.
    Quad anchors_b{};
    /// The normal force at each point and the friction force. The last is the friction coefficient on input, and the
    /// normal impulse of the whole tick on output.
    Quad forces{};
};

/// Keeps two anchors together.
struct PointConstraint {
    Quad anchors{};  ///< x and y on a, and on b.
    /// The vector from a's centre of mass to b's, then a spring's angular frequency (0 if rigid) and damping ratio.
    Quad frame{};
    Quad forces{};  ///< The force on b in x and y, and its largest magnitude.
};

/// How a RowConstraint treats its coordinate. These are floats because they travel in a Quad.
namespace row_mode {
inline constexpr float rigid = 0;   // Holds it at 0.
inline constexpr float spring = 1;  // Pulls it towards 0.
inline constexpr float limit = 2;   // Keeps it from going below 0.
inline constexpr float motor = 3;   // Drives it at a speed.
}  // namespace row_mode

/// Constrains one coordinate: dot(axis, d) + distance_factor * |d| + angle_factor * angle + offset, where d runs from
/// a's anchor to b's, the axis turns with a, and angle is the angular displacement of b relative to a.
struct RowConstraint {
    Quad anchors{};    ///< x and y on a, and on b.
    Quad frame{};      ///< The vector from a's centre of mass to b's, and the axis.
    Quad terms{};      ///< distance_factor, angle_factor, offset and a motor's speed.
    Quad behaviour{};  ///< The row_mode, then a spring's angular frequency and damping ratio.
    Quad forces{};     ///< The force, and its lower and upper bounds.
};

/// The indices of the two bodies of a constraint.
struct BodyPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
};

/// Constraints of one kind. Their bodies are in a list of their own, which is all that the graph algorithms read.
template <class Constraint>
struct ConstraintList {
    std::vector<BodyPair> pairs;
    std::vector<Constraint> items;

    /// Leaves only the inert element 0.
    void reset() {
        pairs.assign(1, {});
        items.assign(1, {});
    }
    Constraint& add(BodyPair pair, const Constraint& constraint) {
        pairs.push_back(pair);
        return items.emplace_back(constraint);
    }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(pairs.size()); }
    Constraint& operator[](std::size_t index) { return items[index]; }
    const Constraint& operator[](std::size_t index) const { return items[index]; }
};

/// All that one tick solves. Element 0 of each list is inert: body 0 is the static world, and constraint 0 fills unused
/// SIMD lanes.
struct ConstraintSystem {
    std::vector<SolverBody> bodies;
    std::vector<BodyParameters> parameters;   ///< By body.
    std::vector<std::uint8_t> dynamic_flags;  ///< By body.
    ConstraintList<RowConstraint> rows;
    ConstraintList<PointConstraint> points;
    ConstraintList<ContactConstraint> contacts;

    [[nodiscard]] bool is_dynamic(std::uint32_t body) const { return dynamic_flags[body] != 0; }
};

/// Indices of some bodies of a ConstraintSystem, and of all the constraints that act on the dynamic ones.
struct SolverGroup {
    std::vector<std::uint32_t> bodies;
    std::vector<std::uint32_t> rows;
    std::vector<std::uint32_t> points;
    std::vector<std::uint32_t> contacts;
    int substep_count = 1;
};

}  // namespace pinwheel::detail
