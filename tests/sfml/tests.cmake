pinwheel_add_game(window_test_app SOURCES sfml/window_test_app.cpp ASSETS sfml/assets)
target_link_libraries(window_test_app PRIVATE ${pinwheel_sfml})
set_target_properties(window_test_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

include(${CMAKE_CURRENT_LIST_DIR}/font.cmake)
add_dependencies(sfml_tests window_test_app)
target_compile_definitions(sfml_tests PRIVATE
    PINWHEEL_WINDOW_TEST_APP="$<TARGET_FILE:window_test_app>" PINWHEEL_TEST_FONT="${PINWHEEL_TEST_FONT}")
