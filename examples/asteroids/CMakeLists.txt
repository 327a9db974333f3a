add_library(asteroids_rules STATIC rules.cpp)
target_include_directories(asteroids_rules PUBLIC .)
target_link_libraries(asteroids_rules PUBLIC pinwheel::pinwheel)

# The bot example shows the game through the same views.
add_library(asteroids_views STATIC effects_view.cpp screens_view.cpp)
target_link_libraries(asteroids_views PUBLIC asteroids_rules)

pinwheel_add_game(asteroids SOURCES main.cpp ASSETS assets)
target_link_libraries(asteroids PRIVATE asteroids_views)
