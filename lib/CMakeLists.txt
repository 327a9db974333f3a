find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(CLI11 2.1 CONFIG REQUIRED)

add_library(pinwheel STATIC)
add_library(pinwheel::pinwheel ALIAS pinwheel)
target_compile_features(pinwheel PUBLIC cxx_std_23)
target_include_directories(pinwheel
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(pinwheel PUBLIC Boost::headers PRIVATE ${pinwheel_private_libraries} PkgConfig::pinwheel_text)
# A fused multiply-add rounds once where separate operations round twice, so it would change a game's results.
# core/floating_point.hpp refuses the parts of -ffast-math under GCC. Clang does not reveal them, so they are undone.
target_compile_options(pinwheel PUBLIC $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fno-fast-math> -ffp-contract=off)

# PINWHEEL_DESCRIBE and Boost.Test use __COUNTER__, which every compiler has and clang's -Wpedantic reports.
target_compile_options(pinwheel PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)

include(${PROJECT_SOURCE_DIR}/cmake/modules.cmake)

# A module may use only the modules that it names, and theirs. docs/architecture.md says what each one holds.
pinwheel_add_module(core)
pinwheel_add_module(platform DEPENDS core)
pinwheel_add_module(reflection DEPENDS core DESCRIBES core reflection)
pinwheel_add_module(bus DEPENDS reflection)
pinwheel_add_module(state DEPENDS platform reflection DESCRIBES state)
pinwheel_add_module(components DEPENDS state DESCRIBES components)
pinwheel_add_module(assets DEPENDS platform reflection)
pinwheel_add_module(tiles DEPENDS assets components DESCRIBES tiles)
pinwheel_add_module(physics DEPENDS tiles DESCRIBES physics)
pinwheel_add_module(graphics DEPENDS assets components)
pinwheel_add_module(network DEPENDS platform reflection)
pinwheel_add_module(events DEPENDS graphics DESCRIBES events)
pinwheel_add_module(model DEPENDS bus events physics)
pinwheel_add_module(views DEPENDS bus events physics)
pinwheel_add_module(controllers DEPENDS bus events network)
pinwheel_add_module(sfml DEPENDS views)
pinwheel_add_module(app DEPENDS controllers model sfml)

target_link_libraries(pinwheel_graphics PRIVATE PkgConfig::pinwheel_text)

# Optimised, CLI11 takes longer to compile than the rest of its module, and it runs once.
set_source_files_properties(app/command_line.cpp PROPERTIES
    COMPILE_DEFINITIONS PINWHEEL_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
