add_library(arena_rules STATIC rules.cpp damage.cpp heroes.cpp items.cpp monsters.cpp players.cpp stage.cpp)
target_include_directories(arena_rules PUBLIC .)
target_link_libraries(arena_rules PUBLIC pinwheel::pinwheel)

add_library(arena_views STATIC views.cpp dungeon_view.cpp effects_view.cpp status_view.cpp)
target_link_libraries(arena_views PUBLIC arena_rules)

pinwheel_add_game(arena SOURCES main.cpp ASSETS assets)
target_link_libraries(arena PRIVATE arena_views)
