// A rigid-body step with its snapshot, against a step of Box2D 2.4 alone. Sleep is off on both sides.

#include <box2d/box2d.h>
#include <cstdio>
#include "compare.hpp"
#include "scenes.hpp"

namespace bench {
namespace {

class Box2dSimulation {
public:
    explicit Box2dSimulation(const Scene& scene) : scale_{scene.pixels_per_metre} {
        world_.SetAllowSleeping(false);
        b2BodyDef wall_definition;
        wall_definition.type = scene.wall_spin != 0 ? b2_kinematicBody : b2_staticBody;
        wall_definition.angularVelocity = scene.wall_spin * 60;
        b2Body* walls = world_.CreateBody(&wall_definition);
        b2PolygonShape box;
        b2FixtureDef fixture;
        fixture.shape = &box;
        fixture.density = 1;
        fixture.friction = 0.6F;
        for (const Scene::Box& wall : scene.walls) {
            box.SetAsBox(wall.size.x / 2 / scale_, wall.size.y / 2 / scale_, to_metres(wall.centre), 0);
            walls->CreateFixture(&fixture);
        }
        b2CircleShape circle;
        circle.m_radius = scene.body_size / 2 / scale_;
        box.SetAsBox(circle.m_radius, circle.m_radius);
        if (scene.are_bodies_round) {
            fixture.shape = &circle;
            fixture.filter.groupIndex = -1;
        }
        for (const pw::Vec2 position : scene.bodies) {
            b2BodyDef definition;
            definition.type = b2_dynamicBody;
            definition.position = to_metres(position);
            bodies_.emplace_back(world_.CreateBody(&definition))->CreateFixture(&fixture);
        }
        for (const Scene::Hinge& hinge : scene.hinges) {
            b2RevoluteJointDef definition;
            definition.Initialize(hinge.a < 0 ? walls : bodies_[hinge.a], bodies_[hinge.b], to_metres(hinge.anchor));
            world_.CreateJoint(&definition);
        }
    }

    /// These are the iteration counts that Box2D's manual recommends.
    void step() { world_.Step(1.0F / 60, 8, 3); }

    [[nodiscard]] std::vector<pw::Vec2> get_positions() const {
        std::vector<pw::Vec2> positions;
        for (const b2Body* body : bodies_) {
            positions.emplace_back(body->GetPosition().x * scale_, body->GetPosition().y * scale_);
        }
        return positions;
    }

private:
    [[nodiscard]] b2Vec2 to_metres(pw::Vec2 pixels) const { return {pixels.x / scale_, pixels.y / scale_}; }

    float scale_;
    b2World world_{{0, 10}};
    std::vector<b2Body*> bodies_;
};

/// Returns whether pinwheel's error is within a tenth of a pixel of Box2D's, or smaller.
bool run_scene(const Scene& scene) {
    constexpr int ticks_per_round = 10;
    PinwheelSimulation ours{scene};
    Box2dSimulation theirs{scene};
    for (int tick = 0; tick < scene.warm_up_ticks; ++tick) {
        ours.step();
        theirs.step();
    }
    const auto time_round = [](auto& simulation) {
        return timed([&] {
            for (int tick = 0; tick < ticks_per_round; ++tick) {
                simulation.step();
            }
        });
    };
    compare(scene.name + ", one step", ticks_per_round,
            {{"pinwheel, with a snapshot", [&] { return time_round(ours); }},
             {"Box2D 2.4", [&] { return time_round(theirs); }, 3}},
            9);
    const float our_error = scene.get_error(scene, ours.get_positions());
    const float their_error = scene.get_error(scene, theirs.get_positions());
    std::printf("    %s: pinwheel %.3f px, Box2D %.3f px\n", scene.error_name.c_str(), our_error, their_error);
    return our_error <= their_error + 0.1F;
}

}  // namespace
}  // namespace bench

int main() {
    int status = 0;
    for (const bench::Scene& scene : {bench::make_pyramid(), bench::make_tumbler(), bench::make_joint_grid()}) {
        if (!bench::run_scene(scene)) {
            std::fprintf(stderr, "%s: pinwheel is less stable than Box2D\n", scene.name.c_str());
            status = 1;
        }
    }
    return status;
}
