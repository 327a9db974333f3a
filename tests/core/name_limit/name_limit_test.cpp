// This suite fills the process's string pool, so it has an executable of its own.

#include <pinwheel/core/name.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(name_limit_test)

BOOST_AUTO_TEST_CASE(name_beyond_either_limit_is_an_error_and_existing_names_still_work) {
    const pw::Name first = "first";
    BOOST_TEST(contains(error_of([] { return pw::Name{std::string(pw::Name::max_total_bytes, 'x')}; }),
                        "keep generated text in a std::string"));

    std::size_t count = 0;
    const std::string message = error_of([&] {
        for (; count <= pw::Name::max_count; ++count) {
            [[maybe_unused]] const pw::Name name = std::to_string(count);
        }
    });
    BOOST_TEST(contains(message, "may have 1000000 distinct names"));
    BOOST_TEST(count > pw::Name::max_count - 100);
    BOOST_TEST((pw::Name{"first"} == first));
}

BOOST_AUTO_TEST_SUITE_END()
