#pragma once

#include <pinwheel/bus/bus.hpp>

namespace pinwheel {

/// Draws what the physics sees over the scene. It only reads, as any view does.
/// Dynamic bodies are green, or grey while asleep. Kinematic bodies are blue, static shapes white and sensors violet.
class PhysicsDebugView {
public:
    explicit PhysicsDebugView(Bus& bus);
    PhysicsDebugView(const PhysicsDebugView&) = delete;
    PhysicsDebugView& operator=(const PhysicsDebugView&) = delete;

    /// These may be changed at any time.
    bool is_visible = true;
    bool shows_shapes = true;    ///< The outline of every collider.
    bool shows_contacts = true;  ///< A red point and its normal for each contact of an awake body.
    bool shows_joints = true;    ///< Yellow anchors, with lines to each other and to their bodies.

private:
    Subscription paint_;
};

}  // namespace pinwheel
