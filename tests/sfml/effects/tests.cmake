pinwheel_add_game(effects_test_app SOURCES sfml/effects/effects_test_app.cpp ASSETS sfml/effects/assets)
set_target_properties(effects_test_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(sfml_effects_tests effects_test_app lanterns)
target_compile_definitions(sfml_effects_tests PRIVATE PINWHEEL_EFFECTS_TEST_APP="$<TARGET_FILE:effects_test_app>")
