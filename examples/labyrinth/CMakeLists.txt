find_package(CLI11 2.1 CONFIG REQUIRED)

pinwheel_add_game(labyrinth SOURCES main.cpp)
target_link_libraries(labyrinth PRIVATE CLI11::CLI11)
