add_executable(scrolling_tiles ${CMAKE_CURRENT_LIST_DIR}/scrolling_tiles.cpp)
target_link_libraries(scrolling_tiles PRIVATE pinwheel::pinwheel)
add_dependencies(views_tests scrolling_tiles)
add_dependencies(tiles_tests labyrinth)
