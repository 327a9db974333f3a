# pinwheel_add_game(NAME SOURCES file... [ASSETS directory])
#
# Adds a program that links pinwheel. Every file under ASSETS is built into it, named by its path in that directory.
function(pinwheel_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 game "" ASSETS SOURCES)
    if(game_UNPARSED_ARGUMENTS OR NOT game_SOURCES)
        message(FATAL_ERROR "usage: pinwheel_add_game(${name} SOURCES file... [ASSETS directory])")
    endif()
    add_executable(${name} ${game_SOURCES})
    target_link_libraries(${name} PRIVATE pinwheel::pinwheel)
    if(game_ASSETS)
        pinwheel_add_assets(${name} "${game_ASSETS}")
    endif()
endfunction()

# pinwheel_add_assets(TARGET directory)
#
# Builds the directory into a program, or into every program that links a library, as a game and its tests do its rules.
function(pinwheel_add_assets name assets)
    cmake_path(ABSOLUTE_PATH assets NORMALIZE OUTPUT_VARIABLE directory)
    string(REGEX REPLACE "/$" "" directory "${directory}")
    if(NOT IS_DIRECTORY "${directory}")
        message(FATAL_ERROR "the assets of ${name} are not a directory: ${directory}")
    endif()
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_assets.cpp")
    add_custom_target(${name}_asset_scan
        COMMAND ${CMAKE_COMMAND} "-Ddirectory=${directory}" "-Doutput=${source}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_assets.cmake"
        BYPRODUCTS "${source}"
        COMMENT "Scanning the assets of ${name}"
        VERBATIM)
    # The object goes into each program itself: a linker would leave it out of a static library, as nothing calls it.
    add_library(${name}_assets OBJECT "${source}")
    add_dependencies(${name}_assets ${name}_asset_scan)
    target_link_libraries(${name}_assets PRIVATE pinwheel::pinwheel)
    target_sources(${name} PUBLIC $<TARGET_OBJECTS:${name}_assets>)
endfunction()
