#include <pinwheel/state/world.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(same_name_test)

namespace combat {
struct Position {};
PINWHEEL_DESCRIBE(Position)
}  // namespace combat

namespace travel {
struct Position {};
PINWHEEL_DESCRIBE(Position)
}  // namespace travel

BOOST_AUTO_TEST_CASE(two_game_types_with_one_name_are_an_error_before_any_world_exists) {
    BOOST_TEST(contains(error_of([] { const pw::World world; }), "two described types are named Position"));
}

BOOST_AUTO_TEST_SUITE_END()
