add_library(monkey_punch_rules STATIC rules.cpp traps.cpp)
target_include_directories(monkey_punch_rules PUBLIC .)
target_link_libraries(monkey_punch_rules PUBLIC pinwheel::pinwheel)

pinwheel_add_game(monkey_punch SOURCES main.cpp view.cpp)
target_link_libraries(monkey_punch PRIVATE monkey_punch_rules)
