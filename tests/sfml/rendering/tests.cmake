pinwheel_add_game(rendering_test_app SOURCES sfml/rendering/rendering_test_app.cpp ASSETS sfml/rendering/assets)
target_include_directories(rendering_test_app PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(rendering_test_app PRIVATE ${pinwheel_sfml})
set_target_properties(rendering_test_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_dependencies(sfml_rendering_tests rendering_test_app)
target_compile_definitions(sfml_rendering_tests PRIVATE PINWHEEL_RENDERING_TEST_APP="$<TARGET_FILE:rendering_test_app>")
