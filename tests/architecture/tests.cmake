# One line for each module: its name, its dependencies and its object files, separated by tabs.
get_property(modules GLOBAL PROPERTY PINWHEEL_MODULES)
set(table "")
foreach(module IN LISTS modules)
    string(APPEND table "${module}\t$<TARGET_PROPERTY:pinwheel_${module},PINWHEEL_DEPENDENCIES>"
                        "\t$<FILTER:$<TARGET_OBJECTS:pinwheel_${module}>,EXCLUDE,cmake_pch>\n")
endforeach()
set(table_path ${CMAKE_CURRENT_BINARY_DIR}/modules.tsv)
file(GENERATE OUTPUT ${table_path} CONTENT "${table}")
target_compile_definitions(architecture_tests PRIVATE PINWHEEL_MODULE_TABLE="${table_path}" PINWHEEL_NM="${CMAKE_NM}")
