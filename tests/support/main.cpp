#define BOOST_TEST_MODULE pinwheel
#include <boost/test/unit_test.hpp>
