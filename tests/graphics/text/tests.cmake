pinwheel_add_game(text_test_app SOURCES graphics/text/text_test_app.cpp)
set_target_properties(text_test_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(graphics_text_tests text_test_app)
target_compile_definitions(graphics_text_tests PRIVATE PINWHEEL_TEXT_TEST_APP="$<TARGET_FILE:text_test_app>")
