#include <pinwheel/assets/assets.hpp>
#include "support/check.hpp"

BOOST_AUTO_TEST_SUITE(assets_test)

BOOST_AUTO_TEST_CASE(directory_with_glob_characters_in_its_path_is_embedded) {
    BOOST_TEST(pw::asset("plain.txt") == "plain\n");
    BOOST_TEST(pw::asset("empty").empty());
}

BOOST_AUTO_TEST_CASE(symbolic_links_to_files_and_directories_are_followed) {
    BOOST_TEST(pw::asset("link.txt") == "linked\n");
    BOOST_TEST(pw::asset("directory/inner/file.txt") == "linked\n");
}

BOOST_AUTO_TEST_CASE(file_name_is_never_read_as_cmake_or_cpp) {
    BOOST_TEST(pw::asset(R"(a;b [ "é" @x@ $y.txt)") == "awkward\n");
}

BOOST_AUTO_TEST_SUITE_END()
