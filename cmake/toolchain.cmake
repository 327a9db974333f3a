# Refuses a compiler that is too old, before it fails on some line of C++23. The installed package reads this file too.
if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
    message(FATAL_ERROR "pinwheel needs GCC 16 or clang 22, and ${CMAKE_CXX_COMPILER} is version "
        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler and configure an empty build directory.")
endif()
