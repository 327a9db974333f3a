add_benchmark(arena arena_views)
target_sources(bench_arena PRIVATE ../../support/display.cpp)
