add_library(bench_windows STATIC sprite_scene.cpp windows.cpp ../../support/display.cpp)
target_link_libraries(bench_windows PUBLIC bench_support)

add_benchmark(culling bench_windows)
add_benchmark(moving_sprites bench_windows)
add_benchmark(scrolling_level bench_windows)

add_benchmark(drawing bench_windows)
target_sources(bench_drawing PRIVATE draw_throughput.cpp)
include(../../sfml/font.cmake)
target_compile_definitions(bench_drawing PRIVATE PINWHEEL_TEST_FONT="${PINWHEEL_TEST_FONT}")
