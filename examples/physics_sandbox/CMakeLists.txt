add_library(physics_sandbox_rules STATIC rules.cpp scenes.cpp)
target_include_directories(physics_sandbox_rules PUBLIC .)
target_link_libraries(physics_sandbox_rules PUBLIC pinwheel::pinwheel)

pinwheel_add_game(physics_sandbox SOURCES main.cpp sandbox_view.cpp)
target_link_libraries(physics_sandbox PRIVATE physics_sandbox_rules)
