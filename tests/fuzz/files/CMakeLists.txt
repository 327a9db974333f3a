# A project of its own, since the library must be compiled with libFuzzer's instrumentation. See `run`.
cmake_minimum_required(VERSION 4.4)
project(pinwheel_files_fuzz LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_CXX_STANDARD 23)
add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)
add_subdirectory(${root} pinwheel EXCLUDE_FROM_ALL)
include_directories(${root}/lib ${root}/tests)

foreach(reader save recording)
    add_executable(fuzz_${reader} files_fuzz.cpp)
    target_link_libraries(fuzz_${reader} PRIVATE pinwheel::pinwheel)
    target_compile_definitions(fuzz_${reader} PRIVATE
        PINWHEEL_FIXTURES="${root}/tests/fixtures" PINWHEEL_FUZZ_RECORDINGS=$<STREQUAL:${reader},recording>)
endforeach()
