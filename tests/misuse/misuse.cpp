// Each block is a mistake that must fail to compile, with the message that tests.cmake expects.
// With none of them chosen, the file is fine.

#include <pinwheel/model/game.hpp>
#include <unordered_map>

namespace pw = pinwheel;

struct Health {
    int points = 3;
    int armour = 0;
};
#ifdef FIELD_LEFT_OUT
PINWHEEL_DESCRIBE(Health, points)
#else
PINWHEEL_DESCRIBE(Health, points, armour)
#endif

struct Secret {
    std::unordered_map<int, int> table;
};
#ifdef UNORDERED_FIELD
PINWHEEL_DESCRIBE(Secret, table)
#endif

void misuse([[maybe_unused]] pw::Game& game, pw::World& world) {
    world.spawn(Health{});
#ifdef UNDESCRIBED_TYPE
    world.spawn(Secret{});
#endif
#ifdef RULE_THAT_CAPTURES
    int count = 0;
    game.on<pw::Tick>([&count](pw::World&) { ++count; });
#endif
#ifdef COMPONENT_BY_VALUE
    world.each([](Health health) { --health.points; });
#endif
#ifdef WRITING_A_SNAPSHOT
    world.snapshot().each([](Health& health) { --health.points; });
#endif
}
