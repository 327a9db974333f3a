add_benchmark(paths)
add_benchmark(labyrinth)
add_dependencies(bench_labyrinth labyrinth)
