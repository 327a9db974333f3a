pinwheel_add_game(scene_test_app SOURCES sfml/scene/scene_test_app.cpp)
set_target_properties(scene_test_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_dependencies(sfml_scene_tests scene_test_app)
target_compile_definitions(sfml_scene_tests PRIVATE PINWHEEL_SCENE_TEST_APP="$<TARGET_FILE:scene_test_app>")
