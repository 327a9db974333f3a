# A short loop that happens to cross a cache line takes up to twice as long, on either side of a comparison.
add_compile_options(-falign-loops=64)

if(EnTT_FOUND)
    add_benchmark(store EnTT::EnTT)
    add_benchmark(tick EnTT::EnTT)
    add_benchmark(variety EnTT::EnTT)
endif()

pkg_check_modules(sigc REQUIRED IMPORTED_TARGET sigc++-3.0)
add_benchmark(bus PkgConfig::sigc $<TARGET_NAME_IF_EXISTS:EnTT::EnTT>)

add_benchmark(scale)
add_benchmark(allocations asteroids_rules)
