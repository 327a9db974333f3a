#pragma once

// The rigid-body scenes in pixels and ticks, independent of any engine, and their simulation by pinwheel.

#include <cmath>
#include <pinwheel/rules.hpp>

namespace bench {

namespace pw = pinwheel;

struct Scene {
    struct Box {
        pw::Vec2 centre;
        pw::Vec2 size;
    };
    /// A hinge between two bodies, by index. An `a` of -1 is the world.
    struct Hinge {
        int a;
        int b;
        pw::Vec2 anchor;
    };

    std::string name;
    float pixels_per_metre = 16;  ///< Gravity is 10 metres per second squared.
    int warm_up_ticks = 60;
    std::vector<Box> walls{};  ///< The parts of one immovable body at the origin.
    float wall_spin = 0;
    std::vector<pw::Vec2> bodies{};
    float body_size = 16;
    bool are_bodies_round = false;  ///< Round bodies do not collide.
    std::vector<Hinge> hinges{};
    std::string error_name{};
    /// Measures how far the bodies are from a physically right state, in pixels.
    float (*get_error)(const Scene& scene, std::span<const pw::Vec2> positions) = nullptr;
};

inline Scene make_pyramid() {
    Scene scene{.name = "Pyramid of 5,050 boxes", .walls = {{{0, 16}, {4000, 32}}}, .error_name = "largest shift"};
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100 - row; ++column) {
            scene.bodies.emplace_back(8.0F * (2 * column + row - 100), -8 - 16.0F * row);
        }
    }
    scene.get_error = [](const Scene& start, std::span<const pw::Vec2> positions) {
        float error = 0;
        for (std::size_t index = 0; index < positions.size(); ++index) {
            error = std::max(error, pw::length(positions[index] - start.bodies[index]));
        }
        return error;
    };
    return scene;
}

inline Scene make_tumbler() {
    Scene scene{
        .name = "Tumbler of 2,000 boxes",
        .pixels_per_metre = 64,
        .warm_up_ticks = 240,
        .walls = {{{640, 0}, {64, 1344}}, {{-640, 0}, {64, 1344}}, {{0, 640}, {1344, 64}}, {{0, -640}, {1344, 64}}},
        .wall_spin = 25 * pw::pi / 180 / 60,
        .error_name = "mean overlap with the nearest box"};
    for (int index = 0; index < 2000; ++index) {
        const int column = index % 45 - 22;
        const int row = index / 45 - 22;
        scene.bodies.emplace_back(25.6F * column, 25.6F * row);
    }
    scene.get_error = [](const Scene& start, std::span<const pw::Vec2> positions) {
        float sum = 0;
        for (const pw::Vec2& position : positions) {
            float nearest = start.body_size;
            for (const pw::Vec2& other : positions) {
                nearest = &other == &position ? nearest : std::min(nearest, pw::length(other - position));
            }
            sum += pw::length(position) < 870 ? start.body_size - nearest : INFINITY;
        }
        return sum / static_cast<float>(positions.size());
    };
    return scene;
}

inline Scene make_joint_grid() {
    Scene scene{.name = "Grid of 100 x 100 hinged bodies",
                .body_size = 12.8F,
                .are_bodies_round = true,
                .error_name = "mean stretch of a link"};
    for (int column = 0; column < 100; ++column) {
        for (int row = 0; row < 100; ++row) {
            const int index = static_cast<int>(scene.bodies.size());
            const pw::Vec2 centre = scene.bodies.emplace_back(16.0F * column, 16.0F * row);
            if (row > 0) {
                scene.hinges.push_back({index - 1, index, centre - pw::Vec2{0, 8}});
            } else if (column >= 47 && column <= 53) {
                scene.hinges.push_back({-1, index, centre});
            }
            if (column > 0) {
                scene.hinges.push_back({index - 100, index, centre - pw::Vec2{8, 0}});
            }
        }
    }
    scene.get_error = [](const Scene& start, std::span<const pw::Vec2> positions) {
        float sum = 0;
        for (const Scene::Hinge& hinge : start.hinges) {
            sum += hinge.a < 0 ? 0 : std::max(pw::length(positions[hinge.a] - positions[hinge.b]) - 16, 0.0F);
        }
        return sum / static_cast<float>(start.hinges.size());
    };
    return scene;
}

class PinwheelSimulation {
public:
    explicit PinwheelSimulation(const Scene& scene) {
        game_.use(pw::physics);
        world_ = game_.start(1);
        world_.resource<pw::PhysicsSettings>() = {.gravity = {0, 10 * scene.pixels_per_metre / 3600}, .sleep_speed = 0};
        pw::CompoundCollider walls;
        for (const Scene::Box& wall : scene.walls) {
            walls.parts.push_back(pw::ConvexCollider::box(wall.size, wall.centre));
        }
        world_.spawn(pw::Position{}, walls, pw::Spin{scene.wall_spin},
                     pw::RigidBody{.type = scene.wall_spin != 0 ? pw::BodyType::kinematic : pw::BodyType::fixed});
        const pw::Collider collider = scene.are_bodies_round
                                          ? pw::Collider::circle(scene.body_size / 2).on(2).against(1)
                                          : pw::Collider::box({scene.body_size, scene.body_size});
        for (const pw::Vec2 position : scene.bodies) {
            bodies_.push_back(world_.spawn(pw::Position{position}, collider, pw::RigidBody{}));
        }
        for (const Scene::Hinge& hinge : scene.hinges) {
            const pw::Entity a = hinge.a < 0 ? pw::Entity{} : bodies_[hinge.a];
            pw::spawn_joint(world_, pw::RevoluteJoint{.a = a, .b = bodies_[hinge.b]}, hinge.anchor);
        }
    }

    void step() {
        game_.step(world_, {});
        snapshot_ = world_.snapshot();
    }

    [[nodiscard]] std::vector<pw::Vec2> get_positions() const {
        std::vector<pw::Vec2> positions;
        for (const pw::Entity body : bodies_) {
            positions.push_back(snapshot_.get<pw::Position>(body));
        }
        return positions;
    }

private:
    pw::Game game_{"dynamics", {800, 600}};
    pw::World world_;
    pw::Snapshot snapshot_;
    std::vector<pw::Entity> bodies_;
};

}  // namespace bench
