add_library(bench_support STATIC compare.cpp ../support/process.cpp)
target_include_directories(bench_support PUBLIC . .. ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(bench_support PUBLIC pinwheel::pinwheel ${pinwheel_private_libraries})
target_compile_definitions(bench_support PUBLIC
    PINWHEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PINWHEEL_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_custom_target(benchmarks)

# add_benchmark(NAME [library...]) builds NAME.cpp in the current folder as bench/NAME, with the target bench_NAME.
function(add_benchmark name)
    add_executable(bench_${name} ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE bench_support ${ARGN})
    set_target_properties(bench_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    add_dependencies(benchmarks bench_${name})
endfunction()

find_package(EnTT 3.13 CONFIG QUIET)
if(NOT EnTT_FOUND)
    message(NOTICE "EnTT was not found, so the benchmarks against it are skipped: see docs/performance.md")
endif()

file(GLOB groups CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS groups)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
