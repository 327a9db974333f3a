# A user's project. WAY says how it gets pinwheel, and FROM where.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(WAY STREQUAL "find_package")
    find_package(pinwheel CONFIG REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
elseif(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(pinwheel GIT_REPOSITORY ${FROM} GIT_TAG main)
    FetchContent_MakeAvailable(pinwheel)
else()
    add_subdirectory(${FROM} _deps/pinwheel-build)
endif()

foreach(ours IN ITEMS monkey_punch test_support benchmarks)
    if(TARGET ${ours})
        message(FATAL_ERROR "pinwheel added its own ${ours} to a user's project")
    endif()
endforeach()

add_executable(mover mover.cpp)
target_link_libraries(mover PRIVATE pinwheel::pinwheel)
pinwheel_add_game(greeter SOURCES greeter.cpp ASSETS assets)
