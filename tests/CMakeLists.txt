find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(test_support PUBLIC
    pinwheel::pinwheel ${pinwheel_private_libraries} Boost::unit_test_framework nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PUBLIC
    PINWHEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PINWHEEL_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Optimising a test costs more time than it saves.
target_compile_options(test_support PUBLIC -O0)
target_precompile_headers(test_support PRIVATE
    <algorithm> <filesystem> <map> <set> <boost/test/unit_test.hpp> <pinwheel/pinwheel.hpp>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Each directory is one executable, such as controllers_multiplayer_tests. Each NAME_test.cpp in it holds the suite
# NAME_test, which is one CTest test. Described types need unique names within a directory.
# An executable under examples/GAME/ also links GAME_rules.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(GET source STEM suite)
    string(REPLACE "/" "_" prefix ${directory})
    if(NOT TARGET ${prefix}_tests)
        add_executable(${prefix}_tests)
        target_link_libraries(${prefix}_tests PRIVATE test_support)
        target_precompile_headers(${prefix}_tests REUSE_FROM test_support)
        set_target_properties(${prefix}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        if(directory MATCHES "^examples/([^/]+)")
            target_link_libraries(${prefix}_tests PRIVATE $<TARGET_NAME_IF_EXISTS:${CMAKE_MATCH_1}_rules>)
        endif()
    endif()
    target_sources(${prefix}_tests PRIVATE ${source})
    add_test(NAME ${prefix}_${suite} COMMAND ${prefix}_tests --run_test=${suite})
    set_tests_properties(${prefix}_${suite} PROPERTIES TIMEOUT 600)
endforeach()

# The store's templates are also checked as a release build compiles them.
set_source_files_properties(state/world_test.cpp state/world_property_test.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)

# Tests that are not a Boost.Test suite are added by a tests.cmake in their directory.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS tests.cmake)
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()
