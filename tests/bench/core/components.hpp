#pragma once

#include <entt/entity/registry.hpp>
#include <numeric>
#include <pinwheel/state/world.hpp>

namespace pw = pinwheel;

struct Place {
    float x = 0;
    float y = 0;
};
PINWHEEL_DESCRIBE(Place, x, y)

struct Speed {
    float x = 1;
    float y = 2;
};
PINWHEEL_DESCRIBE(Speed, x, y)

struct Life {
    int points = 3;
};
PINWHEEL_DESCRIBE(Life, points)

inline constexpr int population = 100'000;

inline void advance(Place& at, const Speed& by) {
    at.x += by.x;
    at.y += by.y;
}
inline constexpr auto move = [](Place& at, const Speed& by) { advance(at, by); };

/// The same entities in both stores. All have a Place and Life, and a scattered share have a Speed.
struct Twins {
    explicit Twins(float moving = 1) {
        pw::Random random{1};
        for (int i = 0; i < population; ++i) {
            ours.push_back(world.spawn(Place{}, Life{i}));
            theirs.push_back(registry.create());
            registry.emplace<Place>(theirs.back());
            registry.emplace<Life>(theirs.back(), i);
        }
        std::iota(shuffled.begin(), shuffled.end(), 0);
        random.shuffle(shuffled);
        // In order of creation, which is EnTT's best case.
        for (int i = 0; i < population; ++i) {
            if (random.chance(moving)) {
                world.add(ours[i], Speed{});
                registry.emplace<Speed>(theirs[i]);
            }
        }
    }

    [[nodiscard]] double our_sum() const {
        double sum = 0;
        world.each([&](const Place& at) { sum += at.y; });
        return sum;
    }
    [[nodiscard]] double their_sum() const {
        double sum = 0;
        registry.view<const Place>().each([&](const Place& at) { sum += at.y; });
        return sum;
    }

    pw::World world;
    entt::registry registry;
    std::vector<pw::Entity> ours;
    std::vector<entt::entity> theirs;
    std::vector<int> shuffled = std::vector<int>(population);
};
