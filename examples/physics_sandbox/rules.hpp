#pragma once

#include <pinwheel/rules.hpp>

namespace sandbox {

namespace pw = pinwheel;

inline constexpr pw::Vec2 field_size{960, 600};

/// The colour in which an entity's colliders, or a joint's rope, are drawn. All that a scene spawns has one.
struct Colored {
    pw::Color color{};
};
PINWHEEL_DESCRIBE(Colored, color)

/// Marks the MouseJoint with which a player drags a body.
struct Grab {
    int player = 0;
};
PINWHEEL_DESCRIBE(Grab, player)

/// Marks the character that "left", "right" and "jump" control.
struct Walker {};
PINWHEEL_DESCRIBE(Walker)

/// The resource that holds the index of the scene.
struct CurrentScene {
    int index = 0;
};
PINWHEEL_DESCRIBE(CurrentScene, index)

struct Scene {
    const char* action;  ///< The action that starts it.
    const char* title;
    void (*spawn)(pw::World& world);
};

std::span<const Scene> get_scenes();

/// Spawns a dynamic body of a random shape and colour.
pw::Entity spawn_random_body(pw::World& world, pw::Vec2 position);

pw::Game make_game();

}  // namespace sandbox
