# Copy this folder, and build it with: cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_PINWHEEL_IS_INSTALLED
cmake_minimum_required(VERSION 4.4)
project(starter LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT TARGET pinwheel::pinwheel)
    find_package(pinwheel CONFIG REQUIRED)
endif()

add_library(${PROJECT_NAME}_rules STATIC rules.cpp)
target_link_libraries(${PROJECT_NAME}_rules PUBLIC pinwheel::pinwheel)
# To build a folder of images, sounds and levels into the game and its test:
# pinwheel_add_assets(${PROJECT_NAME}_rules assets)

pinwheel_add_game(${PROJECT_NAME} SOURCES main.cpp)
target_link_libraries(${PROJECT_NAME} PRIVATE ${PROJECT_NAME}_rules)

if(PROJECT_IS_TOP_LEVEL)
    find_package(Boost CONFIG REQUIRED COMPONENTS unit_test_framework)
    enable_testing()
    add_executable(rules_test rules_test.cpp)
    target_link_libraries(rules_test PRIVATE ${PROJECT_NAME}_rules Boost::unit_test_framework)
    add_test(NAME rules_test COMMAND rules_test)
endif()

# `cmake --install build --prefix FOLDER` gathers the game and the libraries that a Linux desktop may lack.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set_target_properties(${PROJECT_NAME} PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
    target_link_options(${PROJECT_NAME} PRIVATE LINKER:--disable-new-dtags)  # So that they find each other there too.
    install(TARGETS ${PROJECT_NAME}
        RUNTIME_DEPENDENCIES
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|stdc..|gcc_s)[.]"
                            "^lib(z|GL|X11|Xrandr|Xcursor|Xi|udev|asound|freetype)[.]"
        LIBRARY DESTINATION lib)
endif()
