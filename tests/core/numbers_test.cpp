#include <bit>
#include <cmath>
#include <pinwheel/core/random.hpp>
#include <pinwheel/core/trigonometry.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(numbers_test)

BOOST_AUTO_TEST_CASE(random_gives_the_published_splitmix64_sequence) {
    pw::Random random{1234567};
    BOOST_TEST(random.next() == 6457827717110365317U);
    BOOST_TEST(random.next() == 3203168211198807973U);
}

BOOST_AUTO_TEST_CASE(random_ranges_are_even_and_keep_their_ends) {
    pw::Random random{1};
    std::array<int, 6> faces{};
    for (int i = 0; i < 6000; ++i) {
        ++faces.at(random.integer(-2, 3) + 2);
        const float real = random.real(1e7F, 1e7F + 2);
        BOOST_REQUIRE((real >= 1e7F && real < 1e7F + 2));
    }
    for (const int count : faces) {
        BOOST_TEST(std::abs(count - 1000) < 120);
    }
    BOOST_TEST(contains(error_of([&] { random.pick(std::vector<int>{}); }), "no number"));
}

BOOST_AUTO_TEST_CASE(trigonometry_is_as_near_as_a_float_can_be) {
    pw::Random random{2};
    for (int i = 0; i < 20'000; ++i) {
        const float angle = random.real(-1000, 1000);
        const pw::Vec2 to = random.point_in({-50, -50, 100, 100});
        BOOST_REQUIRE_SMALL(pw::sin(angle) - std::sin(double{angle}), 3.1e-8);
        BOOST_REQUIRE_SMALL(pw::cos(angle) - std::cos(double{angle}), 3.1e-8);
        BOOST_REQUIRE_SMALL(pw::angle_of(to) - std::atan2(double{to.y}, double{to.x}), 1.2e-7);
    }
    BOOST_TEST(pw::cos(0) == 1);
    BOOST_TEST(pw::atan2(0, 0) == 0);
    BOOST_TEST(std::abs(pw::sin(1e30F)) <= 1);
}

BOOST_AUTO_TEST_CASE(trigonometry_gives_the_same_bits_in_every_build) {
    std::uint64_t digest = 0;
    for (int i = -2000; i < 2000; ++i) {
        const float x = static_cast<float>(i) * 0.37F;
        for (const float result : {pw::sin(x), pw::cos(x), pw::atan2(x, 100 - x)}) {
            digest = digest * 1099511628211U + std::bit_cast<std::uint32_t>(result);
        }
    }
    BOOST_TEST(digest == 8001535977316327414U);
}

BOOST_AUTO_TEST_SUITE_END()
