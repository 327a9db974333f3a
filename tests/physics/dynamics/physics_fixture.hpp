#pragma once

#include <cmath>
#include <pinwheel/rules.hpp>
#include "support/world_fixture.hpp"

/// A world with `pw::physics` at its default settings. The top of its floor, if it has one, is at y = 0.
struct PhysicsFixture : WorldFixture {
    static constexpr float gravity = 0.25F;

    PhysicsFixture() : WorldFixture{pw::physics} {}

    pw::Entity spawn_floor() { return world.spawn(pw::Position{0, 50}, pw::Collider::box({8000, 100}), pw::Solid{}); }
    pw::Entity spawn_box(pw::Vec2 position, pw::RigidBody body = {}, pw::Vec2 size = {16, 16}) {
        return world.spawn(pw::Position{position}, pw::Collider::box(size), body);
    }
    pw::Entity spawn_ball(pw::Vec2 position, pw::RigidBody body = {}, float radius = 8) {
        return world.spawn(pw::Position{position}, pw::Collider::circle(radius), body);
    }
    void disable_gravity() { world.resource<pw::PhysicsSettings>().gravity = {}; }

    [[nodiscard]] pw::Vec2 get_position(pw::Entity entity) const { return world.get<pw::Position>(entity); }
    [[nodiscard]] pw::Vec2 get_velocity(pw::Entity entity) const { return world.get<pw::Velocity>(entity); }
    [[nodiscard]] float get_angle(pw::Entity entity) const { return world.get<pw::Heading>(entity).angle; }
    [[nodiscard]] float get_spin(pw::Entity entity) const { return world.get<pw::Spin>(entity).angle; }
    [[nodiscard]] bool is_asleep(pw::Entity entity) const { return world.has<pw::Asleep>(entity); }
    /// Returns the message of the Error that the next tick throws, or "".
    std::string get_step_error() {
        return error_of([&] { step(); });
    }
};

/// For BOOST_TEST: whether `value` is within `tolerance` of `expected`.
inline boost::test_tools::predicate_result is_near(float value, float expected, float tolerance) {
    boost::test_tools::predicate_result result{std::abs(value - expected) <= tolerance};
    result.message() << value << " is not within " << tolerance << " of " << expected;
    return result;
}

inline boost::test_tools::predicate_result is_near(pw::Vec2 value, pw::Vec2 expected, float tolerance) {
    boost::test_tools::predicate_result result{pw::length(value - expected) <= tolerance};
    result.message() << value << " is not within " << tolerance << " of " << expected;
    return result;
}
