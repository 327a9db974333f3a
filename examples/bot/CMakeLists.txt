pinwheel_add_game(bot SOURCES main.cpp ASSETS ../asteroids/assets)
target_link_libraries(bot PRIVATE asteroids_views)
