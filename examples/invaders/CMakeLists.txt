add_library(invaders_rules STATIC rules.cpp fleet.cpp shields.cpp)
target_include_directories(invaders_rules PUBLIC .)
target_link_libraries(invaders_rules PUBLIC pinwheel::pinwheel)

add_library(invaders_views STATIC explosions_view.cpp screens_view.cpp sounds_view.cpp)
target_link_libraries(invaders_views PUBLIC invaders_rules)

pinwheel_add_game(invaders SOURCES main.cpp ASSETS assets)
target_link_libraries(invaders PRIVATE invaders_views)
