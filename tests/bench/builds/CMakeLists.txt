if(EnTT_FOUND AND SFML_VERSION VERSION_LESS 3)
    add_benchmark(compiling)
    target_compile_definitions(bench_compiling PRIVATE COMPILER="${CMAKE_CXX_COMPILER}"
        ENTT_INCLUDE="$<TARGET_PROPERTY:EnTT::EnTT,INTERFACE_INCLUDE_DIRECTORIES>")
    add_executable(entt_mover EXCLUDE_FROM_ALL entt_mover.cpp)
    target_link_libraries(entt_mover PRIVATE EnTT::EnTT ${pinwheel_sfml})
    target_compile_features(entt_mover PRIVATE cxx_std_23)
    add_dependencies(bench_compiling entt_mover)
endif()

# The store's benchmark as a game's Debug build would run it: its own code unoptimised, and the library as installed.
if(EnTT_FOUND)
    add_benchmark(debug_store EnTT::EnTT)
    target_compile_options(bench_debug_store PRIVATE -O0)
endif()
