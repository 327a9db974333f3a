if(TARGET asteroids)
    add_benchmark(network_traffic)
    add_dependencies(bench_network_traffic asteroids)
endif()
