if(EnTT_FOUND)
    add_benchmark(saves EnTT::EnTT)
endif()
add_benchmark(replays asteroids_rules)
